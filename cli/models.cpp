#include "models.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>

#include "text.hpp"

namespace qixel::cli {

namespace {

constexpr std::size_t kMaxConfusionColumns = 20;

/// The number that `name` spells in the usual way, so not for "007".
std::optional<int> whole_number(const std::string& name) {
  int number = 0;
  std::from_chars(name.data(), name.data() + name.size(), number);
  return std::to_string(number) == name ? std::optional(number) : std::nullopt;
}

}  // namespace

std::string accuracy_text(const Evaluation& evaluation, std::optional<double> baseline) {
  return formatted("{:.2f}% on {}", 100 * evaluation.accuracy, count_of(evaluation.count, "item")) +
         (baseline ? formatted(" ({:.2f}% with no classifier gates)", 100 * *baseline) : "");
}

Json labels_json(const Model& model, std::span<const std::uint32_t> classes) {
  const bool numbers = std::all_of(model.classes.begin(), model.classes.end(), whole_number);
  Json labels = Json::array();
  for (const std::uint32_t index : classes) {
    const std::string& name = model.classes[index];
    labels.push_back(numbers ? Json(std::stoi(name)) : Json(name));
  }
  return labels;
}

void set_classes(Report& report, const Model& model) {
  std::vector<std::uint32_t> all(model.classes.size());
  std::iota(all.begin(), all.end(), 0);
  report.set("classes", labels_json(model, all));
}

void set_evaluation(Report& report, const std::string& prefix, const Evaluation& evaluation) {
  const auto classes = static_cast<std::ptrdiff_t>(evaluation.class_accuracy.size());
  std::vector<std::vector<std::uint32_t>> confusion;
  for (auto row = evaluation.confusion.begin(); row != evaluation.confusion.end(); row += classes) {
    confusion.emplace_back(row, row + classes);
  }
  report.set_fields(evaluation, prefix);
  report.set(prefix + "confusion", confusion);
}

void print_confusion(const Report& report, const Model& model, const Evaluation& evaluation) {
  const std::size_t classes = model.classes.size();
  const std::size_t columns = classes <= kMaxConfusionColumns ? classes : 0;
  // Names come last, where their length cannot disturb the columns.
  report.line(
      formatted("  accuracy{:>{}}  true class", columns > 0 ? "predicted" : "", 6 * columns));
  for (std::size_t k = 0; k < classes; ++k) {
    const double accuracy = evaluation.class_accuracy[k];
    std::string line =
        accuracy >= 0 ? formatted("{:9.2f}%", 100 * accuracy) : formatted("{:>10}", "-");
    for (std::size_t column = 0; column < columns; ++column) {
      line += formatted(" {:5}", evaluation.confusion[k * classes + column]);
    }
    report.line(line + "  " + model.classes[k]);
  }
}

}  // namespace qixel::cli
