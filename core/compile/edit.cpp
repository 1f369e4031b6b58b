#include "compile/edit.hpp"

#include <algorithm>
#include <numbers>

namespace qixel {
namespace {

// The half that rotates this wire, or -1.
int half_on(const OrthogonalBlock& block, Wire wire) noexcept {
  return block.wires.first == wire ? 0 : block.wires.second == wire ? 1 : -1;
}

// Folds exp(angle J) on a wire, placed before block `position`, into the nearest block on that
// wire. Returns false if there is none.
bool absorb(std::vector<OrthogonalBlock>& blocks, std::size_t position, Wire wire,
            double angle) noexcept {
  for (std::size_t i = position; i-- > 0;) {
    if (const int half = half_on(blocks[i], wire); half >= 0) {
      blocks[i].halves[half] = multiply(turn(1, angle), blocks[i].halves[half]);
      return true;
    }
  }
  for (std::size_t i = position; i < blocks.size(); ++i) {
    if (const int half = half_on(blocks[i], wire); half >= 0) {
      // Passing a leading CNOT turns one half's unit i into the other's j.
      const bool odd = blocks[i].cnots % 2 == 1;
      Quaternion& q = blocks[i].halves[odd ? 1 - half : half];
      q = multiply(q, turn(odd ? 2 : 1, angle));
      return true;
    }
  }
  return false;
}

// Moves Z gates from after a block to before it, and returns the wires that they end up on.
std::uint32_t pass_reflections(OrthogonalBlock& block, std::uint32_t wires) noexcept {
  const bool first = (wires >> block.wires.first & 1) != 0;
  const bool second = (wires >> block.wires.second & 1) != 0;
  const std::array<std::array<bool, 3>, 2> flips{
      {{first, second, first != second}, {second, first != second, first}}};
  for (int i = 0; i < 6; ++i) {
    block.halves[i / 3][1 + i % 3] *= flips[i / 3][i % 3] ? -1 : 1;
  }
  // A Z on a CNOT's target spreads to its control.
  return wires ^ (second && block.cnots % 2 == 1 ? 1U << block.wires.first : 0);
}

// Fits columns 0 and `column` of the matrix, the only ones that meet any amplitude. Their overlap
// is a sinusoid in each of the four angles, so coordinate ascent takes exact steps.
OrthogonalBlock nearest_single_cnot(const OrthogonalBlock& block, int column, Random& random) {
  constexpr int kStarts = 4;
  constexpr int kSteps = 32;
  const Matrix4<double> wanted = to_block(block).matrix;
  std::array<double, 4> angles{};
  const auto current = [&] {
    OrthogonalBlock single{block.wires, 1};
    for (int half = 0; half < 2; ++half) {
      single.halves[half] = multiply(turn(1, angles[half]), turn(2, angles[2 + half]));
    }
    return single;
  };
  const auto overlap_at = [&](int which, double angle) {
    angles[which] = angle;
    const Matrix4<double> matrix = to_block(current()).matrix;
    double sum = 0;
    for (int row = 0; row < 16; row += 4) {
      sum += matrix[row] * wanted[row] + matrix[row + column] * wanted[row + column];
    }
    return sum;
  };
  OrthogonalBlock best;
  double most = -1;
  for (int start = 0; start < kStarts; ++start) {
    std::generate(angles.begin(), angles.end(), [&] { return random.normal(); });
    for (int step = 0; step < kSteps; ++step) {
      const double cosine = overlap_at(step % 4, 0);
      const double sine = overlap_at(step % 4, std::numbers::pi / 2);
      angles[step % 4] = std::atan2(sine, cosine);
    }
    if (const double overlap = overlap_at(0, angles[0]); overlap > most) {
      most = overlap;
      best = current();
    }
  }
  return best;
}

}  // namespace

double entangling_weight(const Quaternion& q) noexcept {
  return q[2] * q[2] + q[3] * q[3];
}

// P(j) is Q(i) times Z on the first wire, and Q(j) is P(i) Q(i) times Z on the second. Those Z
// gates travel back to the start of the circuit, where they do nothing to |0>.
void straighten(Candidate& candidate) noexcept {
  constexpr Quaternion kI{0, 1, 0, 0};
  constexpr Quaternion kMinusJ{0, 0, -1, 0};
  std::uint32_t reflected = 0;
  for (auto block = candidate.blocks.rbegin(); block != candidate.blocks.rend(); ++block) {
    reflected = pass_reflections(*block, reflected);
    auto& [p, q] = block->halves;
    if (block->cnots == 2 && entangling_weight(p) > 0.5) {
      p = multiply(p, kMinusJ);
      q = multiply(q, kI);
      reflected ^= 1U << block->wires.first;
    }
    if (block->cnots == 2 && entangling_weight(q) > 0.5) {
      p = multiply(p, kI);
      q = multiply(multiply(q, kMinusJ), kI);
      reflected ^= 1U << block->wires.second;
    }
  }
}

void insert_block(Candidate& candidate, const Insertion& insertion) {
  const auto [position, wires, cnots] = insertion;
  candidate.blocks.insert(candidate.blocks.begin() + position, {wires, cnots});
}

void remove_block(Candidate& candidate, std::size_t index) {
  std::vector<OrthogonalBlock>& blocks = candidate.blocks;
  const OrthogonalBlock removed = blocks[index];
  blocks.erase(blocks.begin() + index);
  OrthogonalBlock remainder{removed.wires, 0};
  bool needed = false;
  for (int half = 0; half < 2; ++half) {
    const double angle = std::atan2(removed.halves[half][1], removed.halves[half][0]);
    if (!absorb(blocks, index, half == 0 ? removed.wires.first : removed.wires.second, angle)) {
      remainder.halves[half] = turn(1, angle);
      needed = true;
    }
  }
  if (needed) {
    blocks.push_back(remainder);
  }
  if (removed.cnots > 0) {
    candidate.loss = INFINITY;
  }
}

void drop_plain_blocks(Candidate& candidate) {
  for (std::size_t index = candidate.blocks.size(); index-- > 0;) {
    if (candidate.blocks[index].cnots == 0) {
      remove_block(candidate, index);
    }
  }
}

// The block's state, read as a 2x2 matrix, is RY(2a) diag(cos t, sin t) RY(2b)^T.
Candidate with_cheap_openers(Candidate candidate) {
  std::uint32_t entered = 0;
  for (OrthogonalBlock& block : candidate.blocks) {
    const std::uint32_t wires = 1U << block.wires.first | 1U << block.wires.second;
    if ((std::exchange(entered, entered | wires) & wires) != 0 || block.cnots != 2) {
      continue;
    }
    const Matrix4<double> m = to_block(block).matrix;
    const double difference = std::atan2(m[8] - m[4], m[0] + m[12]);
    const double sum = std::atan2(m[8] + m[4], m[0] - m[12]);
    const double plus = std::hypot(m[8] - m[4], m[0] + m[12]);
    const double minus = std::hypot(m[8] + m[4], m[0] - m[12]);
    const Quaternion entangle = turn(2, std::atan2(plus - minus, plus + minus));
    block.cnots = 1;
    block.halves = {turn(1, (sum + difference) / 2),
                    multiply(turn(1, (sum - difference) / 2), entangle)};
  }
  return candidate;
}

std::vector<Candidate> single_cnot_variants(const Candidate& candidate, Random& random) {
  std::vector<Candidate> variants;
  std::array<bool, kMaxQubits> entered{};
  for (std::size_t i = 0; i < candidate.blocks.size(); ++i) {
    const OrthogonalBlock& block = candidate.blocks[i];
    const bool first = std::exchange(entered[block.wires.first], true);
    const bool second = std::exchange(entered[block.wires.second], true);
    if (block.cnots == 2 && first != second) {
      variants.push_back({candidate.blocks});
      variants.back().blocks[i] = nearest_single_cnot(block, first ? 2 : 1, random);
    }
  }
  return variants;
}

void perturb(OrthogonalBlock& block, double size, Random& random) noexcept {
  const auto noise = [&] { return size * (2 * random.uniform() - 1); };
  for (Quaternion& q : block.halves) {
    if (block.cnots >= 2) {
      q = multiply({1, noise(), noise(), noise()}, q);
    } else {
      q = multiply({1, noise(), 0, 0}, q);
      q = multiply(q, {1, 0, block.cnots == 1 ? noise() : 0, 0});
    }
    normalise(q);
  }
}

}  // namespace qixel
