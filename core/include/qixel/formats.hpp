// Bytes to data sets and back. Every decision about a file is made here; the caller only opens
// containers (folders, gzip, zip, PNG, JPEG, HDF5). docs/formats.md describes the formats.
#pragma once

#include <qixel/array.hpp>
#include <qixel/data_set.hpp>
#include <qixel/image.hpp>

namespace qixel {

// ---- Limits ----

inline constexpr std::uint64_t kMaxFileBytes = 4'000'000'000;  ///< Of one file, unpacked.
inline constexpr std::uint64_t kMaxPixels = 128'000'000;       ///< Of one picture.
inline constexpr std::size_t kMaxItems = 5'000'000;

/// Throws if `packed` bytes that unpack to `unpacked` are over the limit or look like a bomb.
/// Call it before unzipping, and now and then with the totals so far while gunzipping.
void check_unpacked_size(std::uint64_t packed, std::uint64_t unpacked);
/// Throws on an empty or oversized picture. Call it before decoding.
void check_image_size(std::uint64_t width, std::uint64_t height);

// ---- Kinds of file ----

enum class FileKind : std::uint8_t {
  unknown,
  gzip,
  zip,
  png,
  jpeg,
  hdf5,
  npy,
  idx,
  cifar,
  csv,
  qasm,
  json,
  circuit_set,
  model,
  npz,
  folder  // `sniff` cannot see these; `file_kind` in files.hpp can.
};

template <>
struct Names<FileKind> {
  static constexpr const char* what = "kind of file";
  static constexpr std::array values{"unknown",     "gzip",  "zip",   "png",   "jpeg", "hdf5",
                                     "npy",         "idx",   "cifar", "csv",   "qasm", "json",
                                     "circuit set", "model", "npz",   "folder"};
};

inline constexpr std::size_t kSniffBytes = 16384;

/// Tells a file's kind from its first `kSniffBytes`, or all of it. Names play no part.
FileKind sniff(ByteView head) noexcept;
/// Whether a zip with these entries is an .npz file, not a folder.
bool is_npz(std::span<const std::string> entries) noexcept;

// ---- Stored files ----

inline constexpr int kFormatVersion = 1;

/// Members that start a stored file: `format` ("circuit set" or "model") and `format_version`.
Members stored_members(FileKind kind);
/// `circuit_set` or `model` for a stored file, else `npz`. Needs only the member `format`.
FileKind stored_kind(const Members& members);
/// Throws unless this is a stored file of that kind, in a version that this release reads.
void check_stored(const Members& members, FileKind kind);

/// The members `side`, `channels`, `order` and `patches`.
void put_encoding(Members& members, const Encoding& encoding);
/// Validated. Absent if there is no member `side`.
std::optional<Encoding> get_encoding(const Members& members);

enum class AngleStorage : std::uint8_t { float64, int16 };

/// The angle that int16 storage gives back: a multiple of 4 pi / 65536 in [-2 pi, 2 pi).
double rounded_angle(double angle) noexcept;

/// A circuit set, or pictures as `images` and `labels`. The result borrows from `data`, so large
/// sets are not copied. With int16, first apply `rounded_angle` and recompute the fidelities.
Members to_members(const DataSet& data, AngleStorage angles = AngleStorage::float64);
/// Validates everything and ignores members that it does not know. Pass an rvalue to have the
/// angles moved, not copied.
DataSet circuit_set_from_members(Members members);

// ---- Reading data ----

/// The array in an IDX file, as it stands. The result may borrow `bytes`.
Array read_idx(ByteView bytes);

struct ReadOptions {
  std::vector<std::string> classes;  ///< Keep only these; empty keeps all.
  std::optional<std::size_t> limit;  ///< The first so many; from class folders, an even share each.
  std::optional<int> side;           ///< By default 32, or what states and stored files imply.
  std::optional<int> channels;       ///< 1 or 3. By default 3 if any picture has colour.
  std::optional<PixelOrder> order;
  std::optional<int> patches;
  std::optional<int> depth;  ///< In an HDF5 file: by default the shallowest; 0 for exact states.
  /// Prepare pictures as this, whatever the fields above say, and refuse states that differ.
  std::optional<Encoding> encoding;
  /// Where a file or folder holds a training and a test split, take the second, not the first.
  bool test_split = false;
};

struct ReadResult {
  DataSet data;
  std::size_t skipped = 0;         ///< Files in folders that are not data.
  std::vector<std::string> notes;  ///< Other things that the user should be told, a line each.
};

/// An open HDF5 file. Paths look like "params_d4/17".
struct Hdf5Source {
  /// The names in the root group.
  std::vector<std::string> attributes;
  /// The number of members of a group.
  std::function<std::size_t(const std::string& path)> length;
  std::function<bool(const std::string& path)> is_group;
  /// All elements of a numeric data set.
  std::function<std::vector<double>(const std::string& path)> numbers;
  /// A scalar data set as text, or nothing if it is numeric.
  std::function<std::optional<std::string>(const std::string& path)> text;
};

enum class InputRole : std::uint8_t {
  named,   ///< The user chose this very file.
  found,   ///< It lies in a folder or zip that the user chose.
  labels,  ///< It holds the labels of all the other inputs: IDX, npy, or text with one a line.
};

struct Input {
  std::string path;  ///< With '/' between folders; a zip counts as a folder.
  InputRole role = InputRole::named;
};

/// Where the labels of this file usually are, such as "train-labels-idx1-ubyte.gz" for
/// "train-images-idx3-ubyte.gz". DataReader pairs such inputs, so list the first that exists.
std::vector<std::string> usual_label_paths(std::string_view path);

/// Turns any mix of files into one data set. It asks for the files that it needs, in its own order:
///
///     DataReader reader(inputs, options);
///     while (const auto index = reader.next()) {
///       // Gunzip inputs[*index] if need be, `sniff` it and call one of the `add` functions.
///     }
///     ReadResult result = reader.finish();
///
/// Errors from `add` do not name the file: the caller does that.
class DataReader {
 public:
  DataReader(std::vector<Input> inputs, ReadOptions options);
  DataReader(DataReader&&) noexcept;
  ~DataReader();

