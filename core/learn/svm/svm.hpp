// What the SVM's family and its fitter share.
#pragma once

#include "learn/svm/fidelity_kernel.hpp"

namespace qixel {

/// The SVM's parameters, in order: weights [support vector][class] and bias [class].
inline constexpr std::size_t kSvmWeights = 0;
inline constexpr std::size_t kSvmBias = 1;

std::vector<Parameter> svm_shapes(const Model& model);
double svm_working_memory(const Model& model, std::size_t items);
std::unique_ptr<Fitter> svm_fitter(Model& model, const Batch& training, std::uint64_t memory_limit);

}  // namespace qixel
