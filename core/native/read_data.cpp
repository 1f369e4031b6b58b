// Paths to data: lists folders and zips, and opens whatever DataReader asks for.
#include <algorithm>
#include <filesystem>
#include <set>

#include "base/text.hpp"
#include "formats/import/file_names.hpp"
#include "native/containers.hpp"

namespace qixel {
namespace {

namespace fs = std::filesystem;
using namespace files;

/// Where an input's bytes are: in a zip, or else at `path`.
struct Place {
  std::string path;
  std::shared_ptr<const ZipReader> archive = nullptr;
  std::size_t entry = 0;
};

struct Listing {
  std::vector<Input> inputs;
  std::vector<Place> places;

  void add(const std::string& name, InputRole role, Place place) {
    if (inputs.size() == kMaxItems) {
      fail("over the limit of {} files", kMaxItems);
    }
    inputs.push_back({name, role});
    places.push_back(std::move(place));
  }

  /// Follows links, but not back into a folder that it is inside.
  void add_folder(const fs::path& folder, const std::string& name, std::set<fs::path> above) {
    if (!above.insert(fs::canonical(folder)).second) {
      return;
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      const std::string inner = name + "/" + entry.path().filename().string();
      if (entry.is_directory()) {
        add_folder(entry.path(), inner, above);
      } else if (!entry.is_other()) {
        add(inner, InputRole::found, {entry.path().string()});
      }
    }
  }

  void add_path(const std::string& path, bool find_labels) {
    const FileKind kind = outer_kind(path);
    // Found files are listed by full path, so that "." and ".." never look like classes.
    const std::string full = (fs::absolute(path) / "").lexically_normal().parent_path().string();
    if (kind == FileKind::folder) {
      return add_folder(path, full, {});
    }
    if (kind == FileKind::zip) {
      const auto archive = std::make_shared<const ZipReader>(path);
      const std::vector<std::string>& entries = archive->entries();
      if (!is_npz(entries)) {
        for (std::size_t i = 0; i < entries.size(); ++i) {
          if (!entries[i].ends_with('/')) {
            add(full + "/" + entries[i], InputRole::found, {path + "/" + entries[i], archive, i});
          }
        }
        return;
      }
    }
    add(path, InputRole::named, {path});
    for (const std::string& labels : usual_label_paths(path)) {
      if (find_labels && fs::exists(labels)) {
        return add(labels, InputRole::named, {labels});
      }
    }
  }
};

void feed(DataReader& reader, const Place& place, Image& image) {
  // HDF5 and zip are read piece by piece from the disk. Pictures are many, and spared that look.
  const bool whole = place.archive || formats::is_picture_name(place.path);
  const FileKind outer = whole ? FileKind::unknown : outer_kind(place.path);
  if (outer == FileKind::hdf5) {
    const std::lock_guard lock(hdf5_mutex);
    return reader.add_hdf5(open_hdf5(place.path));
  }
  if (outer == FileKind::zip) {
    return reader.add_members(ZipReader(place.path).members());
  }
  Bytes bytes;
  FileKind kind = FileKind::unknown;
  std::vector<std::uint16_t> samples;
  try {
    bytes = gunzipped(place.archive ? place.archive->read(place.entry) : read_plain(place.path));
    kind = sniff(bytes);
    if (kind == FileKind::png || kind == FileKind::jpeg) {
      samples = decode_image(bytes, image);
    }
  } catch (const Error& error) {
    return reader.add_damaged(error.what());
  }
  switch (kind) {
    case FileKind::png:
    case FileKind::jpeg:
      if (!samples.empty()) {
        return reader.add_deep_image({image.width, image.height, image.channels, samples});
      }
      return reader.add_image(image.view());
    case FileKind::zip:
      return reader.add_members(ZipReader(bytes).members());
    case FileKind::hdf5:
      fail("an HDF5 file must be unpacked first");
    default:
      return reader.add_bytes(bytes);
  }
}

}  // namespace

ReadResult read_data(std::span<const std::string> paths, const ReadOptions& options,
                     const std::string& labels_path, ByteView labels,
                     const std::function<void(SetProgress)>& observer) {
  Listing listing;
  const bool has_labels = !labels_path.empty() || !labels.empty();
  if (has_labels) {
    listing.add(labels_path, InputRole::labels, {labels_path});
  }
  for (const std::string& path : paths) {
    about_file(path, [&] {
      try {
        listing.add_path(path, !has_labels);
      } catch (const fs::filesystem_error& error) {
        fail("cannot read " + error.path1().string() + ": " + error.code().message());
      }
    });
  }
  const std::string all = paths.empty() ? "no input" : paths[0] + (paths.size() > 1 ? ", ..." : "");
  DataReader reader =
      about_file(all, [&] { return DataReader(std::move(listing.inputs), options); });
  Image image;
  SetProgress progress{0, static_cast<double>(listing.places.size())};
  for (; const auto index = reader.next(); ++progress.done) {
    if (observer) {
      observer(progress);
    }
    if (*index == 0 && !labels.empty()) {
      reader.add_bytes(labels);
      continue;
    }
    about_file(listing.places[*index].path, [&] { feed(reader, listing.places[*index], image); });
  }
  return about_file(all, [&] { return reader.finish(); });
}

}  // namespace qixel
