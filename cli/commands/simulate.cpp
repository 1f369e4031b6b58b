#include "circuit_input.hpp"
#include "commands/commands.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "report.hpp"
#include "state_file.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

using Counts = std::vector<std::uint32_t>;

struct Options {
  CircuitInput input;
  std::string output;
  std::uint32_t shots = 0;
  std::uint64_t seed = 0;
  bool float32 = false;
  RunOptions common;

  bool wants_json_counts() const { return extension_of(output) == ".json"; }
};

struct Written {
  Shape shape;
  int qubits = 0;
};

/// As real numbers if `is_real`, else as NumPy's complex ones, which interleave their parts.
template <class Real>
void write_state(OutputFile& file, const State& prepared) {
  const std::vector<double>& state = prepared.parts;
  const bool is_real = prepared.is_real();
  constexpr std::size_t kBatch = 1 << 16;
  const std::size_t size = prepared.size();
  file.write(npy_header(is_real ? kDtypeOf<Real> : Dtype{'c', 2 * sizeof(Real)}, {1, size}));
  std::vector<Real> batch;
  for (std::size_t i = 0; i < size; ++i) {
    batch.push_back(state[i]);
    if (!is_real) {
      batch.push_back(state[size + i]);
    }
    if (batch.size() == kBatch || i + 1 == size) {
      file.write(borrow_array(batch).bytes);
      batch.clear();
    }
  }
}

Written simulate_program(const Options& options, OutputFile& file) {
  const Program program = load_program(options.input);
  Shape shape{1, std::size_t{1} << program.qubits};
  if (options.shots == 0) {
    (options.float32 ? write_state<float> : write_state<double>)(file, simulate(program));
  } else {
    const Counts counts = about_file(
        options.input.path(), [&] { return sample_program(program, options.shots, options.seed); });
    shape.back() = counts.size();
    options.wants_json_counts() ? file.write(qiskit_counts_json(counts))
                                : file.write(write_npy(borrow_array(counts, shape)));
  }
  file.commit();
  return {shape, program.qubits};
}

void sample_set(const Options& options, const DataSet& data, OutputFile& file, ThreadPool& pool) {
  const std::size_t count = item_count(data);
  const std::size_t patches = patch_count(data);
  if (options.wants_json_counts() && count * patches > 1) {
    fail(options.input.path() + ": has " + count_of(count * patches, "circuit") +
         ", and a .json file holds the counts of one; give --index, or write an .npy file");
  }
  if (!options.wants_json_counts()) {
    file.write(npy_header(kDtypeOf<std::uint32_t>, state_shape(data)));
  }
  const std::size_t size = state_size(data) / patches;
  for_each_batch<double>(data, pool, [&](std::size_t first, std::span<const double> states) {
    std::vector<Counts> counts(states.size() / size);
    pool.run(counts.size(), [&](std::size_t i) {
      // A stream for each circuit, so that --index gives the row that the whole set would.
      const std::size_t circuit = (options.input.index.value_or(0) + first) * patches + i;
      counts[i] = sample_state(states.subspan(i * size, size), qubit_count(data), options.shots,
                               Random(options.seed, circuit).bits());
    });
    for (const Counts& row : counts) {
      options.wants_json_counts() ? file.write(qiskit_counts_json(row))
                                  : file.write(borrow_array(row).bytes);
    }
  });
  file.commit();
}

Written simulate_set(const Options& options, OutputFile& file) {
  const DataSet data = options.shots > 0 ? load_items(options.input) : load_circuits(options.input);
  ThreadPool pool(options.common.threads);
  if (options.shots > 0) {
    sample_set(options, data, file, pool);
  } else {
    write_states(file, data, options.float32, pool);
  }
  return {state_shape(data), qubit_count(data)};
}

void run(Parser& parser) {
  Options options;
  add_circuit_input(parser, "A circuit set, an OpenQASM 2 or 3 file, or a PennyLane .h5 file",
                    options.input);
  add_output(parser, "STATES.npy", "The states, of shape (count, 2^qubits)", options.output,
             {".npy", ".json"});
  parser.integer({"--shots", "N", "Write counts instead: .npy, or .json keyed as Qiskit does"},
                 options.shots, 1);
  add_seed(parser, options.seed);
  add_precision(parser, options.float32);
  add_run_options(parser, options.common);
  parser.parse();
  if (options.wants_json_counts() && options.shots == 0) {
    throw UsageError("a .json output holds counts, so it needs --shots");
  }

  const Stopwatch watch;
  OutputFile file(options.output, input_paths(options.input.data));
  const bool is_qasm = file_kind(options.input.path()) == FileKind::qasm;
  const auto [shape, qubits] = (is_qasm ? simulate_program : simulate_set)(options, file);

  Report report(options.common.json);
  report.set("count", shape.front());
  report.set("qubits", qubits);
  report.set("shape", shape);
  report.set("shots", options.shots > 0 ? Json(options.shots) : Json());
  report.set("seconds", watch.seconds());
  const std::string what =
      options.shots > 0 ? "counts of " + count_of(options.shots, "shot") : "states";
  report.line(formatted("Wrote {} on {} to {}, shape {}, in {}", what, count_of(qubits, "qubit"),
                        options.output, shape_text(shape), duration_text(watch.seconds())));
  report.finish();
}

}  // namespace

const Command kSimulate{"simulate", "Write the states that circuits prepare, or measure them",
                        "  qixel simulate set.npz -o states.npy\n"
                        "  qixel simulate circuit.qasm -o state.npy\n"
                        "  qixel simulate set.npz --index 0 --shots 100000 -o counts.json\n",
                        run};

}  // namespace qixel::cli
