#include "upload.hpp"

#include <cstring>

#include "bind.hpp"

namespace qixel::glue {
namespace {

class Upload : public Job {
 public:
  explicit Upload(const Arg& args) : Upload(args["size"].as<std::uint64_t>()) {}
  explicit Upload(std::uint64_t size) : size_(checked_size(size)) {
    storage_->resize(size_ / sizeof(double) + 1);
  }

  void append(const Arg& bytes) {
    const std::size_t size = bytes["byteLength"].integer(0, static_cast<int>(size_ - filled_));
    const val from =
        val::global("Uint8Array").new_(bytes.raw()["buffer"], bytes.raw()["byteOffset"], size);
    view_of(std::span(data() + filled_, size)).call<void>("set", from);
    filled_ += size;
  }

  Array array() { return {{}, {filled_}, {data(), filled_}, storage_}; }

 private:
  std::uint8_t* data() { return reinterpret_cast<std::uint8_t*>(storage_->data()); }

  std::size_t size_;
  std::size_t filled_ = 0;
  std::shared_ptr<std::vector<double>> storage_ = std::make_shared<std::vector<double>>();
};

/// The array keeps the file's memory, with its elements moved up over the header.
Array take_npy(Array file) {
  Array array = read_npy(file.bytes);
  if (!array.storage) {
    array.storage = std::move(file.storage);
    void* start = std::memmove(array.storage->data(), array.bytes.data(), array.bytes.size());
    array.storage->resize((array.bytes.size() + sizeof(double) - 1) / sizeof(double));
    array.bytes = {static_cast<const std::uint8_t*>(start), array.bytes.size()};
  }
  return array;
}

val append(const Arg& args) {
  find_job<Upload>(args["job"]).append(args["bytes"]);
  return val::undefined();
}

const Bindings kBindings{{"upload", start<Upload>}, {"append", append}};

}  // namespace

Array take_bytes(const Arg& source) {
  if (source.raw().isNumber()) {
    Array bytes = find_job<Upload>(source).array();
    remove_job(source);
    return bytes;
  }
  source.dtype();  // Refuses all but typed arrays.
  Upload upload(source["byteLength"].as<std::uint64_t>());
  upload.append(source);
  return upload.array();
}

Members read_members(const Arg& members) {
  Members result;
  for (const std::string& name : members.keys()) {
    result.emplace(name, take_npy(take_bytes(members[name.c_str()])));
  }
  return result;
}

}  // namespace qixel::glue
