// Writes NAME.npz and NAME-circuits.npz for assets/. Run it through scripts/make-assets.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numbers>

#include <qixel/files.hpp>
#include <qixel/native/thread_pool.hpp>
#include <qixel/workflows/compiling.hpp>

#include "parser.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

constexpr std::size_t kClasses = 10;
constexpr double kTurn = 2 * std::numbers::pi;
/// Coarser than 16 bits allow, so that the file deflates. It costs about 3e-5 of fidelity.
constexpr double kAngleStep = kTurn / 2048;

/// The first pictures of each class, unresized and in their order.
Members select(const std::string& images_path, const std::string& labels_path,
               std::array<int, kClasses> wanted) {
  const Bytes image_bytes = read_file(images_path);
  const Bytes label_bytes = read_file(labels_path);
  const Array images = read_idx(image_bytes);
  const Array labels = read_idx(label_bytes);
  const std::size_t area = images.size() / labels.size();
  Bytes kept_pixels;
  Bytes kept_labels;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (wanted.at(labels.bytes[i])-- > 0) {
      const ByteView pixels = images.bytes.subspan(i * area, area);
      kept_pixels.insert(kept_pixels.end(), pixels.begin(), pixels.end());
      kept_labels.push_back(labels.bytes[i]);
    }
  }
  return {
      {"images", copy_array(kept_pixels, {kept_labels.size(), images.shape[1], images.shape[2]})},
      {"labels", copy_array(kept_labels)}};
}

/// Taking a turn off an RY only flips the state's sign, which the first angle then puts right.
void round_angles(std::span<double> angles) {
  double turns = 0;
  for (double& angle : angles) {
    const double wrapped = std::remainder(angle, kTurn);
    turns += std::round((angle - wrapped) / kTurn);
    angle = std::round(wrapped / kAngleStep) * kAngleStep;
  }
  angles.front() += turns * kTurn;
  std::transform(angles.begin(), angles.end(), angles.begin(), rounded_angle);
}

std::vector<float> decoded(const DataSet& data, std::size_t item) {
  const Encoding encoding = data.encoding.value_or(Encoding{});
  std::vector<float> state(state_size(data));
  std::vector<float> pixels(picture_size(encoding));
  StateReader<float>(data).read(item, state);
  decode(encoding, state, pixels);
  return pixels;
}

/// Afterwards the figures are those of the rounded angles.
void round_circuits(DataSet& circuits, const DataSet& pictures) {
  auto& set = std::get<CircuitSet>(circuits.items);
  for (std::size_t i = 0; i < set.size(); ++i) {
    round_angles(std::span(set.angles).subspan(set.first_angle[i], set.angles_of(i).size()));
    set.psnrs[i] = psnr(decoded(circuits, i), decoded(pictures, i));
  }
  set.fidelities = fidelities_between(circuits, pictures);
}

void run(Parser& parser) {
  std::string images;
  std::string labels;
  std::string name;
  int zeros_and_ones = 0;
  int others = 0;
  CompileSetOptions options;
  parser.text({"IMAGES", "", "An IDX file", true}, images);
  parser.text({"LABELS", "", "An IDX file", true}, labels);
  parser.text({"NAME", "", "The outputs' path, without .npz", true}, name);
  parser.integer({"FIRST", "", "Pictures of class 0, and of class 1", true}, zeros_and_ones, 1);
  parser.integer({"REST", "", "Pictures of each other class", true}, others, 1);
  parser.choice("--effort", "Of the compiler", options.effort);
  parser.parse();

  std::array<int, kClasses> wanted{zeros_and_ones, zeros_and_ones};
  std::fill(wanted.begin() + 2, wanted.end(), others);
  OutputFile picture_file(name + ".npz");
  write_npz(picture_file, select(images, labels, wanted), /*compress=*/true);

  const DataSet pictures = read_data(std::array{picture_file.path()}).data;
  ThreadPool pool(available_cores());
  DataSet circuits = compile_set(plan_compile(pictures, options), pool.parallel_for()).data;
  round_circuits(circuits, pictures);
  OutputFile circuit_file(name + "-circuits.npz");
  write_npz(circuit_file, to_members(circuits, AngleStorage::int16), /*compress=*/true);
  std::printf("%s: mean fidelity %.5f\n", circuit_file.path().c_str(),
              summarize(circuits).mean_fidelity);
}

}  // namespace

}  // namespace qixel::cli

int main(int argc, char** argv) {
  try {
    qixel::cli::Parser parser("make_assets", "Build one bundled data set",
                              "  scripts/make-assets\n", {argv + 1, argv + argc});
    qixel::cli::run(parser);
    return 0;
  } catch (const std::exception& error) {
    qixel::cli::note(error.what());
  } catch (...) {  // Help or Ctrl-C, which need no message.
  }
  return 1;
}
