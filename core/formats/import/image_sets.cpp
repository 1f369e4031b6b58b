#include "formats/import/image_sets.hpp"

#include <algorithm>

#include "formats/import/file_names.hpp"

namespace qixel {

Array read_idx(ByteView bytes) {
  if (sniff(bytes) != FileKind::idx) {
    fail("not an IDX file");
  }
  constexpr std::array<Dtype, 7> kTypes{
      {{'u', 1}, {'i', 1}, {}, {'i', 2}, {'i', 4}, {'f', 4}, {'f', 8}}};
  const Dtype dtype = kTypes[bytes[2] - 0x08];
  Shape shape(bytes[3]);
  const std::size_t header = 4 + 4 * shape.size();
  if (bytes.size() < header) {
    fail("the file is truncated inside its IDX header");
  }
  for (std::size_t i = 4; i < header; ++i) {
    shape[i / 4 - 1] = shape[i / 4 - 1] << 8 | bytes[i];
  }
  formats::check_payload(dtype, shape, bytes.size() - header);
  return formats::byte_swapped(borrow_array(dtype, std::move(shape), bytes.subspan(header)));
}

}  // namespace qixel

namespace qixel::formats {
namespace {

const Array* find_member(const Members& members, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const auto found = members.find(name); found != members.end()) {
      return &found->second;
    }
  }
  return nullptr;
}

/// From members that are named in lower case, without their split.
LabelledArray find_arrays(const Members& members, Notes& notes) {
  const Array* labels =
      find_member(members, {"labels", "label", "y", "target", "targets", "arr_1"});
  const Array* data =
      find_member(members, {"images", "x", "data", "states", "features", "vectors", "arr_0"});
  if (data == nullptr) {
    std::string names;
    std::size_t others = 0;
    for (const auto& [name, array] : members) {
      if (&array != labels) {
        data = &array;
        names += others++ < 8 ? ' ' + excerpt(name) : "";
      }
    }
    if (others != 1) {
      fail("expected arrays named images and labels, or x_train and y_train; found{}",
           names.empty() ? " no data" : names);
    }
  }
  LabelledArray found{*data, labels != nullptr ? labels_from_array(*labels, notes) : Labels{}};
  const Array* features = find_member(members, {"feature_names"});
  if (features != nullptr && data->shape.size() == 2 && features->size() == data->shape[1]) {
    found.features = read_texts(*features);
    found.is_table = true;
  }
  return found;
}

}  // namespace

LabelledArray read_cifar(ByteView bytes) {
  if (bytes.size() % kCifarRecord != 0) {
    fail("it starts like a CIFAR-10 batch, but is truncated or something else");
  }
  const std::size_t count = bytes.size() / kCifarRecord;
  const Array array = allocate_array({'u', 1}, {count, 3, 32, 32});
  std::vector<std::string> labels;
  auto out = writable_bytes(array).begin();
  for (std::size_t at = 0; at < bytes.size(); at += kCifarRecord) {
    if (bytes[at] > 9) {
      fail("picture {} has the label {}, so this is not a CIFAR-10 batch", labels.size(),
           bytes[at]);
    }
    labels.push_back(std::to_string(bytes[at]));
    out = std::copy_n(&bytes[at + 1], kCifarRecord - 1, out);
  }
  return {array, labels_from_texts(labels), {"n", "c", "h", "w"}};
}

std::vector<LabelledArray> find_npz_data(const Members& members, const ReadOptions& options,
                                         DataSplit& split, Notes& notes) {
  std::map<Part, Members> parts;
  for (const auto& [name, array] : members) {
    const auto [part, rest] = part_of(name);
    parts[part][part == Part::none ? lower_case(name) : rest] = array;
  }
  Members common = std::move(parts[Part::none]);
  parts.erase(Part::none);
  // Such as "test_accuracy" beside "images".
  if (parts.empty() || find_member(common, {"images", "x", "data"}) != nullptr) {
    return {find_arrays(common, notes)};
  }
  std::set<Part> present;
  for (const auto& entry : parts) {
    present.insert(entry.first);
  }
  const std::optional<Part> chosen = choose_part(present, options, split);
  std::vector<LabelledArray> found;
  for (auto& [part, arrays] : parts) {
    if (chosen.value_or(part) == part) {
      if (const auto features = common.find("feature_names"); features != common.end()) {
        arrays.insert(*features);
      }
      found.push_back(find_arrays(arrays, notes));
    }
  }
  return found;
}

}  // namespace qixel::formats