  std::optional<std::size_t> next();

  /// A decoded, upright PNG or JPEG.
  void add_image(const ImageView& image);
  /// An .npz file.
  void add_members(Members members);
  /// One of PennyLane's low-depth data sets. Reads only the items that are asked for.
  void add_hdf5(const Hdf5Source& source);
  /// Anything else: IDX, npy, CSV, a CIFAR-10 batch or labels. Other kinds get a message.
  void add_bytes(ByteView bytes);

  ReadResult finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// ---- PennyLane's form ----

/// A group or data set to create in an HDF5 file. The root, "/", comes first and exists already.
struct Hdf5Object {
  std::string path;
  /// Nothing for a group. Text is UTF-8 of variable length.
  std::variant<std::monostate, std::int64_t, double, std::string, std::span<const double>> value;
  std::vector<std::pair<std::string, std::variant<std::int64_t, std::string>>> attributes;
};

using Hdf5Sink = std::function<void(const Hdf5Object&)>;

/// A circuit set as one of PennyLane's low-depth data sets. All circuits must share a layout.
/// `depth` names the attributes, as in `params_d4`; by default it follows from the CNOT count.
/// `originals`, the pictures or vectors that were compiled, are written as `exact_state`.
void write_pennylane(const Hdf5Sink& sink, const DataSet& data, std::optional<int> depth = {},
                     const DataSet* originals = nullptr);

// ---- Measurement counts ----

struct MeasuredCounts {
  int qubits = 0;
  std::vector<double> weights;  ///< Per basis state, with wire 0 as the most significant bit.
};

/// Counts or probabilities keyed as Qiskit does, with q[0] last: "0110", "01 10" or "0x6".
/// `qubits` may be 0 to take it from the keys, unless they are hexadecimal.
MeasuredCounts from_qiskit_counts(std::span<const std::pair<std::string, double>> entries,
                                  int qubits = 0);

// ---- Tables and pictures out ----

/// Users' text as a CSV field: quoted as needed, and led by ' if a spreadsheet would run it.
std::string csv_text(std::string_view text);
/// A CSV field with nine significant digits; empty for NaN.
std::string csv_number(double value);
/// Joins fields from the two functions above and ends the line.
std::string csv_row(std::span<const std::string> fields);

/// Prepared pictures in a grid with grey lines between them. With no `columns`, about square.
/// One picture gives just itself.
Image contact_sheet(std::span<const std::uint8_t> pixels, int side, int channels, int columns = 0);

}  // namespace qixel
