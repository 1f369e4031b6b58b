// What a qixel_model holds.
#pragma once

#include <list>
#include <mutex>

#include <qixel/learn.hpp>

struct qixel_model {  // NOLINT(readability-identifier-naming): the C API names it.
  explicit qixel_model(qixel::Model loaded) : model(std::move(loaded)) {}

  /// Any threads may call it at once.
  qixel::Predictions predict(const qixel::DataSet& data) const;

  const qixel::Model model;

 private:
  // A Predictor costs more to make than to use, so those that are done with wait here. There are
  // as many as calls have run at once.
  mutable std::list<qixel::Predictor> idle_;
  mutable std::mutex mutex_;
};
