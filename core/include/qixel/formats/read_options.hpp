// What the user can say about data that is to be read.
#pragma once

#include <qixel/encoding.hpp>
#include <qixel/fields.hpp>
#include <qixel/figure_style.hpp>

namespace qixel {

enum class ItemKind : std::uint8_t { pictures, vectors };

template <>
struct Names<ItemKind> {
  static constexpr const char* what = "kind of item";
  static constexpr std::array values{"pictures", "vectors"};
};

struct ReadOptions {
  std::vector<std::string> classes;  ///< Empty keeps all.
  std::optional<std::size_t> limit;  ///< The first so many; from class folders, an even share each.
  std::optional<int> side;           ///< By default 32, or what states and stored files imply.
  std::optional<int> channels;       ///< 1 or 3. By default 3 if any picture has colour.
  std::optional<PixelOrder> order;
  std::optional<int> patches;
  std::optional<int> depth;
  /// Prepare pictures as this, whatever the other fields say. States in another pixel order are
  /// put into this one, and other states and circuits that differ are refused.
  std::optional<Encoding> encoding;
  /// Take the test split, not the training split. Data with no splits is taken whole.
  bool test_split = false;
  std::optional<EncodingKind> kind{};
  std::optional<ItemKind> as{};
  std::optional<double> white{};
  /// For each axis of an array, the letters of what it runs over: n for items, h for rows, w for
  /// columns and c for channels. {"n", "chw"} is a square RGB picture in each row, plane by plane.
  /// For states in patches it is {"n", "p", "s"} or {"p", "n", "s"}.
  std::vector<std::string> axes{};
  std::optional<std::string> label_column{};
  std::vector<std::string> features{};
  bool all_splits = false;
  bool clean = false;  ///< Stands for `handwriting_style`, if there is no `figure_style`.
  /// Pictures that are unlike it are matched to it, before they are cropped.
  std::optional<FigureStyle> figure_style{};
  bool skip_damaged = false;
  /// For pictures, where `kind` is not given. Unlike that, it says nothing about stored states.
  EncodingKind picture_kind = EncodingKind::frqi;
};

/// `encoding`, `figure_style` and `picture_kind` are not rows: they come from a model, a set or a
/// job, not from the user.
template <>
struct Fields<ReadOptions> {
  using T = ReadOptions;
  static constexpr const char* name = "ReadOptions";
  static constexpr std::tuple rows{
      Field{"classes", &T::classes, "Keep only these classes"},
      Field{"limit", &T::limit, "Keep only the first N", {1}},
      Field{"test_split", &T::test_split, "Take the test split, not the training split"},
      Field{"all_splits", &T::all_splits, "Join the training, validation and test splits"},
      Field{"skip_damaged", &T::skip_damaged, "Leave out pictures that cannot be decoded"},
      Field{"as", &T::as, "What an array or a table holds, if it could be either"},
      Field{"axes", &T::axes, "What an array's axes run over, such as h,w or n,hw or n,c,h,w"},
      Field{"white", &T::white, "The pixel value that means white (default: from their range)",
            above(0)},
      Field{"label_column", &T::label_column, "A table's labels: a heading, first, last or none"},
      Field{"features", &T::features, "A table's columns to take, by heading (default: all)"},
      Field{"depth", &T::depth, "Of an .h5 file (default: the shallowest; 0: exact states)", {0}},
      Field{"encoding", &T::kind, "How a picture becomes a state (default frqi)"},
      Field{"size", &T::side, "Crop and resize to N x N, a power of two (default 32)", {1}},
      Field{"channels", &T::channels, "1 for grey, 3 for RGB (default if any picture has colour)"},
      Field{"order", &T::order, "Pixel addresses (default hierarchical; rows for amplitudes)"},
      Field{"clean", &T::clean,
            "Find the figure in each photo, and redraw it as MNIST's digits are"},
      Field{"patches", &T::patches, "Cut each picture into 1, 4 or 16 squares with a state each"}};
};

/// Throws on a value that no data could make right.
void check(const ReadOptions& options);

/// Whether the options say anything about how pictures are encoded.
bool asks_for_encoding(const ReadOptions& options) noexcept;
/// `encoding` with whatever the options set. Another kind brings its own default order.
Encoding overridden(Encoding encoding, const ReadOptions& options) noexcept;

}  // namespace qixel
