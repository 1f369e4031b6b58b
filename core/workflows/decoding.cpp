#include <cmath>
#include <numeric>

#include <qixel/exports.hpp>
#include <qixel/statistics.hpp>
#include <qixel/workflows/decoding.hpp>

#include "base/text.hpp"
#include "workflows/item_batches.hpp"

namespace qixel {
namespace {

/// The first states of a set as the probabilities that they would be measured with. Nothing if
/// their signs are mixed, as a picture's are not.
std::optional<MeasuredCounts> picture_probabilities(const DataSet& data, bool whatever_signs) {
  constexpr std::size_t kMostAmplitudes = 1 << 17;
  constexpr double kMostAgainstSign = 0.1;
  const std::size_t size = state_size(data);
  const std::size_t count = std::clamp<std::size_t>(kMostAmplitudes / size, 1, item_count(data));
  std::vector<double> squares(count * size);
  StateReader<double> reader(data);
  double against = 0;
  for (std::size_t item = 0; item < count; ++item) {
    const std::span state = std::span(squares).subspan(item * size, size);
    reader.read(item, state);
    std::array<double, 2> by_sign{};
    for (double& amplitude : state) {
      by_sign[amplitude < 0 ? 1 : 0] += amplitude * amplitude;
      amplitude *= amplitude;
    }
    against += std::min(by_sign[0], by_sign[1]) / static_cast<double>(count);
  }
  if (against > kMostAgainstSign && !whatever_signs) {
    return std::nullopt;
  }
  return counts_from_array(borrow_array(squares, {count, size}), {KeyOrder::pennylane});
}

/// Undoes normalising, padding and standardising.
void restore_vector(const DataSet& data, std::size_t item, std::span<const double> state,
                    std::span<double> values) {
  const Preparation& preparation = data.preparation;
  const bool standardised = !preparation.feature_means.empty() && preparation.axes.empty();
  double norm = data.norms.empty() ? 1 : data.norms[item];
  norm = standardised ? std::copysign(norm, state[values.size()]) : norm;
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = norm * state[i];
    if (standardised) {
      values[i] = values[i] * preparation.feature_scales[i] + preparation.feature_means[i];
    }
  }
}

bool has_only_classes(const Labels& labels, std::span<const std::string> classes) {
  return !labels.class_of.empty() &&
         std::all_of(labels.class_of.begin(), labels.class_of.end(), [&](std::uint32_t label) {
           return std::count(classes.begin(), classes.end(), labels.classes[label]) > 0;
         });
}

DataSet program_set(Program program, const ReadOptions& read,
                    std::span<const std::uint32_t> layout) {
  if (!layout.empty()) {
    program.measured.clear();
  }
  const std::vector<int> qubits =
      program.physical.empty() ? initial_layout(plain_chain(program.qubits)) : program.physical;
  for (const std::uint32_t qubit : layout) {
    const auto wire = std::find(qubits.begin(), qubits.end(), static_cast<int>(qubit));
    if (wire == qubits.end() || std::count(layout.begin(), layout.end(), qubit) > 1) {
      fail("the layout has qubit {} {}", qubit,
           wire == qubits.end() ? "that the circuit lacks" : "twice");
    }
    program.measured.push_back(static_cast<Wire>(wire - qubits.begin()));
  }
  DataSet data = data_set_of(program);
  if (data.encoding) {
    data.encoding = overridden(*data.encoding, read);
    check(data);
  }
  return data;
}

}  // namespace

struct Decoding::Run {
  DataSet data;
  std::optional<MeasuredCounts> counts;
  std::optional<int> bond;
  std::size_t first = 0;  // Of the counts' items.
  Decoded result{};
  ItemBatches batches{};
  std::vector<StateReader<float>> readers{};
  std::vector<AlignedVector<float>> states{};  // For each run.
  std::vector<double> figures{};  // Per item: the fidelity after truncation, or the unseen pixels.

  void begin(std::size_t count, std::size_t size) {
    const std::size_t length = data.length > 0 ? data.length : size;
    const std::uint64_t each =
        data.encoding ? picture_size(*data.encoding) : length * sizeof(double);
    if (count * each > kMaxFileBytes) {
      fail("{} of this size are over the limit of 4 GB; take fewer", count_of(count, "item"));
    }
    if (bond && (counts || !data.encoding)) {
      fail("--bond applies to the states of pictures, not to counts or vectors");
    }
    if (length > size) {
      fail("a vector of {} does not fit in {}", count_of(length, "value"),
           count_of(size, "amplitude"));
    }
    result.count = count;
    result.encoding = data.encoding;
    result.deskewed = data.preparation.deskew;
    data.encoding ? result.pixels.resize(count * each) : result.values.resize(count * length);
    constexpr std::uint64_t kCostOfTruncating = 16;
    batches = {count, size * sizeof(float) * (bond ? kCostOfTruncating : 1)};
    readers = readers_for<float>(data, batches);
    states.resize(batches.runs());
    figures.resize(count);
  }

