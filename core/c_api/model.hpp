// What a qixel_model holds.
#pragma once

#include <qixel/learn.hpp>

#include "base/per_thread.hpp"

struct qixel_model {  // NOLINT(readability-identifier-naming): the C API names it.
  explicit qixel_model(qixel::Model loaded) : model(std::move(loaded)) {}

  /// Any threads may call it at once.
  qixel::Predictions predict(const qixel::DataSet& data) const;

  const qixel::Model model;
  bool matches = true;

 private:
  mutable qixel::PerThread<qixel::Predictor> predictors_;  // Each costs more to make than to use.
};
