#include "formats/array/storage.hpp"
#include "native/containers.hpp"

namespace qixel {

bool holds_counts(const std::string& path, const CountsOptions& options) {
  const FileKind kind = file_kind(path);
  if (kind == FileKind::npz) {
    return !read_npz(path, {"counts"}).empty();
  }
  if (kind != FileKind::npy) {
    return kind == FileKind::json;
  }
  const Dtype dtype =
      about_file(path, [&] { return formats::npy_dtype(files::unpacked_head(path)); });
  if (dtype == kDtypeOf<std::uint32_t> || dtype.size == 1) {
    return dtype.size > 1;
  }
  const Bytes bytes = read_file(path);
  return about_file(path, [&] { return is_counts(read_npy(bytes), options); });
}

MeasuredCounts read_counts(const std::string& path, const CountsOptions& options) {
  if (file_kind(path) == FileKind::npz) {
    const Members members = read_npz(path);
    return about_file(path, [&] { return counts_from_members(members, options); });
  }
  const Bytes bytes = read_file(path);
  return about_file(path, [&] { return parse_counts(bytes, options); });
}

}  // namespace qixel
