// The parsers behind DataReader.
#pragma once

#include <qixel/formats.hpp>

#include "base/text.hpp"

namespace qixel::formats {

using qixel::asks_for_encoding;
using qixel::overridden;

/// Bytes in an array of this shape. Throws if that is over the limit, however large the extents.
std::size_t byte_count(Dtype dtype, const Shape& shape);
/// Zeroed, with storage of its own.
Array allocate_array(Dtype dtype, Shape shape);
std::span<std::uint8_t> writable_bytes(const Array& allocated) noexcept;
/// Swaps the byte order of every element.
Array byte_swapped(const Array& array);
/// Throws unless a file has just the bytes that its header promises.
void check_payload(Dtype dtype, const Shape& shape, std::uint64_t available);

/// The element type of an .npy file, from its start.
Dtype npy_dtype(ByteView head);

/// Classes come out in natural order.
Labels labels_from_texts(std::span<const std::string> texts);
/// From numbers, text or one-hot rows.
Labels labels_from_array(const Array& array);
/// Whether all classes are like "7". Such labels are stored as numbers, as Python users expect.
bool has_numeric_classes(const Labels& labels);
/// The members `labels` and `classes` of a stored file, which has both or neither.
void put_labels(Members& members, const Labels& labels);
Labels get_labels(const Members& members);

/// Pictures or states, before their shape is understood.
struct LabelledArray {
  Array array;
  Labels labels;
};

inline constexpr std::size_t kCifarRecord = 1 + 3 * 32 * 32;
LabelledArray read_cifar(ByteView bytes);
LabelledArray read_pixel_csv(std::string_view text, Notes& notes);
Labels read_label_csv(std::string_view text);
/// Finds the data and its labels under their usual names.
LabelledArray find_npz_data(const Members& members, bool test_split, Notes& notes);

/// The side of a square of this area, or 0 if there is none.
std::size_t square_side(std::size_t area) noexcept;

/// An array of any shape and element type, seen as 8-bit pictures.
class PictureArray {
 public:
  /// The number of labels, or the channels that the user asked for, settle some ambiguous shapes.
  PictureArray(Array array, std::size_t label_count, std::optional<int> channels, Notes& notes);

  struct Axes {
    std::size_t count = 1;
    std::size_t height = 0;
    std::size_t width = 0;
    std::size_t channels = 1;
    bool planar = false;
  };

  const Axes& axes() const noexcept { return axes_; }
  /// Valid until the next call.
  ImageView picture(std::size_t index);

 private:
  Array array_;
  Axes axes_;
  double scale_;
  std::vector<double> row_;
  Bytes pixels_;
};

struct StateAxes {
  std::size_t count = 1;
  int patches = 1;
  int qubits = 0;
};

/// How an array holds states, or nothing unless its rows are unit vectors of power-of-two length.
std::optional<StateAxes> state_axes(const Array& array);
/// These items of such an array, normalised. Throws on complex amplitudes.
Vectors read_states(const Array& array, const StateAxes& axes, std::span<const std::size_t> items);
/// An encoding is inferred from the first so many states.
inline constexpr std::size_t kSampleItems = 64;
/// The encoding that the options ask for, or else that the states seem to have.
std::optional<Encoding> likely_encoding(const Vectors& states, int patches,
                                        const ReadOptions& options, Notes& notes);
/// Fills in what the options leave open about states of this size. Throws if they cannot fit.
Encoding encoding_for(int qubits, int patches, int likely_channels, const ReadOptions& options);
/// Such as "32x32 grey pictures in hierarchical order".
std::string encoding_text(const Encoding& encoding);

/// Given the count and labels of a file's items, says which of them to read.
using Select = std::function<std::vector<std::size_t>(std::size_t count, const Labels& labels)>;

/// The selected items of a PennyLane data set, without labels.
DataSet read_pennylane(const Hdf5Source& source, const ReadOptions& options, const Select& select,
                       Notes& notes);

}  // namespace qixel::formats
