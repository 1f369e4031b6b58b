#include <filesystem>

#include <qixel/native/training_files.hpp>

#include "base/text.hpp"

namespace qixel {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds kFirstCheckpoint{1};
constexpr std::chrono::seconds kBetweenCheckpoints{5};

std::string free_model_name() {
  std::string name = "model.npz";
  std::error_code error;
  for (int number = 2; fs::exists(name, error); ++number) {
    name = formatted("model-{}.npz", number);
  }
  return name;
}

std::string checkpoint_name(const std::string& model, std::uint32_t digest) {
  return formatted("{}.{:08x}.checkpoint", model, digest);
}

/// Those of the model's other jobs.
Notes other_checkpoints(const fs::path& model, const fs::path& own) {
  const std::string start = model.filename().string() + ".";
  Notes notes;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(model.parent_path() / ".", error)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(start) && name.ends_with(".checkpoint") && name != own.filename() &&
        name.size() == own.filename().string().size()) {
      notes.push_back(formatted("{}: is from other data or options, and is left as it is",
                                (model.parent_path() / name).string()));
    }
  }
  return notes;
}

}  // namespace

TrainingFiles::TrainingFiles(const std::string& model, const std::string& curves,
                             std::vector<std::string> inputs, const std::string& resumed)
    : model_(model.empty() ? free_model_name() : model, inputs) {
  if (!curves.empty()) {
    if (same_output(model_.path(), curves)) {
      fail("{}: cannot hold both the model and its curves", curves);
    }
    inputs.push_back(resumed);
    curves_.emplace(curves, inputs);
  }
}

Notes TrainingFiles::attach(Training& job) {
  checkpoint_ = checkpoint_name(model_.path(), job.digest());
  due_ = std::chrono::steady_clock::now() + kFirstCheckpoint;
  Notes notes = other_checkpoints(model_.path(), checkpoint_);
  if (std::error_code error; fs::exists(checkpoint_, error)) {
    try {
      const Members members = read_npz(checkpoint_);
      about_file(checkpoint_, [&] { job.restore(members); });
    } catch (const Error& cause) {
      fail("{}; delete it to start again", cause.what());
    }
    notes.push_back("resuming from " + checkpoint_);
  }
  return notes;
}

void TrainingFiles::save_if_due(const Training& job) {
  if (std::chrono::steady_clock::now() >= due_) {
    save(job);
  }
}

std::string TrainingFiles::save(const Training& job) {
  const Members members = job.checkpoint();
  if (!members.empty()) {
    OutputFile file(checkpoint_);
    write_npz(file, members);
  }
  due_ = std::chrono::steady_clock::now() + kBetweenCheckpoints;
  return members.empty() ? "stopped before there was a model to save"
                         : formatted("stopped; the same command goes on from {}", checkpoint_);
}

void TrainingFiles::finish(const Training& job) {
  const Model& model = job.result().model;
  write_npz(model_, to_members(model));
  if (curves_) {
    const bool plot = lower_case(curves_->path()).ends_with(".svg");
    curves_->write(plot ? curve_svg(model) : curve_csv(model));
    curves_->commit();
  }
  std::error_code error;
  fs::remove(checkpoint_, error);
}

}  // namespace qixel
