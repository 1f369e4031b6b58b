#include "inputs.hpp"

#include <fstream>
#include <iterator>

namespace qixel::bench {

Bytes file_bytes(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    fail("cannot read " + path + "; bench/prepare makes the inputs");
  }
  return {std::istreambuf_iterator<char>(file), {}};
}

DataSet read_pictures(const std::string& folder, const ReadOptions& options) {
  const std::vector<Input> inputs{{folder + "/images.npy"},
                                  {folder + "/labels.npy", InputRole::labels}};
  DataReader reader(inputs, options);
  while (const auto index = reader.next()) {
    reader.add_bytes(file_bytes(inputs[*index].path));
  }
  return reader.finish().data;
}

DataSet digits(const ReadOptions& options) {
  return read_pictures(QIXEL_BENCH_INPUTS "/digits", options);
}

CircuitSet circuits(int qubits) {
  const std::string folder = QIXEL_BENCH_INPUTS "/circuits-" + std::to_string(qubits) + "/";
  Members members = stored_members(FileKind::circuit_set);
  for (const char* name :
       {"qubits", "gates", "first_gate", "chains", "layout_of", "angles", "fidelities", "psnrs"}) {
    const Bytes bytes = file_bytes(folder + name + ".npy");
    const Array array = read_npy(bytes);
    members[name] = copy_array(array.dtype, array.shape, array.bytes);
  }
  auto set = std::get<CircuitSet>(circuit_set_from_members(std::move(members)).items);
  if (set.layouts.size() != 1) {
    fail("the circuits in " + folder + " do not share a layout");
  }
  return set;
}

}  // namespace qixel::bench