  void decode_vector(std::size_t item) {
    std::vector<double> state =
        counts ? counts->weights(first + item) : std::vector<double>(state_size(data));
    if (counts) {
      const double total = std::reduce(state.begin(), state.end());
      std::transform(state.begin(), state.end(), state.begin(),
                     [&](double weight) { return std::sqrt(weight / total); });
    } else {
      StateReader<double>(data).read(item, state);
    }
    const std::size_t length = result.values.size() / result.count;
    restore_vector(data, first + item, state,
                   std::span(result.values).subspan(item * length, length));
  }

  void decode_picture(const Encoding& encoding, std::size_t run, std::size_t item) {
    const std::size_t size = picture_size(encoding);
    const std::span pixels = std::span(result.pixels).subspan(item * size, size);
    if (counts) {
      const MeasuredPicture picture = measured_picture(*counts, encoding, first + item);
      std::copy_n(to_bytes(picture.pixels).begin(), size, pixels.begin());
      figures[item] = static_cast<double>(picture.unseen.size());
    } else if (const auto* exact = std::get_if<Pictures>(&data.items); exact != nullptr && !bond) {
      std::copy_n(&exact->pixels[item * size], size, pixels.begin());
    } else {
      states[run].resize(state_size(data));
      readers[run].read(item, states[run]);
      figures[item] = bond ? truncate_picture(encoding, *bond, states[run]) : 1;
      decode_item(data, item, states[run], pixels);
    }
  }
};

Decoding::Decoding(DataSet data, const DecodeOptions& options)
    : run_(std::make_unique<Run>(Run{std::move(data), {}, options.bond})) {
  check_fields(options);
  DataSet& set = run_->data;
  const bool asked = asks_for_encoding(options.read);
  const bool vectors = options.read.as == ItemKind::vectors || (set.length > 0 && !asked);
  if (!set.encoding && !vectors && item_count(set) > 0) {
    if (auto probabilities = picture_probabilities(set, asked)) {
      set.encoding = measured_encoding(*probabilities, options.read);
      set.length = 0;
    }
  }
  run_->begin(item_count(set), state_size(set));
}

Decoding::Decoding(Program program, const DecodeOptions& options,
                   std::span<const std::uint32_t> layout)
    : Decoding(program_set(std::move(program), options.read, layout), options) {}

Decoding::Decoding(MeasuredCounts counts, const DecodeOptions& options,
                   std::optional<std::size_t> index)
    : run_(std::make_unique<Run>(Run{counts.about, {}, options.bond, index.value_or(0)})) {
  const ReadOptions& read = options.read;
  if (!read.classes.empty() && !has_only_classes(counts.about.labels, read.classes)) {
    fail("--classes does not apply to counts");
  }
  if (counts.signs_lost) {
    fail("these states were centred or standardised, and counts do not keep their signs");
  }
  if (read.as == ItemKind::vectors || (counts.about.length > 0 && !asks_for_encoding(read))) {
    run_->data.encoding.reset();
    counts.notes.emplace_back("counts give the size of each value, and not its sign");
  } else {
    run_->data.encoding = measured_encoding(counts, read);
  }
  if (run_->first >= counts.count()) {
    fail("has {}, so --index must be below {}", count_of(counts.count(), "item"), counts.count());
  }
  const std::size_t count = index ? 1 : std::min(counts.count(), read.limit.value_or(SIZE_MAX));
  const std::size_t size = counts.table.size() / counts.count();
  run_->result.notes = counts.notes;
  run_->counts = std::move(counts);
  run_->begin(count, size);
}

Decoding::Decoding(Decoding&&) noexcept = default;
Decoding::~Decoding() = default;

bool Decoding::step(const ParallelFor& parallel_for) {
  Run& run = *run_;
  const std::optional<Encoding>& encoding = run.data.encoding;
  run.batches.step(parallel_for, [&](std::size_t number, std::size_t item, std::size_t) {
    encoding ? run.decode_picture(*encoding, number, item) : run.decode_vector(item);
  });
  if (!run.batches.finished()) {
    return true;
  }
  const double sum = std::reduce(run.figures.begin(), run.figures.end());
  if (run.bond) {
    run.result.mean_fidelity = sum / static_cast<double>(run.result.count);
  } else if (run.counts && encoding) {
    run.result.unseen_pixels = static_cast<std::size_t>(sum);
  }
  return false;
}

SetProgress Decoding::progress() const noexcept {
  return run_->batches.progress();
}

Decoded Decoding::result() && noexcept {
  return std::move(run_->result);
}

const Decoded& Decoding::result() const& noexcept {
  return run_->result;
}

}  // namespace qixel
