// Prints the seconds that a feature takes in C++ or C. Usage: qixel_sweep C++|C FEATURE INPUT COUNT
// OUT
#include <qixel/qixel.h>

#include <chrono>
#include <filesystem>
#include <iostream>

#include <qixel/files.hpp>
#include <qixel/workflows.hpp>

using namespace qixel;

namespace {

using Jobs = std::map<std::string, std::function<void()>>;

struct Case {
  std::string kind;  ///< The feature's last word: a model or a format.
  std::string input;
  std::size_t count;
  std::string output;

  DataSet read() const {
    ReadOptions options;
    options.limit = count;
    return read_data({&input, 1}, options).data;
  }
};

template <class Workflow>
void finish(Workflow&& work) {
  while (work.step(serial_for)) {
  }
}

// clang-format off
Jobs cpp_jobs(const Case& job, const DataSet& data, const std::optional<Model>& model) {
  const auto states = [&](ShotOptions shots) {
    Bytes kept;  // As the packages keep an array.
    kept.reserve(item_count(data) * state_size(data) * sizeof(double) + 128);
    finish(Simulation(data, {.measure = shots}, [&](ByteView bytes) {
      kept.insert(kept.end(), bytes.begin(), bytes.end()); })); };
  return {
    {"read", [&] { job.read(); }},
    {"take array", [file = job.kind == "array" ? read_file(job.input) : Bytes{}] {
      read_array(read_npy(file)); }},
    {"encode", [=] { states({}); }},
    {"simulate", [=] { states({}); }},
    {"sample", [=] { states({.shots = 10'000}); }},
    {"simulate OpenQASM", [&] { simulate(read_program(job.input)); }},
    {"decode", [&] { finish(Decoding(data, {})); }},
    {"decode counts", [&] { finish(Decoding(read_counts(job.input), {})); }},
    {"truncate", [&] { finish(Decoding(data, {.bond = 4})); }},
    {"entropy", [&] { finish(MeanEntropies(data)); }},
    {"compile", [&] {
      CompileSetOptions options;
      options.effort = Effort::fast;
      compile_set(plan_compile(data, options)); }},
    {"merge", [&] {
      std::vector<Part> parts;
      for (const auto& entry : std::filesystem::directory_iterator(job.input)) {
        parts.push_back(part_from_members(entry.path(), read_npz(entry.path())));
      }
      merge_parts(std::move(parts)); }},
    {"write npz", [&] { OutputFile file(job.output); write_npz(file, to_members(data)); }},
    {"write HDF5", [&] { OutputFile file(job.output); write_hdf5(file, data); }},
    {"write PNG", [&] {
      OutputFile file(job.output);
      write_png(file, contact_sheet(std::get<Pictures>(data.items).pixels, 32, 1).view()); }},
    {"write CSV", [&] { statistics_csv(data); }},
    {"export", [&] {
      const ExportPlan plan{ExportTarget::folder, from_name<ExportFormat>(job.kind)};
      finish(Export({.circuits = data}, plan, [](auto&&...) {})); }},
    {"train", [&] {
      TrainOptions options;
      options.model = from_name<ModelKind>(job.kind);
      options.epochs = job.kind == "svm" ? std::nullopt : std::optional(1);
      finish(Trainer(data, options)); }},
    {"predict", [&] { finish(Classifying(*model, data)); }},
  };
}

/// One call for each picture.
Jobs c_jobs(const Case& job, const DataSet& data, const qixel_model* model) {
  static constexpr qixel_encoding kEncoding{};
  static std::array<double, 2048> state;
  static std::array<qixel_gate, 1000> gates;
  const auto each = [&](auto call) -> std::function<void()> { return [&, call] {
    for (std::size_t item = 0; item < job.count; ++item) {
      const qixel_image image{32, 32, 1, &std::get<Pictures>(data.items).pixels[item * 32 * 32]};
      if (call(&image) != 0) {
        fail(qixel_last_error());
      }
    } }; };
  const auto encode = [](auto image) { return qixel_encode(&kEncoding, image, state.data(), 2048); };
  return {
    {"encode", each(encode)},
    {"compile", each([=](auto image) {
      qixel_compile_options options{};
      options.effort = "fast";
      qixel_circuit_info info;
      return encode(image) || qixel_compile(state.data(), state.size(), &kEncoding, &options,
                                            gates.data(), gates.size(), &info); })},
    {"predict", each([=](auto image) {
      std::size_t found = 0;
      return qixel_predict(model, image, &found, nullptr, 0); })},
  };
}
// clang-format on

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv, argv + argc);
  const std::string& feature = words.at(2);
  const std::string verb = feature.substr(0, feature.find(' '));
  const Case job{feature.substr(feature.rfind(' ') + 1), words.at(3), std::stoul(words.at(4)),
                 words.at(5)};
  DataSet data;
  if (verb != "read" && verb != "take" &&
      (job.input == "images.npy" || job.input == "set.npz" || feature == "decode")) {
    data = job.read();
  }
  std::optional<Model> model;
  qixel_model* c_model = nullptr;
  if (verb == "predict") {
    model = read_model(job.kind + ".npz");
    qixel_model_load((job.kind + ".npz").c_str(), &c_model);
  }
  Jobs jobs = words[1] == "C" ? c_jobs(job, data, c_model) : cpp_jobs(job, data, model);
  if (const auto& work = jobs[jobs.contains(feature) ? feature : verb]) {
    std::chrono::duration<double> best = std::chrono::hours(1);
    const auto enough = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
    for (int run = 0; run < 3 || std::chrono::steady_clock::now() < enough; ++run) {
      const auto start = std::chrono::steady_clock::now();
      work();
      best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    std::cout << best.count() << '\n';
  }
  qixel_model_free(c_model);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
