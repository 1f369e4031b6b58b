// What a file is, and whether it is too large to open.
#pragma once

#include <qixel/array.hpp>

namespace qixel {

inline constexpr std::uint64_t kMaxFileBytes = 4'000'000'000;  ///< Of one file, unpacked.
inline constexpr std::uint64_t kMaxPixels = 128'000'000;       ///< Of one picture.
inline constexpr std::size_t kMaxItems = 5'000'000;

/// Throws if `packed` bytes that unpack to `unpacked` are over the limit or look like a bomb.
/// Call it before unzipping, and now and then with the totals so far while gunzipping.
void check_unpacked_size(std::uint64_t packed, std::uint64_t unpacked);
/// Throws on an empty or oversized picture. Call it before decoding.
void check_image_size(std::uint64_t width, std::uint64_t height);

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
  circuit_set,  // `sniff` cannot see this one and those below; `file_kind` in files.hpp can.
  state_set,
  model,
  npz,
  folder
};

template <>
struct Names<FileKind> {
  static constexpr const char* what = "kind of file";
  static constexpr std::array values{"unknown",     "gzip",      "zip",   "png", "jpeg",  "hdf5",
                                     "npy",         "idx",       "cifar", "csv", "qasm",  "json",
                                     "circuit set", "state set", "model", "npz", "folder"};
};

inline constexpr std::size_t kSniffBytes = 16384;

/// Tells a file's kind from its first `kSniffBytes`, or all of it. Names play no part.
FileKind sniff(ByteView head) noexcept;
/// Whether a zip with these entries is an .npz file, not a folder.
bool is_npz(std::span<const std::string> entries) noexcept;

}  // namespace qixel
