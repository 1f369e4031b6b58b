// How the well-known data sets are published: IDX, CIFAR-10 batches and Keras-style .npz.
#include <algorithm>

#include "formats/parsers.hpp"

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

struct MemberNames {
  const char* data;
  const char* labels;
};

constexpr std::array<MemberNames, 2> kTrainNames{
    {{"x_train", "y_train"}, {"train_images", "train_labels"}}};
constexpr std::array<MemberNames, 2> kTestNames{
    {{"x_test", "y_test"}, {"test_images", "test_labels"}}};

const Members::value_type* find_member(const Members& members,
                                       std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    for (const auto& entry : members) {
      if (lower_case(entry.first) == name) {
        return &entry;
      }
    }
  }
  return nullptr;
}

LabelledArray labelled(const Members::value_type& data, const Members::value_type* labels) {
  return {data.second, labels != nullptr ? labels_from_array(labels->second) : Labels{}};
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
      fail("picture " + std::to_string(labels.size()) + " has the label " +
           std::to_string(bytes[at]) + ", so this is not a CIFAR-10 batch");
    }
    labels.push_back(std::to_string(bytes[at]));
    out = std::copy_n(&bytes[at + 1], kCifarRecord - 1, out);
  }
  return {array, labels_from_texts(labels)};
}

LabelledArray find_npz_data(const Members& members, bool test_split, Notes& notes) {
  for (std::size_t style = 0; style < kTrainNames.size(); ++style) {
    const auto* train = find_member(members, {kTrainNames[style].data});
    const auto* test = find_member(members, {kTestNames[style].data});
    if (train == nullptr && test == nullptr) {
      continue;
    }
    const bool take_test = train == nullptr || (test_split && test != nullptr);
    if (train != nullptr && test != nullptr) {
      notes.push_back("read " + (take_test ? test : train)->first + " and left out " +
                      (take_test ? train : test)->first);
    }
    return labelled(take_test ? *test : *train,
                    find_member(members, {(take_test ? kTestNames : kTrainNames)[style].labels}));
  }
  const auto* labels = find_member(members, {"labels", "label", "y", "target", "targets", "arr_1"});
  if (const auto* data = find_member(members, {"images", "x", "data", "states", "arr_0"})) {
    return labelled(*data, labels);
  }
  std::string names;
  std::vector<const Members::value_type*> others;
  for (const auto& entry : members) {
    if (&entry != labels) {
      others.push_back(&entry);
      names += others.size() <= 8 ? ' ' + excerpt(entry.first) : "";
    }
  }
  if (others.size() != 1) {
    fail("expected arrays named images and labels, or x_train and y_train; found" +
         (names.empty() ? " no data" : names));
  }
  return labelled(*others[0], labels);
}

}  // namespace qixel::formats
