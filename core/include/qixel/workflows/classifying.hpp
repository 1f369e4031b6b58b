// Classifying new data with a trained model.
#pragma once

#include <qixel/workflows/hardware.hpp>

namespace qixel {

struct ClassifyOptions : PredictOptions {
  bool invert = false;
  std::optional<bool> match{};
};

template <>
struct Fields<ClassifyOptions> {
  using T = ClassifyOptions;
  static constexpr const char* name = "ClassifyOptions";
  static constexpr auto rows = std::tuple_cat(
      Fields<PredictOptions>::rows,
      std::tuple{
          Field{"invert", &T::invert, "Swap black and white first"},
          Field{"match", &T::match, "Redraw figures to match the training pictures (default)"}});
};

/// How to read new data for a model: as `given` selects it, in the form of its training items.
/// Unless `match` is false, pictures are matched to its figure style at their full resolution.
ReadOptions read_options_for(const Model& model, ReadOptions given = {},
                             std::optional<bool> match = {});

struct Classified : Predictions {
  std::vector<std::string> predictions;
  std::vector<double> probabilities;
  std::size_t matched = 0;
  std::optional<Image> seen;
  std::optional<Evaluation> evaluation;
  std::optional<double> baseline_accuracy;
  Notes notes;
};

template <>
struct Fields<Classified> {
  using T = Classified;
  static constexpr const char* name = "Predictions";
  static constexpr std::tuple rows{
      Field{"predictions", &T::predictions, "Per item, the name of the class that won"},
      Field{"class_of", &T::class_of, "The same as indices into the model's classes"},
      Field{"scores", &T::scores, "A row per item and a column per class"},
      Field{"probabilities", &T::probabilities, "The softmax of each row of scores"},
      Field{"matched", &T::matched, "Pictures that were redrawn like the training pictures"},
      Field{"seen", &T::seen, "What the model saw, if it was given one picture"},
      Field{"evaluation", &T::evaluation, "If the data has labels, and the model knows them all"},
      Field{"baseline_accuracy", &T::baseline_accuracy,
            "Of the same loading and shots with no classifier gates"},
      Field{"notes", &T::notes, "What the user should be told, a line each"}};
};

/// Throws if the options do not suit the model, so that they can be refused before data is read.
void check(const Model& model, const PredictOptions& options);

/// Classifies every item of a set, and compares with its labels if it has any.
class Classifying {
 public:
  /// Throws on data that does not suit the model. Pictures are matched at the size that they have.
  Classifying(Model model, DataSet data, const ClassifyOptions& options = {});
  /// For data read with `read_options_for`, which has matched its pictures. It keeps the notes.
  Classifying(Model model, ReadResult read, const ClassifyOptions& options = {});
  /// For one picture of any size.
  Classifying(const Model& model, const ImageView& image, const ClassifyOptions& options = {});
  /// From the measurements of the model's exported circuits.
  Classifying(Model model, const MeasuredCounts& counts);
  Classifying(Classifying&&) = delete;

  bool step(const ParallelFor& parallel_for = serial_for);
  SetProgress progress() const noexcept;
  Classified result() const;

  const Model& model() const noexcept { return model_; }
  /// As the model sees it.
  const DataSet& data() const noexcept { return data_; }
  /// Those pictures side by side. Throws if the items are not pictures.
  Image seen() const;

 private:
  Classifying(Model model, DataSet&& data, std::optional<MatchCounts> matches,
              const ClassifyOptions& options);

  Model model_;
  DataSet data_;
  Predictor predictor_;
  Classified found_;
  bool from_counts_ = false;
};

}  // namespace qixel
