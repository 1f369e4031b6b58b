// A model's curves and predictions as CSV, and the curves as a plot.
#include <algorithm>

#include <qixel/formats.hpp>
#include <qixel/line_plot.hpp>
#include <qixel/model_file.hpp>

namespace qixel {

std::string curve_csv(const Model& model) {
  std::string text = csv_row(std::array<std::string, 5>{"epoch", "train_loss", "train_accuracy",
                                                        "val_loss", "val_accuracy"});
  for (std::size_t i = 0; i < model.curve.size(); ++i) {
    const Epoch& epoch = model.curve[i];
    text += csv_row(std::array{std::to_string(i + 1), csv_number(epoch.train_loss),
                               csv_number(epoch.train_accuracy), csv_number(epoch.val_loss),
                               csv_number(epoch.val_accuracy)});
  }
  return text;
}

std::string curve_svg(const Model& model) {
  const auto line = [&](const char* name, double Epoch::*value, double scale) {
    PlotLine points{name, {}, {}};
    for (const Epoch& epoch : model.curve) {
      points.x.push_back(static_cast<double>(points.x.size() + 1));
      points.y.push_back(scale * (epoch.*value));
    }
    return points;
  };
  return plot_svg(std::array{
      Plot{"epoch",
           "loss",
           {line("training", &Epoch::train_loss, 1), line("validation", &Epoch::val_loss, 1)}},
      Plot{"epoch",
           "accuracy (%)",
           {line("training", &Epoch::train_accuracy, 100),
            line("validation", &Epoch::val_accuracy, 100)}}});
}

std::string predictions_csv(const Model& model, const DataSet& data,
                            const Predictions& predictions) {
  const std::size_t classes = model.classes.size();
  const std::vector<std::uint32_t>& found = predictions.class_of;
  if (found.size() != item_count(data) || predictions.scores.size() != found.size() * classes ||
      std::any_of(found.begin(), found.end(), [&](std::uint32_t k) { return k >= classes; })) {
    fail("predictions must be those of this model on this data");
  }
  std::vector<std::string> row{"item", "prediction"};
  for (const std::string& name : model.classes) {
    row.push_back(csv_text("score " + name));
  }
  std::string text = csv_row(row);
  for (std::size_t item = 0; item < predictions.class_of.size(); ++item) {
    row[0] = data.names.empty() ? std::to_string(item) : csv_text(data.names[item]);
    row[1] = csv_text(model.classes[predictions.class_of[item]]);
    for (std::size_t k = 0; k < classes; ++k) {
      row[2 + k] = csv_number(predictions.scores[item * classes + k]);
    }
    text += csv_row(row);
  }
  return text;
}

}  // namespace qixel
