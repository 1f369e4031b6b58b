// Applying a model, and reporting on one.
#pragma once

#include <qixel/learn.hpp>

#include "options.hpp"
#include "report.hpp"

namespace qixel::cli {

/// Reads data, preparing any pictures as the model's were.
DataSet load_data_for(const Model& model, DataOptions options);

/// Runs a Predictor to its end, with a progress bar.
Predictions predict_all(Predictor& predictor, const DataSet& data, ThreadPool& pool);

/// The labels of these classes: numbers if all of the model's are whole numbers, else strings.
Json labels_json(const Model& model, std::span<const std::uint32_t> classes);

/// Sets `classes`: the order of the rows and columns that `set_evaluation` gives.
void set_classes(Report& report, const Model& model);

/// Sets `accuracy`, `loss`, `class_accuracy` and `confusion`, with `prefix` before each name.
void set_evaluation(Report& report, const std::string& prefix, const Evaluation& evaluation);

/// Prints each class's accuracy, beside its row of the confusion matrix if that is narrow enough.
void print_confusion(const Report& report, const Model& model, const Evaluation& evaluation);

}  // namespace qixel::cli
