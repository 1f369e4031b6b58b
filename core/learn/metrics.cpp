#include "learn/metrics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"

namespace qixel {
namespace {

/// log(sum(exp(scores))), without overflow.
double log_sum_exp(std::span<const double> scores) noexcept {
  const double top = scores[winner(scores)];
  double sum = 0;
  for (const double score : scores) {
    sum += std::exp(score - top);
  }
  return top + std::log(sum);
}

}  // namespace

std::uint32_t winner(std::span<const double> scores) noexcept {
  return static_cast<std::uint32_t>(std::max_element(scores.begin(), scores.end()) -
                                    scores.begin());
}

void softmax(std::span<double> scores) noexcept {
  const double total = log_sum_exp(scores);
  for (double& score : scores) {
    score = std::exp(score - total);
  }
}

double share_equal(std::span<const std::uint32_t> found,
                   std::span<const std::uint32_t> truth) noexcept {
  return std::inner_product(found.begin(), found.end(), truth.begin(), 0.0, std::plus(),
                            std::equal_to()) /
         std::ssize(found);
}

double cross_entropy(std::span<double> scores, std::uint32_t label, double weight) noexcept {
  // Slopes below this move nothing, and in single precision they would turn into denormal
  // numbers, which slow the backward pass many times over.
  constexpr double kNegligible = 1e-14;
  const double total = log_sum_exp(scores);
  const double loss = total - scores[label];
  for (std::size_t k = 0; k < scores.size(); ++k) {
    const double slope = std::exp(scores[k] - total) - (k == label ? 1 : 0);
    scores[k] = std::abs(slope) < kNegligible ? 0 : weight * slope;
  }
  return loss;
}

Evaluation evaluate(std::span<const double> scores, std::span<const std::uint32_t> truth,
                    std::size_t classes) {
  Evaluation result;
  result.count = truth.size();
  result.confusion.resize(classes * classes);
  for (std::size_t item = 0; item < truth.size(); ++item) {
    const auto row = scores.subspan(item * classes, classes);
    ++result.confusion[truth[item] * classes + winner(row)];
    result.loss += log_sum_exp(row) - row[truth[item]];
  }
  for (std::size_t k = 0; k < classes; ++k) {
    const auto row = std::span(result.confusion).subspan(k * classes, classes);
    const double items = std::accumulate(row.begin(), row.end(), 0.0);
    result.class_accuracy.push_back(items > 0 ? row[k] / items : NAN);
    result.accuracy += row[k];
  }
  result.accuracy /= static_cast<double>(result.count);
  result.loss /= static_cast<double>(result.count);
  return result;
}

std::vector<std::uint32_t> model_classes(const Model& model, const Labels& labels) {
  if (labels.class_of.empty()) {
    fail("the data has no labels to compare with");
  }
  std::vector<std::uint32_t> index_of;
  for (const std::string& name : labels.classes) {
    const auto found = std::find(model.classes.begin(), model.classes.end(), name);
    index_of.push_back(static_cast<std::uint32_t>(found - model.classes.begin()));
  }
  std::vector<std::uint32_t> truth;
  for (const std::uint32_t label : labels.class_of) {
    if (index_of[label] == model.classes.size()) {
      fail("the data has the label '{}', which the model does not know", labels.classes[label]);
    }
    truth.push_back(index_of[label]);
  }
  return truth;
}

Evaluation evaluate(const Model& model, const Predictions& predictions, const Labels& labels) {
  const std::vector<std::uint32_t> truth = model_classes(model, labels);
  if (predictions.scores.size() != truth.size() * model.classes.size()) {
    fail("there are {} labels for {} predictions", truth.size(), predictions.class_of.size());
  }
  return evaluate(predictions.scores, truth, model.classes.size());
}

}  // namespace qixel
