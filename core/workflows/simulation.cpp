#include <bit>

#include <qixel/exports.hpp>
#include <qixel/workflows/simulation.hpp>

#include "formats/export/program_text.hpp"
#include "workflows/device_sampler.hpp"
#include "workflows/item_batches.hpp"

namespace qixel {

void choose_result_file(SimulateOptions& options, std::string_view extension) {
  if (extension == ".json" && !options.measure.shots) {
    fail("a .json output holds counts, so it needs --shots");
  }
  if (options.device && !options.measure.shots) {
    fail("a noisy device gives counts, not states, so it needs --shots");
  }
  options.file = extension == ".json" ? ResultFile::json
                                      : (extension == ".npz" ? ResultFile::npz : ResultFile::npy);
}

std::optional<SimulateOptions> measuring_first(SimulateOptions options) {
  constexpr std::uint32_t kShotsForPicture = 10'000;
  if (!options.measure.shots && !options.device) {
    return std::nullopt;
  }
  options.file = ResultFile::npz;
  options.measure.shots = options.measure.shots.value_or(kShotsForPicture);
  return options;
}

void check_encodable(const DataSet& data) {
  if (std::holds_alternative<CircuitSet>(data.items)) {
    fail("holds circuits, not pictures; 'qixel simulate' gives their states");
  }
}

void check_has_circuits(const DataSet& data) {
  if (!std::holds_alternative<CircuitSet>(data.items)) {
    fail("holds no circuits; 'qixel compile' makes them");
  }
}

struct Simulation::Run {
  using Counts = std::vector<std::uint32_t>;

  DataSet data;  // For a program, only what its notes say.
  std::optional<Program> program;
  SimulateOptions options;
  ByteSink sink;
  Simulated result{};
  ItemBatches batches{1, 1};
  Bytes kept{};  // The array of an .npz.
  std::tuple<std::vector<StateReader<float>>, std::vector<StateReader<double>>> readers{};
  std::tuple<AlignedVector<float>, AlignedVector<double>> buffers{};
  std::vector<DeviceSampler> samplers{};  // For each run, on a device.

