// The lengths that normalising takes from vectors and pictures, and giving them back.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include <qixel/data_set.hpp>

#include "base/text.hpp"

namespace qixel {
namespace {

// A centred state s came from the unit vector u = t s + centre. One root t of |u| = 1 is positive
// and one negative; the circuit's sign is arbitrary, so the brighter picture is the right one.
void undo_centring(std::span<const double> centre, std::span<float> state) {
  const double overlap = std::inner_product(centre.begin(), centre.end(), state.begin(), 0.0);
  const double square = std::inner_product(centre.begin(), centre.end(), centre.begin(), 0.0);
  const double root = std::sqrt(overlap * overlap + 1 - square);
  const auto negative_weight = [&](double t) {
    double sum = 0;
    for (std::size_t i = 0; i < state.size(); ++i) {
      sum += std::pow(std::min(0.0, t * state[i] + centre[i]), 2);
    }
    return sum;
  };
  const bool kept = negative_weight(root - overlap) <= negative_weight(-root - overlap);
  const double t = (kept ? root : -root) - overlap;
  for (std::size_t i = 0; i < state.size(); ++i) {
    state[i] = static_cast<float>(t * state[i] + centre[i]);
  }
}

}  // namespace

DataSet vector_set(std::span<const double> values, std::size_t length) {
  if (length == 0 || length > std::size_t{1} << kMaxQubits || values.size() % length != 0) {
    fail("a vector must have 1 to 2^{} values, and all of a set the same number", kMaxQubits);
  }
  const std::size_t size = std::bit_ceil(std::max<std::size_t>(length, 2));
  const std::size_t count = values.size() / length;
  Vectors vectors{std::countr_zero(size), std::vector<double>(count * size)};
  DataSet data;
  data.length = length;
  for (std::size_t item = 0; item < count; ++item) {
    const std::span row = values.subspan(item * length, length);
    double largest = 0;
    for (const double value : row) {
      if (!std::isfinite(value)) {
        fail("item {} has a value that is NaN or infinite", item);
      }
      largest = std::max(largest, std::abs(value));
    }
    // Dividing by a power of two is exact, and keeps the squares from overflowing or vanishing.
    const double unit = largest == 0 ? 1 : std::ldexp(1.0, std::ilogb(largest));
    double squares = 0;
    for (const double value : row) {
      squares += (value / unit) * (value / unit);
    }
    const double norm = std::sqrt(squares);
    double* state = &vectors.amplitudes[item * size];
    if (largest == 0) {
      state[0] = 1;
    } else {
      std::transform(row.begin(), row.end(), state, [=](double x) { return x / unit / norm; });
    }
    data.norms.push_back(unit * norm);
  }
  data.items = std::move(vectors);
  return data;
}

double state_norm(const DataSet& data, std::size_t index) noexcept {
  const auto* pictures = std::get_if<Pictures>(&data.items);
  if (pictures != nullptr && data.encoding && data.encoding->kind == EncodingKind::amplitude) {
    const std::size_t patches = data.encoding->patches;
    const std::size_t start = index / patches * picture_size(*data.encoding);
    return patch_norm(*data.encoding, std::span(pictures->pixels).subspan(start),
                      static_cast<int>(index % patches));
  }
  return data.norms.empty() ? NAN : data.norms[index];
}

void check_has_states(const DataSet& data) {
  const std::size_t patches = patch_count(data);
  for (std::size_t item = 0, count = item_count(data); item < count; ++item) {
    std::size_t patch = 0;
    while (patch < patches && state_norm(data, item * patches + patch) == 0) {
      ++patch;
    }
    if (patch == patches) {
      fail("{} is all {}, so it has no amplitude state{}",
           data.names.empty() ? formatted("item {}", item) : one_line(data.names[item]),
           data.encoding ? "black" : "zero", data.encoding ? "; FRQI can hold it" : "");
    }
  }
}

template <class Value>
void decode_item(const DataSet& data, std::size_t item, std::span<const float> states,
                 std::span<Value> pixels) {
  if (!data.encoding) {
    fail("these states are not pictures");
  }
  const std::size_t patches = data.encoding->patches;
  std::vector<double> norms;
  for (std::size_t index = item * patches; index < (item + 1) * patches; ++index) {
    if (const double norm = state_norm(data, index); !std::isnan(norm)) {
      norms.push_back(norm);
    }
  }
  const std::span centre(data.preparation.centre);
  std::vector<float> uncentred;
  if (!centre.empty()) {
    uncentred.assign(states.begin(), states.end());
    for (std::size_t start = 0, size = centre.size() / patches; start < centre.size();
         start += size) {
      undo_centring(centre.subspan(start, size), std::span(uncentred).subspan(start, size));
    }
    states = uncentred;
  }
  decode(*data.encoding, states, pixels, norms);
}

template void decode_item(const DataSet&, std::size_t, std::span<const float>, std::span<float>);
template void decode_item(const DataSet&, std::size_t, std::span<const float>,
                          std::span<std::uint8_t>);

}  // namespace qixel
