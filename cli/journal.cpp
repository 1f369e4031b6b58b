#include "journal.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include <qixel/shards.hpp>

#include "text.hpp"

namespace qixel::cli {

namespace {

constexpr double kSecondsPerSave = 1;
constexpr const char* kSuffix = ".journal";

/// Precedes each record. Like the record, it is in this machine's byte order.
struct Frame {
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
};

struct Writer {
  Bytes bytes;

  template <class T>
  void value(const T& value) {
    const auto* start = reinterpret_cast<const std::uint8_t*>(&value);
    bytes.insert(bytes.end(), start, start + sizeof value);
  }
  template <class T>
  void length(const std::vector<T>& items) {
    value(static_cast<std::uint32_t>(items.size()));
  }
};

struct Reader {
  ByteView bytes;

  template <class T>
  void value(T& value) {
    require(sizeof value);
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes = bytes.subspan(sizeof value);
  }
  template <class T>
  void length(std::vector<T>& items) {
    std::uint32_t count = 0;
    value(count);
    require(count);
    items.resize(count);
  }
  void require(std::size_t size) const {
    if (size > bytes.size()) {
      fail("a record is cut short");
    }
  }
};

/// The fields of a record, for a Writer or a Reader.
template <class Archive, class Record>
void transfer(Archive& archive, Record& record) {
  const auto list = [&](auto& items) {
    archive.length(items);
    for (auto& item : items) {
      archive.value(item);
    }
  };
  auto& circuit = record.compiled.circuit;
  archive.value(record.index);
  archive.value(record.compiled.fidelity);
  archive.value(record.compiled.psnr);
  archive.value(circuit.layout.qubits);
  list(circuit.layout.chain);
  list(circuit.layout.gates);
  list(circuit.angles);
  archive.length(record.curve);
  for (auto& point : record.curve) {
    archive.value(point.cnots);
    archive.value(point.fidelity);
  }
}

}  // namespace

Journal::Journal(std::string output, std::uint64_t digest)
    : output_(std::move(output)),
      digest_(digest),
      path_(formatted("{}.{:016x}{}", output_, digest, kSuffix)) {}

Journal::~Journal() {
  if (on_disk()) {
    ::close(descriptor_);
  }
}

void Journal::replay(const std::function<void(Finished)>& take) {
  if (::access(path_.c_str(), F_OK) != 0) {
    return;
  }
  open();
  const off_t end = ::lseek(descriptor_, 0, SEEK_END);
  require(end >= 0);
  const auto read = [&](void* bytes, std::size_t size, std::uint64_t at) {
    require(::pread(descriptor_, bytes, size, at) == static_cast<ssize_t>(size));
  };
  Frame frame;
  Bytes record;
  for (std::uint64_t left = end; left >= sizeof frame; left = end - size_) {
    read(&frame, sizeof frame, size_);
    if (frame.size > left - sizeof frame) {
      break;
    }
    record.resize(frame.size);
    read(record.data(), record.size(), size_ + sizeof frame);
    if (digest_bytes(digest_, record) != frame.checksum) {
      break;
    }
    Finished finished;
    Reader reader{record};
    transfer(reader, finished);
    check(finished.compiled.circuit);
    take(std::move(finished));
    size_ += sizeof frame + frame.size;
  }
}

void Journal::add(const Finished& finished) {
  Writer record;
  transfer(record, finished);
  Writer frame;
  frame.value(Frame{record.bytes.size(), digest_bytes(digest_, record.bytes)});
  unsaved_.insert(unsaved_.end(), frame.bytes.begin(), frame.bytes.end());
  unsaved_.insert(unsaved_.end(), record.bytes.begin(), record.bytes.end());
  if (since_saved_.seconds() >= kSecondsPerSave) {
    save();
  }
}

void Journal::save() {
  if (unsaved_.empty()) {
    return;
  }
  if (!on_disk()) {
    open();
  }
  for (std::size_t done = 0; done < unsaved_.size();) {
    const ssize_t written =
        ::pwrite(descriptor_, &unsaved_[done], unsaved_.size() - done, size_ + done);
    require(written > 0);
    done += written;
  }
  require(::fsync(descriptor_) == 0);
  size_ += unsaved_.size();
  unsaved_.clear();
  since_saved_ = {};
}

void Journal::remove() {
  if (on_disk()) {
    ::unlink(path_.c_str());
  }
}

std::vector<std::string> Journal::others() const {
  namespace fs = std::filesystem;
  const std::string own = fs::path(path_).filename().string();
  const std::string prefix = fs::path(output_).filename().string() + ".";
  std::vector<std::string> paths;
  std::error_code unreadable;
  for (const auto& entry :
       fs::directory_iterator(fs::path(path_).parent_path() / ".", unreadable)) {
    const std::string name = entry.path().filename().string();
    if (name != own && name.size() == own.size() && name.starts_with(prefix) &&
        name.ends_with(kSuffix)) {
      paths.push_back(fs::path(path_).replace_filename(name).string());
    }
  }
  return paths;
}

void Journal::open() {
  const int descriptor = ::open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
  require(descriptor >= 0);
  // Some cluster file systems have no locks; only a lock that is held is a reason to stop.
  if (::flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    ::close(descriptor);
    fail(output_ + ": the same command is already running");
  }
  descriptor_ = descriptor;
}

void Journal::require(bool succeeded) const {
  if (!succeeded) {
    fail(path_ + ": cannot keep the journal: " + std::strerror(errno));
  }
}

}  // namespace qixel::cli
