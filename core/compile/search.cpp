#include "compile/search.hpp"

#include <algorithm>

#include "compile/edit.hpp"

namespace qixel {

Candidate Search::finished(Candidate candidate) const {
  return plan.cheap_openers ? with_cheap_openers(std::move(candidate)) : candidate;
}

bool Search::record(const Candidate& candidate) {
  bool enough = candidate.loss <= plan.enough_loss;
  if (enough && shortfall && candidate.loss > kNegligibleLoss) {
    // PSNR is costly to measure and follows the loss only roughly, so look again half way there.
    if (const double decibels = shortfall(candidate); decibels > 0) {
      enough = false;
      plan.enough_loss = std::max(candidate.loss * std::pow(10, -decibels / 20), kNegligibleLoss);
    }
  }
  Candidate circuit = finished(candidate);
  const int cnots = cnot_count(circuit);
  const auto known = found.find(cnots);
  if (cnots > plan.max_cnots ||
      (known != found.end() && std::pair(!known->second.enough, known->second.candidate.loss) <=
                                   std::pair(!enough, circuit.loss))) {
    return enough;
  }
  // Long circuits are kept only every 3% or so, or memory would grow with the length squared.
  constexpr int kAllKeptBelow = 160;
  constexpr int kCnotsPerGap = 32;
  if (found.size() > 2 && cnots > found.rbegin()->first && !found.rbegin()->second.enough &&
      kCnotsPerGap * (cnots - std::next(found.rbegin())->first) < cnots - kAllKeptBelow) {
    found.erase(found.rbegin()->first);
  }
  found[cnots] = {std::move(circuit), enough};
  return enough;
}

const Search::Found& Search::answer() const {
  const Found* best = &found.begin()->second;
  for (const auto& [cnots, next] : found) {
    if (next.enough) {
      return next;
    }
    best = !plan.moves_blocks || next.candidate.loss < best->candidate.loss ? &next : best;
  }
  return *best;
}

int Search::affordable(int iterations, std::size_t blocks) const noexcept {
  constexpr int kUsualQubits = 12;
  constexpr double kUsualBlocks = 80;
  constexpr int kLeastIterations = 12;
  const double for_width = std::min(1.0, std::exp2((kUsualQubits - plan.pattern.qubits) / 2.0));
  const double for_length = std::min(1.0, kUsualBlocks / static_cast<double>(blocks));
  return std::max(std::min(iterations, kLeastIterations),
                  static_cast<int>(iterations * for_width * for_length));
}

}  // namespace qixel
