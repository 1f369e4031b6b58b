// The keys of counts: bit strings or numbers, and which of their bits are the circuit's.
#include <algorithm>
#include <charconv>
#include <numeric>

#include <qixel/formats/counts.hpp>

#include "base/text.hpp"

namespace qixel {
namespace {

constexpr std::size_t kMostWeights = std::size_t{1} << 28;
constexpr std::size_t kWidestNumber = 4096;

/// What all the keys of a file have in common.
struct KeyForm {
  bool decimal = false;
  bool numbers = false;   ///< Decimal or hexadecimal, and so of no fixed width.
  std::string registers;  ///< The first key with spaces in it.
};

template <class Visit>
void for_each_key(std::span<const KeyedCounts> circuits, Visit visit) {
  for (std::size_t circuit = 0; circuit < circuits.size(); ++circuit) {
    for (const auto& [key, weight] : circuits[circuit]) {
      visit(circuit, key, weight);
    }
  }
}

KeyForm key_form(std::span<const KeyedCounts> circuits, int qubits) {
  KeyForm form;
  bool padded = false;
  std::size_t length = 0;
  for_each_key(circuits, [&](std::size_t, const std::string& key, double) {
    const bool prefixed = key.starts_with("0x") || key.starts_with("0b");
    const std::string_view digits = std::string_view(key).substr(prefixed ? 2 : 0);
    const char* allowed = key.starts_with("0x") ? "0123456789abcdefABCDEF" : "0123456789 ";
    if (digits.find_first_not_of(allowed) != key.npos ||
        digits.find_first_not_of(' ') == key.npos) {
      fail("expected counts keyed by bit strings or numbers, found the key {}", excerpt(key));
    }
    const bool spaced = key.find(' ') != key.npos;
    form.registers = spaced && form.registers.empty() ? key : form.registers;
    padded |= spaced || (key.size() > 1 && key[0] == '0');
    form.numbers |= prefixed;
    form.decimal |= key.find_first_of("23456789") != key.npos ||
                    std::cmp_less(key.size(), qubits) || (length > 0 && key.size() != length);
    length = key.size();
  });
  form.decimal &= !padded;
  form.numbers |= form.decimal;
  return form;
}

/// A key's bits as '0' and '1', from its last to its first. A number has no leading zeros.
std::string bits_from_last(std::string_view key, const KeyForm& form) {
  std::string bits;
  if (key.starts_with("0x") && key.size() < kWidestNumber) {
    for (std::size_t at = key.size(); at-- > 2;) {
      unsigned digit = 0;
      std::from_chars(&key[at], &key[at] + 1, digit, 16);
      bits += qiskit_key(digit, 4);
    }
  } else if (form.decimal && key.size() < kWidestNumber) {
    // Halving by long division, since a device's keys outgrow 64 bits.
    for (std::string digits(key); digits.find_first_not_of('0') != digits.npos;) {
      int carry = 0;
      for (char& digit : digits) {
        const int value = 10 * carry + digit - '0';
        digit = static_cast<char>('0' + value / 2);
        carry = value % 2;
      }
      bits += static_cast<char>('0' + carry);
    }
  } else {
    bits.assign(key.rbegin(), key.rend() - (key.starts_with("0b") ? 2 : 0));
    std::erase(bits, ' ');
    if (bits.find_first_not_of("01") != bits.npos) {
      fail("the key {} is not a string of bits", excerpt(key));
    }
  }
  bits.resize(form.numbers ? bits.find_last_of('1') + 1 : bits.size());
  return bits;
}

/// The places, from a key's end, of the registers in which some shot has a 1.
std::vector<std::size_t> used_registers(std::string_view key, std::string_view ever_set) {
  std::vector<std::size_t> places;
  for (std::size_t first = 0; !key.empty();) {
    const std::size_t size = key.size() - (key.rfind(' ') + 1);
    const bool used = ever_set.substr(first, size).find('1') != key.npos;
    for (std::size_t place = first; used && place < first + size; ++place) {
      places.push_back(place);
    }
    first += size;
    key.remove_suffix(std::min(size + 1, key.size()));
  }
  return places;
}

/// For each bit of an outcome, its place from a key's end. `ever_set` is the OR of all keys.
std::vector<std::size_t> bit_places(const std::string& ever_set, const KeyForm& form,
                                    const CountsOptions& options, Notes& notes) {
  const bool bit_0_last = options.key_order.value_or(KeyOrder::qiskit) == KeyOrder::qiskit;
  const std::size_t wanted = options.qubits;
  std::vector<std::size_t> places(options.layout.begin(), options.layout.end());
  const std::size_t width =
      std::max(ever_set.size(), form.numbers ? std::max<std::size_t>(wanted, 1) : 0);
  for (std::size_t& place : places) {
    if (std::count(options.layout.begin(), options.layout.end(), place) > 1) {
      fail("the layout has qubit {} twice", place);
    }
    if (place >= width && !(form.numbers && bit_0_last)) {
      fail("the layout has qubit {}, but the keys have only {}", place, count_of(width, "bit"));
    }
    place = bit_0_last ? place : width - 1 - place;
  }
  if (options.layout.empty()) {
    places = width == wanted ? places : used_registers(form.registers, ever_set);
    if (places.empty()) {
      places.resize(width);
      std::iota(places.begin(), places.end(), 0);
    } else if (places.size() < width) {
      notes.push_back(formatted("left out {} of registers that always read 0",
                                count_of(width - places.size(), "bit")));
    }
    if (!bit_0_last) {
      std::reverse(places.begin(), places.end());
    }
  }
  if (wanted > 0 ? places.size() != wanted : places.size() > kMaxQubits) {
    fail("the outcomes have {}, {} {}{}", count_of(places.size(), "bit"),
         wanted > 0 ? "not" : "over the limit of", wanted > 0 ? options.qubits : kMaxQubits,
         options.layout.empty() && places.size() > wanted
             ? "; if they cover a whole device, give the qubit that each wire ends on with --layout"
             : "");
  }
  return places;
}

}  // namespace

MeasuredCounts counts_from_keys(std::span<const KeyedCounts> circuits,
                                const CountsOptions& options) {
  const KeyForm form = key_form(circuits, options.qubits);
  std::string ever_set;
  for_each_key(circuits, [&](std::size_t, const std::string& key, double) {
    const std::string bits = bits_from_last(key, form);
    if (!form.numbers && !ever_set.empty() && bits.size() != ever_set.size()) {
      fail("the key {} is not of {} bits", excerpt(key), ever_set.size());
    }
    ever_set.resize(std::max(ever_set.size(), bits.size()), '0');
    std::transform(bits.begin(), bits.end(), ever_set.begin(), ever_set.begin(), std::bit_or());
  });
  if (circuits.empty() ||
      std::any_of(circuits.begin(), circuits.end(), std::mem_fn(&KeyedCounts::empty))) {
    fail("there are no counts");
  }
  if (form.numbers && !form.registers.empty()) {
    fail("the keys mix numbers and registers");
  }
  Notes notes;
  const std::vector<std::size_t> places = bit_places(ever_set, form, options, notes);
  const std::size_t outcomes = std::size_t{1} << places.size();
  if (circuits.size() > kMostWeights / outcomes) {
    fail("the counts of {} on {} qubits are too many to hold", count_of(circuits.size(), "circuit"),
         places.size());
  }
  const auto weights = std::make_shared<std::vector<double>>(circuits.size() * outcomes);
  for_each_key(circuits, [&](std::size_t circuit, const std::string& key, double weight) {
    const std::string bits = bits_from_last(key, form);
    std::size_t outcome = 0;
    for (const std::size_t place : places) {
      outcome = 2 * outcome + (place < bits.size() && bits[place] == '1' ? 1 : 0);
    }
    (*weights)[circuit * outcomes + outcome] += weight;
  });
  Array table = borrow_array(*weights, {circuits.size(), outcomes});
  table.storage = weights;
  MeasuredCounts counts = counts_from_array(table);
  counts.notes.insert(counts.notes.begin(), notes.begin(), notes.end());
  // Only Qiskit writes registers and hexadecimal keys.
  counts.order_known = options.key_order || !options.layout.empty() || !form.registers.empty() ||
                       circuits[0][0].first.starts_with("0x");
  return counts;
}

std::string qiskit_key(std::size_t index, int qubits) {
  std::string key;
  for (; qubits > 0; --qubits, index /= 2) {
    key += index % 2 == 1 ? '1' : '0';
  }
  return key;
}

}  // namespace qixel
