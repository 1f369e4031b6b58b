// An item of a set as a program whose notes describe it, and back.
#include <algorithm>
#include <cmath>
#include <numeric>

#include <qixel/exports.hpp>
#include <qixel/preparation.hpp>

#include "circuit/wiring.hpp"
#include "formats/export/program_text.hpp"

namespace qixel {
namespace {

constexpr const char* kClassifierNote = "weights[0]";

std::string picture_note(const Encoding& encoding) {
  return formatted("{0}x{0} {1}, {2}, {3} order", encoding.side,
                   encoding.channels == 1 ? "grey" : "RGB", encoding_name(encoding),
                   name_of(encoding.order));
}

/// The encoding of one state, unless somebody else wrote the note.
std::optional<Encoding> noted_encoding(std::string_view note) {
  const auto says = [&](std::string_view words) { return note.find(words) != note.npos; };
  const std::int64_t side = parse_integer(note.substr(0, note.find('x'))).value_or(0);
  Encoding encoding{.side = static_cast<int>(side),
                    .channels = says("RGB") ? 3 : 1,
                    .order = says("rows") ? PixelOrder::rows : PixelOrder::hierarchical,
                    .patches = says("of 0 to 15") ? 16 : (says("of 0 to 3") ? 4 : 1),
                    .kind = says("amplitude") ? EncodingKind::amplitude : EncodingKind::frqi};
  encoding.order = says("snake") ? PixelOrder::snake : encoding.order;
  if (!note.starts_with(picture_note(encoding))) {
    return std::nullopt;
  }
  check(encoding);
  return patch_encoding(encoding);
}

/// Calls `visit(name, member)` for each list of numbers in a preparation.
template <class Prepared, class Visit>
void for_each_list(Prepared& preparation, Visit visit) {
  visit("feature means", preparation.feature_means);
  visit("feature scales", preparation.feature_scales);
  visit("centre", preparation.centre);
}

std::optional<std::string_view> find_note(const Program& program, const std::string& name) {
  for (const std::string_view note : program.notes) {
    if (note.starts_with(name + ": ")) {
      return note.substr(name.size() + 2);
    }
  }
  return std::nullopt;
}

}  // namespace

Program program_of(const DataSet& data, std::size_t index) {
  const auto* circuits = std::get_if<CircuitSet>(&data.items);
  if (circuits == nullptr) {
    fail("this holds no circuits; compile it first");
  }
  if (index >= circuits->size()) {
    fail("there is no circuit {} among {}, which count from 0", index, circuits->size());
  }
  Program program = to_program(circuits->circuit(index));
  const auto add_numbers = [&](const char* name, std::span<const double> numbers) {
    if (!numbers.empty() && std::isfinite(numbers[0])) {
      std::string& note = program.notes.emplace_back(formatted("{}:", name));
      for (const double number : numbers) {
        note.append(" ").append(exact_decimal(number));
      }
    }
  };
  const std::size_t patches = patch_count(data);
  const std::size_t item = index / patches;
  if (!data.names.empty()) {
    program.notes.push_back("name: " + data.names[item]);
  }
  if (!data.labels.class_of.empty()) {
    program.notes.push_back("label: " + data.labels.classes[data.labels.class_of[item]]);
  }
  if (data.encoding) {
    program.notes.push_back(
        "picture: " + picture_note(*data.encoding) +
        (patches > 1 ? formatted(", patch {} of 0 to {}", index % patches, patches - 1) : ""));
  } else {
    program.notes.push_back(data.length > 0 ? formatted("vector: {} values", data.length)
                                            : "vector: a state");
  }
  add_numbers("norm", std::array{state_norm(data, index)});
  add_numbers("fidelity", std::array{circuits->fidelities[index]});
  program.notes.emplace_back("q[0] is the most significant bit of an amplitude's index");

  if (!data.preparation.axes.empty()) {  // They are far too many for a comment.
    program.notes.push_back("prepared: " + describe(data.preparation));
    return program;
  }
  Preparation preparation = data.preparation;
  if (const std::size_t size = preparation.centre.size() / patches; size > 0) {
    const auto first = data.preparation.centre.begin() + index % patches * size;
    preparation.centre.assign(first, first + size);
  }
  if (preparation.deskew) {
    program.notes.emplace_back("deskewed: yes");
  }
  add_numbers("constant", std::array{preparation.constant == 0 ? NAN : preparation.constant});
  for_each_list(preparation, add_numbers);
  return program;
}

std::optional<DataSet> described_item(const Program& program) {
  const auto picture = noted_encoding(find_note(program, "picture").value_or(""));
  const auto vector = find_note(program, "vector");
  if (!picture && !vector) {
    return std::nullopt;
  }
  const auto numbers = [&](const char* name) {
    return numbers_in(find_note(program, name).value_or(""));
  };
  DataSet data{CircuitSet{}, picture, {}, {}};
  if (vector && !picture) {
    data.length = parse_integer(vector->substr(0, vector->find(' '))).value_or(0);
  }
  if (const auto name = find_note(program, "name")) {
    data.names = {valid_utf8(*name)};
  }
  if (const auto label = find_note(program, "label")) {
    data.labels = {{valid_utf8(*label)}, {0}};
  }
  if (find_note(program, kClassifierNote)) {
    return DataSet{{}, {}, data.labels, data.names};
  }
  data.norms = numbers("norm");
  data.preparation.deskew = find_note(program, "deskewed").has_value();
  for (const double constant : numbers("constant")) {
    data.preparation.constant = constant;
  }
  for_each_list(data.preparation, [&](const char* name, auto& list) { list = numbers(name); });
  return data;
}

State measured_state(const Program& program) {
  check(program);
  const std::optional<Program> ordered = in_measured_order(program);
  if (!ordered) {
    return simulate(program);
  }
  State state = simulate(*ordered);
  const int bits = static_cast<int>(ordered->measured.size());
  if (bits == state.qubits) {
    return state;
  }
  // Routing passes the state through other qubits, and leaves those as it found them.
  State kept{bits, {}};
  for (std::size_t i = 0; i < state.parts.size(); i += std::size_t{1} << (state.qubits - bits)) {
    kept.parts.push_back(state.parts[i]);
  }
  const double weight =
      std::inner_product(kept.parts.begin(), kept.parts.end(), kept.parts.begin(), 0.0);
  return weight > 1 - 1e-9 ? kept : simulate(program);
}

DataSet data_set_of(const Program& program) {
  if (find_note(program, kClassifierNote)) {
    fail("it holds a classifier, so its state is not an item of data");
  }
  DataSet data = described_item(program).value_or(DataSet{});
  const Program ordered = in_measured_order(program).value_or(program);
  const int bits =
      ordered.measured.empty() ? ordered.qubits : static_cast<int>(ordered.measured.size());
  if (const auto circuit = bits == ordered.qubits ? to_circuit(ordered) : std::nullopt) {
    const std::vector<double> fidelity = numbers_in(find_note(program, "fidelity").value_or(""));
    data.items.emplace<CircuitSet>().add(
        *circuit, fidelity.empty() ? NAN : std::clamp(fidelity[0], 0.0, 1.0), NAN);
  } else {
    State state = measured_state(program);
    if (state.qubits != bits) {
      fail("it measures {}, but its state is on {}", count_of(bits, "bit"),
           count_of(state.qubits, "qubit"));
    }
    data.items = Vectors{bits, real_amplitudes(std::move(state))};
  }
  check(data);
  return data;
}

}  // namespace qixel
