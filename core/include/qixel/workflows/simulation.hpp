// The states of a set's items or of a program, or counts of their outcomes.
#pragma once

#include <qixel/device.hpp>
#include <qixel/results.hpp>

namespace qixel {

struct ShotOptions {
  std::optional<std::uint32_t> shots{};
  std::optional<std::uint64_t> seed{};
};

template <>
struct Fields<ShotOptions> {
  using T = ShotOptions;
  static constexpr const char* name = "ShotOptions";
  static constexpr std::tuple rows{
      Field{"shots", &T::shots, "Measure each state so many times, and give the counts", {1}},
      Field{"seed", &T::seed, "The same seed gives the same counts (default 0)"}};
};

/// Where counts are asked for without a number of shots.
inline constexpr std::uint32_t kDefaultShots = 1024;

/// `npz` and `json` also hold the encoding, norms and labels. `raw` is `npy` without its header.
enum class ResultFile : std::uint8_t { npy, npz, json, raw };

struct SimulateOptions {
  ResultFile file = ResultFile::npy;
  ShotOptions measure{};
  bool float32 = false;
  std::optional<Device> device{};
};

template <>
struct Fields<SimulateOptions> {
  static constexpr const char* name = "SimulateOptions";
  static constexpr std::tuple rows{
      Field{"float32", &SimulateOptions::float32,
            "Write single precision, half the size (default float64)"},
      Field{"device", &SimulateOptions::device, "Measure under this device's simulated noise"}};
};

/// Sets `file` from an ending such as ".npz". Throws if that file cannot hold the result.
void choose_result_file(SimulateOptions& options, std::string_view extension);

/// For decoding what comes back from so many shots, by default 10,000. Nothing unless the options
/// give shots or a device.
std::optional<SimulateOptions> measuring_first(SimulateOptions options);

struct Simulated {
  std::size_t count = 0;
  int qubits = 0;
  Shape shape;  ///< (count, 2^qubits), or (count, patches, 2^qubits) with more than one patch.
  Dtype dtype;
  std::optional<std::uint32_t> shots;
  std::vector<int> initial_layout;  ///< On a device: the qubits of the first circuit.
  Notes notes;
};

template <>
struct Fields<Simulated> {
  using T = Simulated;
  static constexpr const char* name = "Simulated";
  static constexpr std::tuple rows{Field{"count", &T::count}, Field{"qubits", &T::qubits},
                                   Field{"shape", &T::shape}, Field{"shots", &T::shots},
                                   Field{"initial_layout", &T::initial_layout}};
};

/// These throw unless the set holds pictures or vectors; circuits.
void check_encodable(const DataSet& data);
void check_has_circuits(const DataSet& data);

using ByteSink = std::function<void(ByteView)>;

/// Hands the file to `sink` a few megabytes at a time, except an .npz, which `members` gives at the
/// end. JSON is one `counts_json`, or a list of them.
class Simulation {
 public:
  /// Throws, naming the item, if one has no state.
  Simulation(DataSet data, const SimulateOptions& options, ByteSink sink);
  /// Its `measured_state`, or the counts of its bits.
  Simulation(Program program, const SimulateOptions& options, ByteSink sink);
  Simulation(Simulation&&) noexcept;
  ~Simulation();

  bool step(const ParallelFor& parallel_for = serial_for);
  SetProgress progress() const noexcept;
  const Simulated& result() const noexcept;
  /// It borrows from this object.
  Members members() const;
  /// The counts in that .npz.
  MeasuredCounts counts() const;

 private:
  struct Run;
  std::unique_ptr<Run> run_;
};

}  // namespace qixel
