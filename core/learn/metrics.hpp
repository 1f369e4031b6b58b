// The loss, and statistics of predictions.
#pragma once

#include <qixel/learn.hpp>

namespace qixel {

/// The index of the highest score; the first among equals.
std::uint32_t winner(std::span<const double> scores) noexcept;

/// Returns the softmax cross-entropy, and replaces the scores by its derivative times `weight`.
double cross_entropy(std::span<double> scores, std::uint32_t label, double weight) noexcept;

/// Each item's label as an index into the model's classes. Throws on one that the model lacks.
std::vector<std::uint32_t> model_classes(const Model& model, const Labels& labels);

/// The share of the classes found that are the true ones.
double share_equal(std::span<const std::uint32_t> found,
                   std::span<const std::uint32_t> truth) noexcept;

/// `scores` is [item][class] and `truth` holds an index into the classes for each item.
Evaluation evaluate(std::span<const double> scores, std::span<const std::uint32_t> truth,
                    std::size_t classes);

}  // namespace qixel
