#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <numeric>

#include <qixel/files.hpp>

#include "support/reading.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace fs = std::filesystem;

namespace {

/// A folder that goes when the test ends.
struct Scratch {
  fs::path folder = fs::temp_directory_path() / ("qixel-files-" + std::to_string(::getpid()));

  Scratch() { fs::create_directory(folder); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { fs::remove_all(folder); }

  std::string operator/(const std::string& name) const { return (folder / name).string(); }
  long entries() const { return std::distance(fs::directory_iterator(folder), {}); }

  std::string put(const std::string& name, const Bytes& bytes) const {
    std::ofstream(folder / name, std::ios::binary) << text_of(bytes);
    return *this / name;
  }
};

ReadResult read_path(const std::string& path, const ReadOptions& options = {}) {
  return read_data({&path, 1}, options);
}

}  // namespace

TEST_CASE("an output appears whole or not at all") {
  const Scratch scratch;
  const std::string path = scratch.put("out", text_bytes("old"));
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
  OutputFile(path).write("abandoned");
  CHECK(read_file(path) == text_bytes("old"));
  OutputFile file(path);
  file.write("new");
  CHECK(read_file(path) == text_bytes("old"));
  file.commit();
  CHECK(read_file(path) == text_bytes("new"));
  CHECK(fs::status(path).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  CHECK(scratch.entries() == 1);
}

TEST_CASE("an output never replaces an input, under any name") {
  const Scratch scratch;
  const Texts inputs{scratch.put("in", {1})};
  fs::create_symlink(inputs[0], scratch / "link");
  CHECK_FAILS(OutputFile(scratch / "./in", inputs), "also an input");
  CHECK_FAILS(OutputFile(scratch / "link", inputs), "also an input");
  CHECK_FAILS(OutputFile(scratch / "in", Texts{scratch.folder}), "inside the input folder");
  const Texts images{scratch.put("a-images-idx3-ubyte", {1})};
  CHECK_FAILS(OutputFile(scratch.put("a-labels-idx1-ubyte", {1}), images), "also an input");
  CHECK_FAILS(OutputFile(scratch.put("a.png", {1}), Texts{scratch.folder}), "inside the input");
  CHECK_NOTHROW(OutputFile(scratch.put("set.npz", {1}), Texts{scratch.folder}));
  CHECK_FAILS(OutputFile(scratch / "missing/out"), "cannot write");
  CHECK_FAILS(OutputFile(scratch.folder), "not a regular file");
}

TEST_CASE("circuit sets survive .npz, and damage is noticed") {
  const Scratch scratch;
  const std::string path = scratch / "set.npz";
  const DataSet set = sample_set();
  for (const bool compress : {true, false}) {
    OutputFile file(path);
    write_npz(file, to_members(set), compress);
    CHECK(file_kind(path) == FileKind::circuit_set);
    check_same_circuits(read_path(path).data, set);
    CHECK(scratch.entries() == 1);
  }
  Bytes bytes = read_file(path);
  bytes[text_of(bytes).find('\n', text_of(bytes).find("'shape'")) + 1] ^= 1;
  CHECK_FAILS(read_npz(scratch.put("flipped", bytes)), "flipped: angles.npy: the zip entry is");
  bytes.resize(bytes.size() / 2);
  CHECK_FAILS(read_npz(scratch.put("cut", bytes)), "truncated");
}

TEST_CASE("the circuit set from format version 1 still opens") {
  const DataSet stored = read_path(QIXEL_FIXTURES "/circuit_set_v1.npz").data;
  check_same_circuits(stored, sample_set());
  CHECK(stored.names == sample_set().names);
}

TEST_CASE("PNG files are written, and read from class folders") {
  const Scratch scratch;
  for (const int channels : {1, 2, 3, 4}) {
    const Bytes pixels = random_bytes(15 * channels);
    const std::string folder = scratch / std::to_string(channels);
    fs::create_directory(folder);
    OutputFile file(folder + "/a.PNG");
    write_png(file, {5, 3, channels, pixels});
    CHECK(read_image(file.path()).pixels == pixels);
  }
  fs::create_directory_symlink(scratch.folder, scratch / "1/loop");
  scratch.put("notes.txt", {1});
  const ReadResult result = read_path(scratch / ".");
  CHECK(labels_of(result.data) == Texts{"1", "2", "3", "4"});
  CHECK(result.skipped == 1);
  Bytes cut = read_file(scratch / "3/a.PNG");
  cut.resize(cut.size() - 30);
  scratch.put("3/cut.png", cut);
  CHECK_FAILS(read_path(scratch.folder), "3/cut.png: the PNG file is damaged: it is truncated");
  CHECK_FAILS(read_path(scratch / "absent"), "absent: cannot open");
}

TEST_CASE("counts are read from JSON") {
  const Scratch scratch;
  const auto read = [&](const std::string& text) {
    return read_counts(scratch.put("counts.json", text_bytes(text))).weights();
  };
  CHECK(read(R"({"01": 3, "11": 1})") == std::vector<double>{0, 0, 3, 1});
  CHECK_FAILS(read("{'01': 3}"), "counts.json: not valid JSON");
}

#ifdef QIXEL_HAS_HDF5
TEST_CASE("circuit sets survive HDF5 if they share a layout") {
  const Scratch scratch;
  OutputFile file(scratch / "set.h5");
  CHECK_FAILS(write_hdf5(file, sample_set()), "one layout");
  const DataSet set = subset(sample_set(), std::vector<std::size_t>{0, 2});
  write_hdf5(file, set, 4);
  check_same_circuits(read_path(file.path()).data, set);
  ReadOptions options;
  options.depth = 8;
  CHECK_FAILS(read_path(file.path(), options), "circuit_layout_d8 and params_d8");
}

TEST_CASE("PennyLane's circuits reach their published fidelities", "[data]") {
  const auto path = test_data("pennylane/low-depth-mnist-sample.h5");
  if (!path) {
    return;
  }
  ReadOptions options;
  options.classes = {"0", "1"};
  options.depth = 0;
  const DataSet exact = read_path(*path, options).data;
  for (const int depth : {4, 8}) {
    options.depth = depth;
    const DataSet data = read_path(*path, options).data;
    const auto& set = std::get<CircuitSet>(data.items);
    REQUIRE(labels_of(data) == Texts{"1", "0", "1", "0", "0", "1"});
    CHECK(cnot_count(set.layout(0)) == 20 * depth);
    CHECK(data.encoding == Encoding{});
    std::vector<double> state(2048);
    for (std::size_t i = 0; i < set.size(); ++i) {
      StateReader<double>(data).read(i, state);
      const double overlap = std::inner_product(
          state.begin(), state.end(), &std::get<Vectors>(exact.items).amplitudes[2048 * i], 0.0);
      CHECK(std::abs(overlap * overlap - set.fidelities[i]) < 1e-5);
    }
  }
  CHECK_FAILS(read_path(*test_data("pennylane/plus-minus.h5")), "expected a PennyLane low-depth");
}
#endif

TEST_CASE("gzipped MNIST is read with the labels beside it", "[data]") {
  const auto path = test_data("mnist/t10k-images-idx3-ubyte.gz");
  if (!path) {
    return;
  }
  CHECK(file_kind(*path) == FileKind::idx);
  const Texts labels = labels_of(read_path(*path).data);
  REQUIRE(labels.size() == 10000);
  CHECK(Texts(labels.begin(), labels.begin() + 4) == Texts{"7", "2", "1", "0"});
}
