// Small changes to a candidate, from which the search builds its moves.
#pragma once

#include "compile/candidate.hpp"

namespace qixel {

/// A block that could go before block number `position`.
struct Insertion {
  std::size_t position = 0;
  WirePair wires;
  int cnots = 2;
};

/// Adds a block that leaves the state as it is. An odd number of CNOTs can do that only while
/// their control, the first wire, is still in |0>.
void insert_block(Candidate& candidate, const Insertion& insertion);

/// From 0, for a half that is a plain RY, to 1.
double entangling_weight(const Quaternion& q) noexcept;

/// Keeps the state, but brings each two-CNOT block as close to plain RYs as Z gates can.
void straighten(Candidate& candidate) noexcept;

/// Takes out a block's CNOTs and hands what it did to each single wire on to its neighbours.
/// Straighten the candidate first.
void remove_block(Candidate& candidate, std::size_t index);

/// Folds blocks with no CNOT into their neighbours, except on wires that have no other block.
void drop_plain_blocks(Candidate& candidate);

/// The same state, with one CNOT for each block that starts from |00>.
Candidate with_cheap_openers(Candidate candidate);

/// For each two-CNOT block with one wire still in |0>, a copy of the candidate in which that block
/// is the nearest one of a single CNOT.
std::vector<Candidate> single_cnot_variants(const Candidate& candidate, Random& random);

/// Turns the block by random angles of about this size.
void perturb(OrthogonalBlock& block, double size, Random& random) noexcept;

}  // namespace qixel
