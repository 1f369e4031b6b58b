// A libFuzzer target per parser, chosen by QIXEL_FUZZ_TARGET. Any input may get an Error; what is
// accepted must be valid and, where there is a writer, must survive being written and read again.
#include <fuzzer/FuzzedDataProvider.h>

#include <algorithm>
#include <cstdlib>

#include <qixel/device_file.hpp>
#include <qixel/formats.hpp>
#include <qixel/qasm.hpp>

#include "formats/array/storage.hpp"

namespace {

using namespace qixel;

/// Turns an Error, which would pass for a refusal, into a crash.
template <class Claim>
void must_hold(const Claim& claim) noexcept {  // NOLINT(bugprone-exception-escape)
  if (!claim()) {
    std::abort();
  }
}

void use(const DataSet& data) {
  must_hold([&] {
    check(data);
    if (item_count(data) > 0 && state_size(data) <= 4096) {
      std::vector<float> state(state_size(data));
      StateReader<float>(data).read(item_count(data) - 1, state);
    }
    return true;
  });
}

template <class Add>
void read_one(const ReadOptions& options, const Add& add) {
  DataReader reader({{"input"}}, options);
  reader.next();
  add(reader);
  use(reader.finish().data);
}

void data_of_kind(FileKind kind, ByteView bytes) {
  if (sniff(bytes) == kind) {
    ReadOptions options;
    options.limit = 3;
    read_one(options, [&](DataReader& reader) { reader.add_bytes(bytes); });
  }
}

void npy(ByteView bytes) {
  const Array array = read_npy(bytes);
  must_hold([&] {
    const Bytes written = write_npy(array);
    const Array again = read_npy(written);
    return again.dtype == array.dtype && again.shape == array.shape &&
           text_of(again.bytes) == text_of(array.bytes);
  });
  data_of_kind(FileKind::npy, bytes);
}

void labels(ByteView bytes) {
  DataReader reader({{"labels", InputRole::labels}, {"images"}}, {});
  reader.next();
  reader.add_bytes(bytes);
  reader.next();
  reader.add_bytes(write_npy(borrow_array(Bytes(3), {3, 1, 1, 1})));
  use(reader.finish().data);
}

/// Damages the members of a valid set, since random bytes would never get past the first check.
void circuit_set(ByteView bytes) {
  FuzzedDataProvider input(bytes.data(), bytes.size());
  CircuitSet set;
  set.add({{3, {0, 1, 2}, {{GateKind::ry, 0}, {GateKind::cnot, 0, 2}}}, {0.5}}, 1, 20);
  set.add({{3, {1, 0, 2}, {{GateKind::ry, 1}, {GateKind::ry, 2}}}, {1, 2}}, 0.5, 10);
  const DataSet valid{set, Encoding{2}, {{"a", "b"}, {1, 0}}, {"x", "y"}};
  Members members = to_members(valid);
  while (input.remaining_bytes() > 0 && !members.empty()) {
    const auto victim =
        std::next(members.begin(), input.ConsumeIntegral<std::uint8_t>() % members.size());
    Array& array = victim->second;
    if (input.ConsumeIntegral<std::uint8_t>() == 1) {
      members.erase(victim);
      continue;
    }
    if (input.ConsumeBool()) {
      array.dtype = input.PickValueInArray<Dtype>({{'b', 1},
                                                   {'u', 1},
                                                   {'i', 2},
                                                   {'i', 8},
                                                   {'f', 2},
                                                   {'f', 8},
                                                   {'c', 8},
                                                   {'U', 8},
                                                   {'S', 3}});
    }
    if (input.ConsumeBool()) {
      array.shape.resize(input.ConsumeIntegralInRange(0, 2));
      std::generate(array.shape.begin(), array.shape.end(),
                    [&] { return input.ConsumeIntegralInRange(0, 6); });
    }
    array = formats::allocate_array(array.dtype, array.shape);
    if (array.size() > 0) {
      input.ConsumeData(formats::writable_bytes(array).data(), array.bytes.size());
    }
  }
  read_one({}, [&](DataReader& reader) { reader.add_members(members); });
}

void pennylane(ByteView bytes) {
  FuzzedDataProvider input(bytes.data(), bytes.size());
  const auto few = [&] { return input.ConsumeIntegralInRange<std::size_t>(0, 4); };
  Hdf5Source source;
  for (const char* name : {"labels", "exact_state", "params_d4", "circuit_layout_d4", "channels",
                           "fidelities_d4", "params_d8", "qubit_mapping", "pixel_order"}) {
    source.attributes.emplace_back(input.ConsumeBool() ? "other" : name);
  }
  source.length = [&](const std::string& /*path*/) { return few(); };
  source.is_group = [&](const std::string& /*path*/) { return few() != 4; };
  source.numbers = [&](const std::string& /*path*/) {
    std::vector<double> values((few() + 1) % 5);
    std::generate(values.begin(), values.end(), [&] {
      return input.PickValueInArray<double>({0, 1, 2, 3, 0.5, -1, 25, 300, 1e300, NAN, INFINITY});
    });
    return values;
  };
  source.text = [&](const std::string& /*path*/) {
    return input.PickValueInArray<std::optional<std::string>>({"RY", "CNOT", "rows", "\xFF", {}});
  };
  read_one({}, [&](DataReader& reader) { reader.add_hdf5(source); });
}

void counts(ByteView bytes) {
  // Valid keys of 17 to 26 bits are only slow, so the width is always given.
  CountsOptions options{.qubits = 1 + static_cast<int>(bytes.size() % 7)};
  if (bytes.size() % 5 == 0) {
    options.layout = {2, 0, 70};
  }
  const MeasuredCounts read = parse_counts(bytes, options);
  must_hold(
      [&] { return read.weights().size() == std::size_t{1} * read.patches() << read.qubits; });
}

void folder(ByteView bytes) {
  FuzzedDataProvider input(bytes.data(), bytes.size());
  ReadOptions options;
  options.side = 2;
  options.test_split = input.ConsumeBool();
  options.limit = input.ConsumeIntegralInRange(0, 9);
  options.classes.assign(input.ConsumeIntegralInRange(0, 2), "a");
  std::vector<Input> inputs;
  while (input.remaining_bytes() > 0) {
    inputs.push_back({input.ConsumeRandomLengthString(60),
                      input.ConsumeBool() ? InputRole::named : InputRole::found});
  }
  DataReader reader(inputs, options);
  while (const auto index = reader.next()) {
    must_hold([&] { return *index < inputs.size(); });
    reader.add_image({1, 1, 3, Bytes{1, 1, static_cast<std::uint8_t>(*index)}});
  }
  use(reader.finish().data);
}

void qasm(ByteView bytes) {
  const Program program = read_qasm(text_of(bytes));
  must_hold([&] { return read_qasm(write_qasm(program)).qubits == program.qubits; });
}

void device(ByteView bytes) {
  const Device read = read_device(text_of(bytes));
  must_hold([&] {
    check(read);
    return true;
  });
}

const std::map<std::string_view, void (*)(ByteView)>& targets() {
  static const std::map<std::string_view, void (*)(ByteView)> all{
      {"npy", npy},
      {"idx", [](ByteView bytes) { data_of_kind(FileKind::idx, bytes); }},
      {"cifar", [](ByteView bytes) { data_of_kind(FileKind::cifar, bytes); }},
      {"csv", [](ByteView bytes) { data_of_kind(FileKind::csv, bytes); }},
      {"labels", labels},
      {"circuit_set", circuit_set},
      {"pennylane", pennylane},
      {"counts", counts},
      {"device", device},
      {"folder", folder},
      {"qasm", qasm}};
  return all;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("QIXEL_FUZZ_TARGET");
  static const auto target = targets().at(name != nullptr ? name : "");
  try {
    target({data, size});
  } catch (const qixel::Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a good result.
  }
  return 0;
}
