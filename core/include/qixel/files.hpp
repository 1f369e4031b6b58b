// Files on disk, for native programs. Link qixel::files. Every Error starts with the file's path.
#pragma once

#include <qixel/formats.hpp>
#include <qixel/model_file.hpp>
#include <qixel/shards.hpp>

namespace qixel {

/// Runs `action`, and puts `path` before the message of any Error. Gives its result.
template <class Action>
auto about_file(const std::string& path, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    fail(path + ": " + error.what());
  } catch (const std::bad_alloc&) {
    fail(path + ": there is not enough memory for it");
  }
}

/// Reads files, folders and zips of any supported kind as one data set.
/// Labels come from `labels_path`, from the bytes of such a file, or else from the data or beside
/// it. `observer` is called before each file, and may throw to stop.
ReadResult read_data(std::span<const std::string> paths, const ReadOptions& options = {},
                     const std::string& labels_path = "", ByteView labels = {},
                     const std::function<void(SetProgress)>& observer = {});

/// Such as ".npz", in lower case; empty if there is none.
std::string extension_of(const std::string& path);

/// The kind of a file or folder, looking inside gzip and zip. Reads only a few kilobytes.
FileKind file_kind(const std::string& path);

/// A whole file, gunzipped if need be.
Bytes read_file(const std::string& path);
/// All arrays, or if any are named, those of them that the file has.
Members read_npz(const std::string& path, std::initializer_list<std::string_view> only = {});
Model read_model(const std::string& path);
/// One part of a sharded job.
Part read_part(const std::string& path);
/// An OpenQASM file.
Program read_program(const std::string& path);
/// A PNG or JPEG as a viewer shows it: upright, 8 bits, with alpha if it has any.
Image read_image(const std::string& path);
/// JSON, .npy or .npz. See `parse_counts`.
MeasuredCounts read_counts(const std::string& path, const CountsOptions& options = {});
/// Whether this is such a file. For an .npy file, see `is_counts`.
bool holds_counts(const std::string& path, const CountsOptions& options = {});

/// A file that appears whole, on `commit`, or not at all. Until then the bytes go to a temporary
/// file, which the destructor removes. Construct it before long work, so a bad path fails early.
class OutputFile {
 public:
  /// Throws if `path` is one of `inputs` under any name, or a file in one, or cannot be written.
  explicit OutputFile(std::string path, std::span<const std::string> inputs = {});
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(ByteView bytes);
  void write(std::string_view text) { write(bytes_of(text)); }
  /// Flushes to the disk and renames into place.
  void commit();

  const std::string& path() const noexcept { return path_; }
  /// Where the bytes are until `commit`, for libraries that open files themselves.
  const std::string& temporary_path();

 private:
  std::string path_;
  std::string target_;  // `path_` with links followed.
  std::string temporary_;
  int descriptor_ = -1;
};

/// Whether an OutputFile at either path would replace the other's file.
bool same_output(const std::string& a, const std::string& b);

Bytes png_bytes(const ImageView& image);

// Each of these writes the whole of `file` and commits it.

void write_npz(OutputFile& file, const Members& members, bool compress = false);
void write_png(OutputFile& file, const ImageView& image);
/// See `write_pennylane`.
void write_hdf5(OutputFile& file, const DataSet& data, std::optional<int> depth = {},
                const DataSet* originals = nullptr);

}  // namespace qixel
