// The files of a training job: its model, its curves and its checkpoint.
#pragma once

#include <chrono>

#include <qixel/files.hpp>
#include <qixel/workflows/training.hpp>

namespace qixel {

/// Only `finish` writes the model and the curves. Until then the work is kept beside the model, in
/// a file named after the job's digest, so that different jobs never share one.
class TrainingFiles {
 public:
  /// Construct it before reading data, so that a bad path fails early. `curves` and `resumed` may
  /// be empty, and an empty `model` means the first of model.npz, model-2.npz, ... that is free.
  /// The curves are a plot if their name ends in .svg, and otherwise CSV. The model may replace
  /// `resumed`, but no output may replace any of `inputs`.
  TrainingFiles(const std::string& model, const std::string& curves,
                std::vector<std::string> inputs, const std::string& resumed = "");

  const std::string& model_path() const noexcept { return model_.path(); }

  /// Restores the job from its checkpoint, if there is one. Call it before the first step.
  Notes attach(Training& job);

  /// Call it after each step. It saves after one second, and then every five.
  void save_if_due(const Training& job);
  /// Saves now, as after an interrupt. Gives a line that says what is kept.
  std::string save(const Training& job);

  /// Writes the outputs of a job that has ended, and removes its checkpoint.
  void finish(const Training& job);

 private:
  OutputFile model_;
  std::optional<OutputFile> curves_;
  std::string checkpoint_;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace qixel
