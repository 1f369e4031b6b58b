// Reading one file of a known kind.
#include <filesystem>

#include "native/containers.hpp"

namespace qixel {

namespace fs = std::filesystem;
using namespace files;

FileKind files::outer_kind(const std::string& path) {
  std::error_code error;
  if (fs::is_directory(path, error)) {
    return FileKind::folder;
  }
  return fs::is_other(path, error) ? FileKind::unknown : sniff(read_head(path));
}

std::vector<std::uint16_t> files::decode_image(ByteView bytes, Image& image) {
  const FileKind kind = sniff(bytes);
  if (kind != FileKind::png && kind != FileKind::jpeg) {
    fail("expected a PNG or JPEG picture");
  }
  if (kind == FileKind::png) {
    return decode_png(bytes, image);
  }
  decode_jpeg(bytes, image);
  return {};
}

FileKind file_kind(const std::string& path) {
  return about_file(path, [&] {
    const FileKind kind = outer_kind(path);
    if (kind == FileKind::zip) {
      const ZipReader archive(path);
      return is_npz(archive.entries()) ? stored_kind(archive.members({"format"})) : kind;
    }
    return kind == FileKind::gzip ? sniff(unpacked_head(path)) : kind;
  });
}

Bytes read_file(const std::string& path) {
  return about_file(path, [&] { return gunzipped(read_plain(path)); });
}

Members read_npz(const std::string& path, std::initializer_list<std::string_view> only) {
  return about_file(path, [&] {
    if (outer_kind(path) != FileKind::zip) {
      fail("not an .npz file");
    }
    return ZipReader(path).members(only);
  });
}

Image read_image(const std::string& path) {
  Image image;
  const auto samples = about_file(path, [&] { return decode_image(read_plain(path), image); });
  return samples.empty() ? std::move(image)
                         : to_8_bits({image.width, image.height, image.channels, samples});
}

Part read_part(const std::string& path) {
  Members members = read_npz(path);
  return about_file(path, [&] { return part_from_members(path, std::move(members)); });
}

Model read_model(const std::string& path) {
  if (const FileKind kind = file_kind(path); kind != FileKind::model) {
    fail(path + ": is not a model (its kind is " + std::string(name_of(kind)) +
         "); 'qixel train' writes those");
  }
  const Members members = read_npz(path);
  return about_file(path, [&] { return model_from_members(members); });
}

Program read_program(const std::string& path) {
  const Bytes text = read_file(path);
  return about_file(path, [&] { return read_qasm(text_of(text)); });
}

}  // namespace qixel
