// The libraries that open containers, behind plain functions. Errors here do not name the file.
#pragma once

#include <mutex>

#include <qixel/files.hpp>

struct zip;

namespace qixel::files {

/// Held while an HDF5 file is open, since not every build of that library is thread-safe.
inline std::mutex hdf5_mutex;

/// The file's bytes as they are: all of them, or just enough for `sniff`.
Bytes read_plain(const std::string& path);
Bytes read_head(const std::string& path);

/// As `file_kind`, without looking inside. A pipe is unknown, since a look would use it up.
FileKind outer_kind(const std::string& path);

/// Returns other bytes than gzip unchanged.
Bytes gunzipped(Bytes bytes);
/// `read_head`, looking inside gzip.
Bytes unpacked_head(const std::string& path);

class ZipReader {
 public:
  explicit ZipReader(const std::string& path);
  /// `bytes` must outlive the reader.
  explicit ZipReader(ByteView bytes);

  /// Folders end in '/'.
  const std::vector<std::string>& entries() const noexcept { return entries_; }
  Bytes read(std::size_t entry) const;
  /// The arrays of an .npz file: all, or just those named.
  Members members(std::initializer_list<std::string_view> only = {}) const;

 private:
  void list_entries(std::uint64_t packed_size);

  std::shared_ptr<zip> archive_;
  std::vector<std::string> entries_;
};

/// A PNG or JPEG. These reuse the memory of `image`, since touching fresh memory takes half as long
/// as decoding a photo. The samples of a 16-bit PNG are returned, and `image` gives their size.
std::vector<std::uint16_t> decode_image(ByteView bytes, Image& image);
std::vector<std::uint16_t> decode_png(ByteView bytes, Image& image);
void decode_jpeg(ByteView bytes, Image& image);

/// From 1, for upright, to 8. An EXIF block starts at its TIFF header, and may be empty.
int orientation_of(ByteView exif);
/// So many rows are best turned at a time.
inline constexpr int kTurnRows = 32;
/// Sizes `image` for a stored picture of `height` rows, and puts these in their upright place.
void place_upright(const ImageView& rows, int first_row, int height, int orientation, Image& image);

/// The file stays open for as long as the result lives.
Hdf5Source open_hdf5(const std::string& path);

}  // namespace qixel::files
