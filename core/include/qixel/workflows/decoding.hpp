// States, circuits and counts back to pictures or vectors, and pictures to look at.
#pragma once

#include <qixel/image.hpp>
#include <qixel/results.hpp>

namespace qixel {

struct DecodeOptions {
  std::optional<int> bond{};
  /// What the user says of the encoding, and for counts the `limit`.
  ReadOptions read{};
};

template <>
struct Fields<DecodeOptions> {
  static constexpr const char* name = "DecodeOptions";
  static constexpr std::tuple rows{Field{
      "bond", &DecodeOptions::bond, "First truncate each state to this MPS bond dimension", {1}}};
};

struct Decoded {
  std::size_t count = 0;
  std::optional<Encoding> encoding;  ///< Absent for vectors.
  Bytes pixels;
  std::vector<double> values;  ///< Of vectors: as they were before they became states.
  bool deskewed = false;
  std::optional<std::size_t> unseen_pixels;  ///< From counts, over all the pictures.
  std::optional<double> mean_fidelity;       ///< After truncation.
  Notes notes;
};

/// Throws unless these are pictures.
const Encoding& picture_encoding(const Decoded& decoded);
/// The pixels, of shape (count, side, side) or (count, side, side, 3), or the values in rows. It
/// borrows them.
Array decoded_array(const Decoded& decoded);

/// Each constructor settles the encoding, or throws.
class Decoding {
 public:
  Decoding(DataSet data, const DecodeOptions& options);
  /// `layout` is as in CountsOptions, and overrules the program's measurements.
  Decoding(Program program, const DecodeOptions& options,
           std::span<const std::uint32_t> layout = {});
  /// All the items, or the one that `index` picks.
  Decoding(MeasuredCounts counts, const DecodeOptions& options,
           std::optional<std::size_t> index = {});
  Decoding(Decoding&&) noexcept;
  ~Decoding();

  bool step(const ParallelFor& parallel_for = serial_for);
  SetProgress progress() const noexcept;
  const Decoded& result() const& noexcept;
  Decoded result() && noexcept;

 private:
  struct Run;
  std::unique_ptr<Run> run_;
};

/// Says that these are counts of this set's circuits, in order, so that decoding need not guess
/// their encoding, brightness or bit order. Throws if they cannot be.
void set_measured(MeasuredCounts& counts, const DataSet& data);

/// One item's picture from counts whose encoding is settled.
MeasuredPicture measured_picture(const MeasuredCounts& counts, const Encoding& encoding,
                                 std::size_t item = 0);

struct SheetOptions {
  std::optional<int> columns{};
  std::optional<int> zoom{};
};

template <>
struct Fields<SheetOptions> {
  using T = SheetOptions;
  static constexpr const char* name = "SheetOptions";
  static constexpr std::tuple rows{
      Field{"columns", &T::columns, "Pictures, or pairs, in a row (default: a square sheet)", {1}},
      Field{
          "zoom", &T::zoom, "Enlarge so many times (default 1; more beside originals)", {1, 256}}};
};

/// All the pictures in a grid.
Image picture_sheet(const Decoded& decoded, const SheetOptions& options = {});

struct Comparison {
  Image sheet;           ///< Each original, with its reconstruction to its right.
  double mean_psnr = 0;  ///< In dB.
};

/// `originals` are pictures or states of the same encoding, of which the first `count` are taken.
Comparison compare_with_originals(const Decoded& decoded, const DataSet& originals,
                                  const SheetOptions& options = {});

/// How to read the originals of `count` items that were read with `options`, or of the one that an
/// index picks.
ReadOptions options_for_originals(ReadOptions options, const std::optional<Encoding>& encoding,
                                  std::size_t count, std::optional<std::size_t> index);

}  // namespace qixel
