// Any mix of files as one data set.
#pragma once

#include <qixel/formats/file_kind.hpp>
#include <qixel/formats/hdf5.hpp>
#include <qixel/formats/read_options.hpp>
#include <qixel/image.hpp>

namespace qixel {

/// The array in an IDX file, as it stands. The result may borrow `bytes`.
Array read_idx(ByteView bytes);

/// Which part of the input was read, where it has a training and a test split.
enum class DataSplit : std::uint8_t { whole, training, test };

template <>
struct Names<DataSplit> {
  static constexpr const char* what = "split";
  static constexpr std::array values{"whole", "training", "test"};
};

struct ReadResult {
  DataSet data;
  std::size_t skipped = 0;  ///< Files in folders that are not data.
  Notes notes;              ///< Other things that the user should be told.
  /// What the input was taken for, in one line: count, kind, size, values, classes and split.
  std::string summary{};
  DataSplit split = DataSplit::whole;
  MatchCounts matches{};  ///< Of pictures to `ReadOptions::figure_style`.
};

/// An ImageView with 16 bits a sample, of which a camera or scanner may use only the lower ones.
struct DeepImageView {
  int width = 0;
  int height = 0;
  int channels = 1;
  std::span<const std::uint16_t> pixels;
};

/// By default, white is the top of the 8, 10, 12, 14 or 16 bits that the picture uses.
Image to_8_bits(const DeepImageView& image, std::optional<double> white = {});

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
  /// A 16-bit PNG, as it is stored but upright.
  void add_deep_image(const DeepImageView& image);
  /// An .npz file.
  void add_members(Members members);
  /// One of PennyLane's low-depth data sets. Reads only the items that are asked for.
  void add_hdf5(const Hdf5Source& source);
  /// Anything else: IDX, npy, CSV, a CIFAR-10 batch or labels. Other kinds get a message.
  void add_bytes(ByteView bytes);
  /// A file that could not be unpacked or decoded. Throws `cause`, unless it is one of several
  /// pictures and the options say to skip those.
  void add_damaged(std::string_view cause);

  ReadResult finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A file of labels alone: IDX, npy, or text with one a line.
Labels parse_labels(ByteView bytes, const ReadOptions& options, Notes& notes);

}  // namespace qixel