  void begin(std::size_t count, int qubits, bool complex) {
    const std::size_t patches = patch_count(data);
    const std::size_t size = std::size_t{1} << qubits;
    result.count = count;
    result.qubits = qubits;
    result.shape = patches == 1 ? Shape{count, size} : Shape{count, patches, size};
    result.shots = options.measure.shots;
    Dtype& dtype = result.dtype;
    dtype = options.float32 ? kDtypeOf<float> : kDtypeOf<double>;
    dtype = result.shots ? kDtypeOf<std::uint32_t> : (complex ? Dtype{'c', 2 * dtype.size} : dtype);
    const std::uint64_t bytes = std::uint64_t{count} * patches * size * dtype.size;
    if (options.file == ResultFile::npz) {
      if (bytes > kMaxFileBytes) {
        fail("{} GB is more than an .npz file can hold; write an .npy file", bytes / 1'000'000'000);
      }
      kept.reserve(bytes);
    } else if (options.file == ResultFile::npy) {
      sink(npy_header(dtype, result.shape));
      const Encoding encoding = data.encoding.value_or(Encoding{});
      if (encoding.kind != EncodingKind::frqi || encoding.order != PixelOrder::hierarchical) {
        result.notes.emplace_back("an .npy file does not record the encoding; an .npz file does");
      }
    }
  }

  void write(ByteView bytes) {
    if (options.file == ResultFile::npz) {
      kept.insert(kept.end(), bytes.begin(), bytes.end());
    } else {
      sink(bytes);
    }
  }

  Bytes counts_bytes(const Counts& counts, std::size_t index) const {
    if (options.file != ResultFile::json) {
      const ByteView bytes = borrow_array(counts).bytes;
      return {bytes.begin(), bytes.end()};
    }
    const std::size_t total = result.count * patch_count(data);
    const std::string text =
        formatted("{}{}{}\n", total > 1 && index == 0 ? "[" : "", counts_json(counts, data, index),
                  index + 1 < total ? "," : (total > 1 ? "]" : ""));
    return {text.begin(), text.end()};
  }

  template <class Real>
  void write_states(const ParallelFor& parallel_for) {
    auto& buffer = std::get<AlignedVector<Real>>(buffers);
    const std::size_t size = state_size(data);
    buffer.resize(batches.capacity() * size);
    const std::size_t count =
        batches.step(parallel_for, [&](std::size_t run, std::size_t item, std::size_t place) {
          std::get<std::vector<StateReader<Real>>>(readers)[run].read(
              item, std::span(buffer).subspan(place * size, size));
        });
    write(borrow_array(std::span(buffer).first(count * size)).bytes);
  }

  void write_counts(const ParallelFor& parallel_for, std::uint32_t shots) {
    const std::size_t patches = patch_count(data);
    const std::uint64_t seed = options.measure.seed.value_or(0);
    std::vector<Bytes> rows(batches.capacity() * patches);
    batches.step(parallel_for, [&](std::size_t run, std::size_t item, std::size_t place) {
      AlignedVector<double> state(std::size_t{1} << result.qubits);
      for (std::size_t patch = 0; patch < patches; ++patch) {
        const std::size_t index = item * patches + patch;
        Counts counts;
        if (options.device) {
          counts = samplers[run].sample(to_program(circuits_of(data).circuit(index)), shots, seed);
        } else {
          std::get<std::vector<StateReader<double>>>(readers)[run].read_patch(index, state);
          counts = sample_state(state, result.qubits, shots, seed);
        }
        rows[place * patches + patch] = counts_bytes(counts, index);
      }
    });
    Bytes batch;
    for (const Bytes& row : rows) {
      batch.insert(batch.end(), row.begin(), row.end());
    }
    write(batch);
  }

  /// NumPy interleaves the parts of complex numbers.
  template <class Real>
  void write_state(const State& state) {
    constexpr std::size_t kBatch = 1 << 16;
    std::vector<Real> batch;
    for (std::size_t i = 0; i < state.size(); ++i) {
      batch.push_back(state.real()[i]);
      if (!state.is_real()) {
        batch.push_back(state.imaginary()[i]);
      }
      if (batch.size() == kBatch || i + 1 == state.size()) {
        write(borrow_array(batch).bytes);
        batch.clear();
      }
    }
  }

  void run_program(const Program& given) {
    if (const auto shots = options.measure.shots) {
      const std::uint64_t seed = options.measure.seed.value_or(0);
      const Counts counts = options.device ? samplers[0].sample(given, *shots, seed)
                                           : sample_program(given, *shots, seed);
      begin(1, std::countr_zero(counts.size()), false);
      write(counts_bytes(counts, 0));
      return;
    }
    const State state = measured_state(given);
    begin(1, state.qubits, !state.is_real());
    if (std::ssize(given.measured) == state.qubits && given.measured != plain_chain(given.qubits)) {
      result.notes.emplace_back("the wires are the measured qubits, in the order of their bits");
    }
    options.float32 ? write_state<float>(state) : write_state<double>(state);
  }

  void start_device(const Device& device, const Program& first) {
    while (samplers.size() < batches.runs()) {
      samplers.emplace_back(device);
    }
    result.initial_layout = samplers[0].qubits_for(first);
    result.notes.push_back(formatted("the noise of {} is simulated; initial_layout: {}",
                                     one_line(device.name), wire_list(result.initial_layout, " ")));
  }

  void start_set() {
    check_has_states(data);
    begin(item_count(data), qubit_count(data), false);
    const std::uint64_t shots = std::uint64_t{result.shots.value_or(0)} * patch_count(data);
    batches = {result.count, (state_size(data) + shots * (options.device ? state_size(data) : 1)) *
                                 sizeof(double)};
    readers = {readers_for<float>(data, batches), readers_for<double>(data, batches)};
    if (options.device) {
      check_has_circuits(data);
      start_device(*options.device, program_of(data, 0));
    }
  }
};

Simulation::Simulation(DataSet data, const SimulateOptions& options, ByteSink sink)
    : run_(std::make_unique<Run>(Run{std::move(data), {}, options, std::move(sink)})) {
  check_fields(options.measure);
  run_->start_set();
}

Simulation::Simulation(Program program, const SimulateOptions& options, ByteSink sink)
    : run_(std::make_unique<Run>(Run{{}, {}, options, std::move(sink)})) {
  check_fields(options.measure);
  if (options.file == ResultFile::npz && !options.measure.shots) {
    run_->data = data_set_of(program);
    run_->start_set();
    return;
  }
  run_->data = described_item(program).value_or(DataSet{});
  if (options.device) {
    run_->start_device(*options.device, program);
  }
  run_->program = std::move(program);
}

Simulation::Simulation(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

bool Simulation::step(const ParallelFor& parallel_for) {
  Run& run = *run_;
  if (run.batches.finished()) {
    return false;
  }
  if (const auto& program = run.program) {
    run.batches.step(serial_for,
                     [&](std::size_t, std::size_t, std::size_t) { run.run_program(*program); });
  } else if (const auto shots = run.options.measure.shots) {
    run.write_counts(parallel_for, *shots);
  } else {
    run.options.float32 ? run.write_states<float>(parallel_for)
                        : run.write_states<double>(parallel_for);
  }
  return !run.batches.finished();
}

SetProgress Simulation::progress() const noexcept {
  return run_->batches.progress();
}

const Simulated& Simulation::result() const noexcept {
  return run_->result;
}

MeasuredCounts Simulation::counts() const {
  MeasuredCounts counts = counts_from_members(members());
  counts.notes = run_->result.notes;
  return counts;
}

Members Simulation::members() const {
  const Array array = borrow_array(run_->result.dtype, run_->result.shape, run_->kept);
  if (run_->result.shots) {
    return counts_members(array, run_->data);
  }
  Members members = state_set_members(run_->data);
  members["states"] = array;
  return members;
}

}  // namespace qixel
