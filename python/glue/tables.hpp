// The field tables that Python offers, and how it spells their rows.
#pragma once

#include <qixel/workflows.hpp>

namespace qixel {

template <>
struct Fields<Encoding> {
  static constexpr const char* name = "Encoding";
  static constexpr std::tuple rows{
      Field{"kind", &Encoding::kind},         Field{"side", &Encoding::side},
      Field{"channels", &Encoding::channels}, Field{"order", &Encoding::order},
      Field{"patches", &Encoding::patches},   Field{"white", &Encoding::white}};
};

template <>
struct Fields<TrainingResult> {
  using T = TrainingResult;
  static constexpr const char* name = "TrainingResult";
  static constexpr std::tuple rows{
      Field{"accuracy", &T::accuracy, "On the validation items; the mean over any folds"},
      Field{"fold_accuracies", &T::fold_accuracies, "Empty unless it cross-validated"},
      Field{"train_count", &T::train_count},
      Field{"validation", &T::validation},
      Field{"validation_items", &T::validation_items},
      Field{"test", &T::test, "Under the shots and noise that the model was trained for"},
      Field{"test_baseline_accuracy", &T::test_baseline_accuracy, "With no classifier gates"}};
};

namespace python {

using OptionTables = Tables<ReadOptions, CompileSetOptions, ShotOptions, SimulateOptions,
                            DecodeOptions, CountsOptions, SheetOptions, ExportOptions, TrainOptions,
                            PredictOptions, ClassifyOptions>;

using ResultTables =
    Tables<Encoding, SetSummary, CircuitStatistics, CurvePoint, DeviceBudget, CompileQuality,
           BondEntropies, ModelSummary, TrainingResult, Classified>;

/// `as` is a keyword, and `depth` is also an option for compiling and training.
template <class Struct>
const char* keyword_of(const FieldInfo& field) noexcept {
  const std::string_view name = std::is_same_v<Struct, ReadOptions> ? field.name : "";
  return name == "as" ? "read_as" : (name == "depth" ? "circuit_depth" : field.name);
}

/// Whether a result's member becomes a NumPy array. Lists of wires and qubits stay lists, which is
/// how Qiskit takes them.
template <class T>
inline constexpr bool kIsArray =
    std::is_same_v<T, std::vector<double>> || std::is_same_v<T, std::vector<std::uint32_t>> ||
    std::is_same_v<T, Image>;

}  // namespace python
}  // namespace qixel
