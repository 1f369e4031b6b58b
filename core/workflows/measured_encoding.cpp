// Which pictures some counts are of, where the file does not say.
#include <algorithm>
#include <bit>
#include <cmath>

#include <qixel/results.hpp>

#include "base/text.hpp"
#include "workflows/counts_evidence.hpp"

namespace qixel {
namespace {

constexpr const char* kAskLayout = "give the qubit that each wire ends on with --layout";
constexpr double kClearInfluence = 2;
constexpr double kClearlySmoother = 1.25;

void check_no_idle_wire(const CountsSample& sample, int qubits) {
  // An address wire of FRQI is 1 half the time. Amplitudes can leave a half or a channel black.
  const bool frqi = qubits % 2 == 1;
  int idle = 0;
  for (int wire = 0; wire < qubits; ++wire) {
    idle += sample.is_idle(wire, frqi ? 0.15 : 0.03) ? 1 : 0;
  }
  if (idle > (frqi ? 1 : 0)) {
    fail(
        "some of its {} qubits hardly ever change, as a device's unused ones: {}, or the "
        "picture's --size",
        qubits, kAskLayout);
  }
}

bool has_wire_0_last(const CountsSample& sample, int qubits, EncodingKind kind) {
  constexpr int kLeastAmplitudeQubits = 8;  // A smaller picture is all fine detail.
  const Estimate first = sample.influence(0, qubits - 1);
  const Estimate last = sample.influence(qubits - 1, 0);
  if (kind == EncodingKind::frqi || qubits >= kLeastAmplitudeQubits) {
    if (last.exceeds(first, kClearInfluence)) {
      return true;
    }
    // With neither significant, there is no picture to get wrong.
    if (first.exceeds(last, kClearInfluence) || !(first.significant() || last.significant())) {
      return false;
    }
  }
  fail(
      "wire 0 could be at either end of its keys: give --key-order qiskit or --key-order "
      "pennylane");
}

int likely_side(const CountsSample& sample, int qubits, int across, EncodingKind kind) {
  const int grey = 1 << qubits / 2;
  if (grey < 4 || grey > kMaxSide) {
    return grey < 4 ? grey : grey / 2;
  }
  const Planes planes = sample.planes(kind);
  constexpr double kUnlike = 0.35;
  const double alike = planes.last_black ? 0.5 : 0.7;
  const int usual = Encoding().side / across;
  if (!planes.last_empty || (grey == usual && planes.likeness < kUnlike)) {
    return grey;
  }
  if (planes.likeness > alike || (grey == 2 * usual && planes.last_black)) {
    return grey / 2;
  }
  fail("it could be a grey picture or a colour one of half the size: give --size {} or --size {}",
       grey * across, grey * across / 2);
}

std::vector<std::uint32_t> addresses_of(const Encoding& patch) {
  std::vector<std::uint32_t> addresses;
  addresses.reserve(static_cast<std::size_t>(patch.side) * patch.side);
  for (int pixel = 0; pixel < patch.side * patch.side; ++pixel) {
    addresses.push_back(pixel_address(patch, pixel / patch.side, pixel % patch.side).address);
  }
  return addresses;
}

PixelOrder smoothest_order(const CountsSample& sample, Encoding patch) {
  constexpr int kLeastSide = 8;
  constexpr double kDoubtfulErrors = 3;
  const PixelOrder usual = patch.order;
  std::array<Estimate, 3> roughness;
  for (std::size_t order = 0; order < roughness.size(); ++order) {
    patch.order = static_cast<PixelOrder>(order);
    roughness[order] = sample.roughness(addresses_of(patch));
  }
  const Estimate& given = roughness[static_cast<std::size_t>(usual)];
  const auto least =
      std::min_element(roughness.begin(), roughness.end(),
                       [](const auto& a, const auto& b) { return a.value < b.value; });
  const auto best = static_cast<PixelOrder>(least - roughness.begin());
  if (patch.side < kLeastSide || given.value - least->value <= kDoubtfulErrors * given.error) {
    return usual;
  }
  if (!given.exceeds(*least, kClearlySmoother)) {
    fail("its pixels could be in either of two orders: give --order {} or --order {}",
         name_of(usual), name_of(best));
  }
  return best;
}

/// A transpiler or an exporter may have numbered the wires anew, and left no record.
bool has_shuffled_wires(const CountsSample& sample, const Encoding& patch) {
  constexpr int kLeastSide = 16;
  constexpr int kMostSide = 64;
  for (int wire = 1; patch.kind == EncodingKind::frqi && wire < qubit_count(patch); ++wire) {
    if (sample.influence(wire, 0).exceeds(sample.influence(0, wire), 2 * kClearInfluence)) {
      return true;
    }
  }
  if (patch.side < kLeastSide || patch.side > kMostSide) {
    return false;
  }
  const Estimate given = sample.roughness(addresses_of(patch));
  const Estimate least{
      sample.least_roughness(2 * std::countr_zero(static_cast<unsigned>(patch.side))), given.error};
  // An unusual order may only be the nearest thing to the shuffle, so it takes less to doubt it.
  constexpr double kFarSmoother = 2;
  constexpr double kMuchSmoother = 1.4;
  return given.exceeds(least,
                       patch.order == default_order(patch.kind) ? kFarSmoother : kMuchSmoother);
}

Encoding checked_for(const MeasuredCounts& counts, const Encoding& encoding) {
  check(encoding);
  check_qubits(encoding, counts.qubits);
  if (encoding.patches != counts.patches()) {
    fail("the encoding has {} patches, but an item has {}", encoding.patches, counts.patches());
  }
  return encoding;
}

}  // namespace

Encoding measured_encoding(MeasuredCounts& counts, const ReadOptions& options) {
  const int qubits = counts.qubits;
  if (const std::size_t each =
          options.encoding ? options.encoding->patches : options.patches.value_or(1);
      counts.patches() == 1 && counts.count() % each == 0) {
    counts.table.shape = {counts.count() / each, each, counts.table.shape[2]};
  }
  const std::optional<Encoding> known =
      counts.about.encoding ? counts.about.encoding : options.encoding;
  if (known && counts.order_known) {
    return checked_for(counts, overridden(*known, options));
  }
  const EncodingKind kind =
      known ? known->kind
            : options.kind.value_or(qubits % 2 == 1 ? EncodingKind::frqi : EncodingKind::amplitude);
  CountsSample sample(counts);
  if (!known && !options.side) {
    check_no_idle_wire(sample, qubits);
  }
  if (!counts.order_known && has_wire_0_last(sample, qubits, kind)) {
    counts.reversed = !counts.reversed;
    counts.notes.emplace_back("took the outcomes to have their bits in reverse order");
    sample = CountsSample(counts);
  }
  if (known) {
    return checked_for(counts, overridden(*known, options));
  }
  const int across = counts.patches() == 16 ? 4 : (counts.patches() == 4 ? 2 : 1);
  int side = options.side.value_or(0) / across;
  if (!options.side) {
    side = options.channels ? (1 << qubits / 2) / (options.channels == 3 ? 2 : 1)
                            : likely_side(sample, qubits, across, kind);
  }
  Encoding encoding = encoding_of(qubits, side, kind);
  if (!options.order) {
    encoding.order = smoothest_order(sample, encoding);
    if (has_shuffled_wires(sample, encoding)) {
      fail("its wires seem to be out of order: {}; from PennyLane, export with wires=range({})",
           kAskLayout, qubits);
    }
  }
  encoding.side *= across;
  encoding.patches = counts.patches();
  return checked_for(counts, overridden(encoding, options));
}

}  // namespace qixel
