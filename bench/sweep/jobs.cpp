// Each feature as a C++ program would use it, on one thread.
#include <filesystem>

#include <qixel/device_header.hpp>
#include <qixel/exports.hpp>
#include <qixel/files.hpp>
#include <qixel/model_file.hpp>
#include <qixel/mps.hpp>
#include <qixel/shards.hpp>
#include <qixel/statistics.hpp>

#include "jobs.hpp"

namespace qixel::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t kShots = 10'000;
constexpr int kBond = 4;

/// Times `use(data)`.
template <class Use>
void with_set(const Case& job, const Timer& time, Use use) {
  const DataSet data = load(job);
  time([&] { use(data); });
}

/// Times `use(data, item)` over all items.
template <class Use>
void with_items(const Case& job, const Timer& time, Use use) {
  with_set(job, time, [&](const DataSet& data) {
    for (std::size_t item = 0; item < job.count; ++item) {
      use(data, item);
    }
  });
}

/// Times computing each item's state and `use(state)`.
template <class Real, class Use>
void with_states(const Case& job, const Timer& time, Use use) {
  with_set(job, time, [&](const DataSet& data) {
    StateReader<Real> reader(data);
    AlignedVector<Real> state(state_size(data));
    for (std::size_t item = 0; item < job.count; ++item) {
      reader.read(item, state);
      use(std::span<const Real>(state));
    }
  });
}

template <ExportFormat kFormat>
void export_as(const Case& job, const Timer& time) {
  with_items(job, time, [](auto& data, auto i) { export_program(program_of(data, i), kFormat); });
}

void write_to(const Case& job, const Timer& time, void (*write)(OutputFile&, const DataSet&)) {
  with_set(job, time, [&](const DataSet& data) {
    OutputFile file(job.output);
    write(file, data);
  });
}

void states(const Case& job, const Timer& time) {
  with_states<double>(job, time, [](auto /*state*/) {});
}

void resize(const Case& job, const Timer& time) {
  const Image photo = read_image(job.input + "/0.jpg");
  time([&] {
    for (std::size_t i = 0; i < job.count; ++i) {
      prepare(photo.view(), 32, 3);
    }
  });
}

void merge(const Case& job, const Timer& time) {
  time([&] {
    std::vector<Part> parts;
    for (const auto& entry : fs::directory_iterator(job.input)) {
      parts.push_back(part_from_members(entry.path(), read_npz(entry.path())));
    }
    OutputFile file(job.output);
    write_npz(file, to_members(merge_parts(std::move(parts))));
  });
}

void decode_measured(const Case& job, const Timer& time) {
  const Bytes bytes = read_file(job.input);
  const Array counts = read_npy(bytes);
  time([&] { decode_counts(counts, 0, job.count, {}); });
}

void train(const Case& job, const Timer& time) {
  TrainOptions options;
  options.model = from_name<ModelKind>(fs::path(job.model).stem().string());
  options.epochs = options.model == ModelKind::svm ? std::nullopt : std::optional(1);
  with_set(job, time, [&](const DataSet& data) {
    for (Trainer trainer(data, options); trainer.step();) {
    }
  });
}

}  // namespace

DataSet load(const Case& job) {
  ReadOptions options;
  options.limit = job.count;
  return read_data({&job.input, 1}, options).data;
}

// clang-format off
Jobs cpp_jobs() {
  using Job = const Case&;
  using Time = const Timer&;
  return {
    {"read", [](Job job, Time time) { time([&] { load(job); }); }},
    {"read OpenQASM", [](Job job, Time time) {
      time([&] { read_program(job.input); }); }},
    {"resize", resize},
    {"encode", states},
    {"simulate", states},
    {"decode", [](Job job, Time time) {
      Bytes pixels(picture_size(Encoding{}));
      with_states<float>(job, time, [&](auto state) { decode(Encoding{}, state, pixels); }); }},
    {"decode counts", decode_measured},
    {"simulate OpenQASM", [](Job job, Time time) {
      const Program program = read_program(job.input);
      time([&] { simulate(program); }); }},
    {"sample", [](Job job, Time time) {
      with_states<double>(job, time, [](auto state) { sample_state(state, 11, kShots, 0); }); }},
    {"entropy", [](Job job, Time time) {
      with_set(job, time, [](auto& data) { mean_bond_entropies(data, picture_chain({})); }); }},
    {"truncate", [](Job job, Time time) {
      const std::vector<Wire> chain = picture_chain({});
      with_states<double>(job, time, [&](auto state) { truncate_bonds(state, chain, kBond); }); }},
    {"compile", [](Job job, Time time) {
      CompileOptions fast;
      fast.effort = Effort::fast;
      with_states<double>(job, time, [&](auto state) { compile(state, Encoding{}, fast); }); }},
    {"merge", merge},
    {"info", [](Job job, Time time) { with_set(job, time, [](auto& data) { summarize(data); }); }},
    {"write circuit set", [](Job job, Time time) {
      write_to(job, time, [](auto& file, auto& data) { write_npz(file, to_members(data)); }); }},
    {"write HDF5", [](Job job, Time time) {
      write_to(job, time, [](auto& file, auto& data) { write_hdf5(file, data); }); }},
    {"write PNG", [](Job job, Time time) {
      write_to(job, time, [](auto& file, auto& data) {
        write_png(file, contact_sheet(std::get<Pictures>(data.items).pixels, 32, 1).view()); }); }},
    {"export OpenQASM", export_as<ExportFormat::qasm2>},
    {"export script", export_as<ExportFormat::pennylane>},
    {"export SVG", export_as<ExportFormat::svg>},
    {"export text", export_as<ExportFormat::text>},
    {"export CSV", [](Job job, Time time) { with_set(job, time, statistics_csv); }},
    {"export header", [](Job job, Time time) {
      with_items(job, time, [](auto& data, auto i) { circuit_header(program_of(data, i)); }); }},
    {"train", train},
    {"predict", [](Job job, Time time) {
      const Model model = read_model(job.model);
      with_set(job, time, [&](auto& data) { predict(model, data); }); }},
  };
}
// clang-format on

}  // namespace qixel::bench
