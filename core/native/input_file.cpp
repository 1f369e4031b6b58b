// Plain and gzipped files.
#define ZLIB_CONST
#include <sys/stat.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "native/containers.hpp"

namespace qixel::files {
namespace {

constexpr std::size_t kChunk = 1 << 18;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

File open_file(const std::string& path) {
  File file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) {
    fail(std::string("cannot open: ") + std::strerror(errno));
  }
  return file;
}

/// Appends up to `count` bytes, and returns whether there may be more.
bool read_more(const File& file, Bytes& bytes, std::size_t count) {
  bytes.resize(bytes.size() + count);
  const std::size_t got = std::fread(&bytes[bytes.size() - count], 1, count, file.get());
  if (std::ferror(file.get()) != 0) {
    fail(std::string("cannot read: ") + std::strerror(errno));
  }
  bytes.resize(bytes.size() - count + got);
  return got == count;
}

class Inflater {
 public:
  explicit Inflater(ByteView packed) {
    stream_.next_in = packed.data();
    stream_.avail_in = static_cast<uInt>(packed.size());
    if (inflateInit2(&stream_, 16 + MAX_WBITS) != Z_OK) {
      throw std::bad_alloc();
    }
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  ByteView unread() const noexcept { return {stream_.next_in, stream_.avail_in}; }

  /// Appends up to `count` bytes and returns zlib's status.
  int inflate_more(Bytes& bytes, std::size_t count) {
    bytes.resize(bytes.size() + count);
    stream_.next_out = &bytes[bytes.size() - count];
    stream_.avail_out = static_cast<uInt>(count);
    const int status = inflate(&stream_, Z_NO_FLUSH);
    bytes.resize(bytes.size() - stream_.avail_out);
    // Gzip files may be joined end to end.
    const bool joined = status == Z_STREAM_END && text_of(unread()).starts_with("\x1F\x8B");
    return joined ? inflateReset(&stream_) : status;
  }

 private:
  z_stream stream_{};
};

}  // namespace

Bytes read_head(const std::string& path) {
  Bytes head;
  read_more(open_file(path), head, kSniffBytes);
  return head;
}

Bytes read_plain(const std::string& path) {
  const File file = open_file(path);
  struct stat status {};
  ::fstat(::fileno(file.get()), &status);
  check_unpacked_size(status.st_size, status.st_size);
  Bytes bytes;
  for (std::size_t count = status.st_size + 1; read_more(file, bytes, count); count = kChunk) {
    check_unpacked_size(bytes.size(), bytes.size());  // A pipe tells no size in advance.
  }
  return bytes;
}

Bytes unpacked_head(const std::string& path) {
  Bytes head = read_head(path);
  if (sniff(head) != FileKind::gzip) {
    return head;
  }
  Bytes bytes;
  Inflater(head).inflate_more(bytes, kSniffBytes);
  return bytes;
}

Bytes gunzipped(Bytes bytes) {
  if (sniff(bytes) != FileKind::gzip) {
    return bytes;
  }
  // The last four bytes claim the size. Trust that only as far as real data would go.
  std::uint32_t claimed = 0;
  if (bytes.size() >= sizeof claimed) {
    std::memcpy(&claimed, &bytes[bytes.size() - sizeof claimed], sizeof claimed);
  }
  Bytes unpacked;
  unpacked.reserve(std::min<std::size_t>(claimed, 16 * bytes.size()) + kChunk);
  Inflater inflater(bytes);
  int status = Z_OK;
  while (status == Z_OK) {
    status = inflater.inflate_more(unpacked, kChunk);
    check_unpacked_size(bytes.size() - inflater.unread().size(), unpacked.size());
  }
  if (status != Z_STREAM_END) {
    fail(status == Z_BUF_ERROR ? "the gzip file is truncated" : "the gzip file is damaged");
  }
  return unpacked;
}

}  // namespace qixel::files
