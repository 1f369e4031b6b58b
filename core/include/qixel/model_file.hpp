// Models as stored files, as tables and as circuits for other tools.
#pragma once

#include <qixel/array.hpp>
#include <qixel/learn.hpp>
#include <qixel/qasm.hpp>

namespace qixel {

/// The members of a model file. The result borrows from `model`.
Members to_members(const Model& model);
/// Validates everything and ignores members that it does not know.
Model model_from_members(const Members& members);
/// The members whose names start with `prefix`, without it: one stored file within another.
Members members_under(const Members& members, std::string_view prefix);

/// A row for each epoch.
std::string curve_csv(const Model& model);
/// The loss and the accuracy of each epoch, as plots side by side.
std::string curve_svg(const Model& model);
/// A row for each item: its name or index, the predicted label, and the score of each class.
std::string predictions_csv(const Model& model, const DataSet& data,
                            const Predictions& predictions);

/// The circuit of a `vqc` or `vqc-su4` model, with its measurements, and its readout as notes.
/// The value of the classical register, with c[0] as the lowest bit, is the outcome.
Program program_of(const Model& model);
/// The same after the loading circuit of one item of a circuit set.
Program program_of(const Model& model, const DataSet& circuits, std::size_t item);

}  // namespace qixel
