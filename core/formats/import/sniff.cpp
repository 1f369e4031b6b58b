// What a file is, and whether it is too large to open.
#include <algorithm>

#include <qixel/formats/archive.hpp>

#include "formats/import/image_sets.hpp"

namespace qixel {
namespace {

using namespace std::string_view_literals;

constexpr std::array kSignatures{
    std::pair{"\x1F\x8B"sv, FileKind::gzip},     std::pair{"PK\x03\x04"sv, FileKind::zip},
    std::pair{"PK\x05\x06"sv, FileKind::zip},    std::pair{"\x89PNG"sv, FileKind::png},
    std::pair{"\xFF\xD8\xFF"sv, FileKind::jpeg}, std::pair{"\x89HDF\r\n"sv, FileKind::hdf5},
    std::pair{"\x93NUMPY"sv, FileKind::npy}};

bool is_idx(ByteView head) noexcept {
  return head.size() >= 4 && head[0] == 0 && head[1] == 0 && head[2] >= 0x08 && head[2] <= 0x0E &&
         head[2] != 0x0A && head[3] >= 1 && head[3] <= 4;
}

/// A batch has no signature, but each record starts with a label from 0 to 9.
bool is_cifar(ByteView head) noexcept {
  for (std::size_t at = 0; at < head.size(); at += formats::kCifarRecord) {
    if (head[at] > 9) {
      return false;
    }
  }
  return head.size() >= formats::kCifarRecord;
}

bool is_text(ByteView head) noexcept {
  return !head.empty() && std::all_of(head.begin(), head.end(), [](std::uint8_t byte) {
    return byte >= ' ' || (byte >= '\t' && byte <= '\r') || byte == 0x1A;
  });
}

}  // namespace

FileKind sniff(ByteView head) noexcept {
  head = head.first(std::min(head.size(), kSniffBytes));
  const std::string_view text = text_of(head);
  for (const auto& [signature, kind] : kSignatures) {
    if (text.starts_with(signature)) {
      return kind;
    }
  }
  if (is_idx(head)) {
    return FileKind::idx;
  }
  if (!is_text(head)) {
    return is_cifar(head) ? FileKind::cifar : FileKind::unknown;
  }
  const std::size_t start = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  if (start != std::string_view::npos && (text[start] == '{' || text[start] == '[')) {
    return FileKind::json;
  }
  for (const std::string_view word : {"OPENQASM", "qreg ", "qubit["}) {
    if (text.find(word) != std::string_view::npos) {
      return FileKind::qasm;
    }
  }
  return FileKind::csv;
}

bool is_npz(std::span<const std::string> entries) noexcept {
  return !entries.empty() && std::all_of(entries.begin(), entries.end(), [](const auto& name) {
    return name.ends_with(".npy") && name.find('/') == std::string::npos;
  });
}

void check_unpacked_size(std::uint64_t packed, std::uint64_t unpacked) {
  // MNIST packs 5 to 1, as float64 about 25 to 1, and a run of zeros 1,000 to 1.
  constexpr std::uint64_t kMaxRatio = 200;
  constexpr std::uint64_t kHarmless = 64'000'000;
  if (unpacked > kMaxFileBytes) {
    fail("{:.6g} GB of data is over the limit of {} GB", static_cast<double>(unpacked) / 1e9,
         kMaxFileBytes / 1'000'000'000);
  }
  if (unpacked > kHarmless && unpacked / kMaxRatio > packed) {
    fail(
        "it unpacks to more than {} times its size, which is over the limit; if it is genuine, "
        "unpack it first",
        kMaxRatio);
  }
}

void check_archive_size(std::uint64_t file_size, const std::vector<double>& packed,
                        const std::vector<double>& unpacked) {
  const auto bytes = [](double size) { return static_cast<std::uint64_t>(std::min(size, 1e18)); };
  double total = 0;
  for (std::size_t i = 0; i < unpacked.size(); ++i) {
    check_unpacked_size(std::min(bytes(packed.at(i)), file_size), bytes(unpacked[i]));
    total += unpacked[i];
  }
  // The entries of a bomb may be small, or share their packed bytes. A large archive of photos is
  // read one at a time, and is fine.
  if (bytes(total) / 2 > file_size) {
    check_unpacked_size(file_size, bytes(total));
  }
}

void check_image_size(std::uint64_t width, std::uint64_t height) {
  if (width == 0 || height == 0) {
    fail("a picture of {}x{} pixels is empty", width, height);
  }
  if (width > kMaxPixels / height) {
    fail("a picture of {}x{} pixels is over the limit of {} megapixels", width, height,
         kMaxPixels / 1'000'000);
  }
}

}  // namespace qixel
