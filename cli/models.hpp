// Reporting on a model and its answers.
#pragma once

#include <qixel/learn.hpp>

#include "report.hpp"

namespace qixel::cli {

/// Such as "97.20% on 10,000 items", with the accuracy of no classifier gates if there is one.
std::string accuracy_text(const Evaluation& evaluation, std::optional<double> baseline);

/// The labels of these classes: numbers if all of the model's are whole numbers, else strings.
Json labels_json(const Model& model, std::span<const std::uint32_t> classes);

/// Sets `classes`: the order of the rows and columns that `set_evaluation` gives.
void set_classes(Report& report, const Model& model);

/// Sets its fields, with `prefix` before each name and the confusion matrix as rows.
void set_evaluation(Report& report, const std::string& prefix, const Evaluation& evaluation);

/// Prints each class's accuracy, beside its row of the confusion matrix if that is narrow enough.
void print_confusion(const Report& report, const Model& model, const Evaluation& evaluation);

}  // namespace qixel::cli
