#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include <qixel/native/journal.hpp>

#include "base/text.hpp"

namespace qixel {

namespace {

constexpr std::chrono::seconds kJournalInterval{1};
constexpr const char* kJournalSuffix = ".journal";

/// Precedes each record. Like the record, it is in this machine's byte order.
struct RecordHeader {
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
};

struct RecordWriter {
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

struct RecordReader {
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

/// The fields of a record, for a RecordWriter or a RecordReader.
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
  archive.value(record.compiled.no_cnot_fidelity);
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

std::uint64_t journal_digest(const CompileJob& job) {
  const Shard shard = job.shard.value_or(Shard{});
  return digest_bytes(job.digest,
                      bytes_of(formatted("{}/{} {}", shard.index, shard.count, job.curve)));
}

void require_of_journal(bool succeeded, const std::string& path) {
  if (!succeeded) {
    fail("{}: cannot keep the journal: {}", path, std::strerror(errno));
  }
}

}  // namespace

struct JournalledCompiler::File {
  File(const std::string& path, const std::string& output)
      : descriptor(::open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600)) {
    require_of_journal(descriptor >= 0, path);
    // Some cluster file systems have no locks; only a lock that is held is a reason to stop.
    if (::flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      ::close(descriptor);
      fail("{}: the same command is already running", output);
    }
  }
  ~File() { ::close(descriptor); }

  int descriptor;
};

JournalledCompiler::JournalledCompiler(const CompileJob& job, std::string output)
    : output_(std::move(output)),
      digest_(journal_digest(job)),
      path_(formatted("{}.{:016x}{}", output_, digest_, kJournalSuffix)),
      compiler_(job, [this](const FinishedCircuit& finished) { add(finished); }) {
  if (::access(path_.c_str(), F_OK) == 0) {
    file_ = std::make_unique<File>(path_, output_);
    replay();
    resumed_ = compiler_.finished_count();
  }
}

JournalledCompiler::~JournalledCompiler() = default;

void JournalledCompiler::replay() {
  const off_t end = ::lseek(file_->descriptor, 0, SEEK_END);
  require_of_journal(end >= 0, path_);
  const auto read = [&](void* bytes, std::size_t size, std::uint64_t at) {
    require_of_journal(::pread(file_->descriptor, bytes, size, at) == static_cast<ssize_t>(size),
                       path_);
  };
  RecordHeader header;
  Bytes record;
  for (std::uint64_t left = end; left >= sizeof header; left = end - size_) {
    read(&header, sizeof header, size_);
    if (header.size > left - sizeof header) {
      break;
    }
    record.resize(header.size);
    read(record.data(), record.size(), size_ + sizeof header);
    if (digest_bytes(digest_, record) != header.checksum) {
      break;
    }
    FinishedCircuit finished;
    RecordReader reader{record};
    transfer(reader, finished);
    compiler_.resume_with(std::move(finished));
    size_ += sizeof header + header.size;
  }
}

void JournalledCompiler::add(const FinishedCircuit& finished) {
  RecordWriter record;
  transfer(record, finished);
  RecordWriter header;
  header.value(RecordHeader{record.bytes.size(), digest_bytes(digest_, record.bytes)});
  unsaved_.insert(unsaved_.end(), header.bytes.begin(), header.bytes.end());
  unsaved_.insert(unsaved_.end(), record.bytes.begin(), record.bytes.end());
}

bool JournalledCompiler::step(const ParallelFor& parallel_for) {
  const bool more = compiler_.step(parallel_for);
  // At the end too, since writing the output may yet fail.
  if (std::chrono::steady_clock::now() - saved_at_ >= kJournalInterval || (!more && file_)) {
    save();
  }
  return more;
}

std::size_t JournalledCompiler::save() {
  if (!unsaved_.empty()) {
    if (!file_) {
      file_ = std::make_unique<File>(path_, output_);
    }
    for (std::size_t done = 0; done < unsaved_.size();) {
      const ssize_t written =
          ::pwrite(file_->descriptor, &unsaved_[done], unsaved_.size() - done, size_ + done);
      require_of_journal(written > 0, path_);
      done += written;
    }
    require_of_journal(::fsync(file_->descriptor) == 0, path_);
    size_ += unsaved_.size();
    unsaved_.clear();
    saved_at_ = std::chrono::steady_clock::now();
  }
  return compiler_.finished_count();
}

void JournalledCompiler::remove_journal() {
  if (file_) {
    ::unlink(path_.c_str());
  }
}

Notes JournalledCompiler::notes() const {
  namespace fs = std::filesystem;
  Notes notes;
  if (resumed_ > 0) {
    notes.push_back(formatted("resuming with {} done", count_of(resumed_, "circuit")));
  }
  const std::string own = fs::path(path_).filename().string();
  const std::string prefix = fs::path(output_).filename().string() + ".";
  std::error_code unreadable;
  for (const auto& entry :
       fs::directory_iterator(fs::path(path_).parent_path() / ".", unreadable)) {
    const std::string name = entry.path().filename().string();
    if (name != own && name.size() == own.size() && name.starts_with(prefix) &&
        name.ends_with(kJournalSuffix)) {
      notes.push_back(fs::path(path_).replace_filename(name).string() +
                      ": is from other data or options, so it is neither used nor removed");
    }
  }
  return notes;
}

}  // namespace qixel
