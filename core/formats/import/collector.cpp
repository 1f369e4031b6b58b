#include "formats/import/collector.hpp"

#include <algorithm>

namespace qixel::formats {
namespace {

bool has_colour(const ImageView& image) noexcept {
  const ByteView values = image.pixels;
  for (std::size_t i = 0; i + image.channels <= values.size(); i += image.channels) {
    const bool visible = image.channels == 3 || values[i + 3] > 0;
    if (visible && (values[i] != values[i + 1] || values[i] != values[i + 2])) {
      return true;
    }
  }
  return false;
}

void grey_to_rgb(Bytes& pixels) {
  pixels.resize(byte_count({'u', 1}, {pixels.size(), 3}));
  for (std::size_t i = pixels.size(); i-- > 0;) {
    pixels[i] = pixels[i / 3];
  }
}

[[noreturn]] void mismatch() {
  fail("its data differs in kind or size from that of the files before it");
}

void append(DataSet& data, const DataSet& more) {
  if (data.items.index() != more.items.index() || data.encoding != more.encoding ||
      qubit_count(data) != qubit_count(more)) {
    mismatch();
  }
  if (auto* vectors = std::get_if<Vectors>(&data.items)) {
    const auto& amplitudes = std::get<Vectors>(more.items).amplitudes;
    vectors->amplitudes.insert(vectors->amplitudes.end(), amplitudes.begin(), amplitudes.end());
    return;
  }
  append_circuits(std::get<CircuitSet>(data.items), circuits_of(more));
}

}  // namespace

void check_class_exists(const std::string& name, const std::set<std::string>& classes) {
  constexpr std::size_t kListed = 12;
  if (classes.contains(name)) {
    return;
  }
  std::string list;
  for (std::size_t listed = 0; const std::string& other : classes) {
    list += listed++ < kListed ? ' ' + excerpt(other) : "";
  }
  fail("there is no class " + excerpt(name) + "; the classes are" + list +
       (classes.size() > kListed ? " and more" : ""));
}

Collector::Collector(ReadOptions options)
    : options_(std::move(options)), picture_encoding_(overridden({}, options_)) {
  if (options_.limit == 0U) {
    fail("the limit must be at least 1");
  }
}

std::vector<std::size_t> Collector::select(std::size_t count, const Labels& labels,
                                           std::span<const std::string> names) {
  const bool labelled = !labels.class_of.empty();
  const std::vector<std::string>& asked = options_.classes;
  if (labelled && labels.class_of.size() != count) {
    fail("there are " + std::to_string(count) + " items but " +
         std::to_string(labels.class_of.size()) + " labels");
  }
  if (!labelled && !asked.empty()) {
    fail("classes cannot be chosen, as the data has no labels");
  }
  if (count > kMaxItems - count_) {
    fail(std::to_string(count) + " items are over the limit of " + std::to_string(kMaxItems));
  }
  std::vector<bool> wanted;
  for (const std::string& name : labels.classes) {
    seen_classes_.insert(name);
    wanted.push_back(asked.empty() || std::count(asked.begin(), asked.end(), name) > 0);
  }
  std::vector<std::size_t> items;
  for (std::size_t item = 0; item < count && !is_full(); ++item) {
    if (labelled && !wanted[labels.class_of[item]]) {
      continue;
    }
    if (labelled) {
      labels_.push_back(labels.classes[labels.class_of[item]]);
    }
    if (names.size() == count) {
      names_.resize(count_);
      names_.push_back(valid_utf8(names[item]));
    }
    items.push_back(item);
    ++count_;
  }
  return items;
}

void Collector::suggest(const Encoding& encoding) {
  if (!data_) {
    picture_encoding_ = overridden(encoding, options_);
  }
}

Bytes& Collector::pixels() {
  if (!data_) {
    check(picture_encoding_);
    preparer_.emplace(picture_encoding_.side, picture_encoding_.channels);
    data_ = DataSet{Pictures{}, {}, {}, {}};
  }
  if (!std::holds_alternative<Pictures>(data_->items)) {
    mismatch();
  }
  return std::get<Pictures>(data_->items).pixels;
}

void Collector::add_picture(const ImageView& image, bool colour) {
  Bytes& all = pixels();
  Encoding& encoding = picture_encoding_;
  if (encoding.channels == 1 && image.channels >= 3 && !options_.channels && !options_.encoding &&
      (colour || has_colour(image))) {
    encoding.channels = 3;
    preparer_.emplace(encoding.side, 3);
    grey_to_rgb(all);
  }
  const std::size_t size = picture_size(encoding);
  if (all.capacity() - all.size() < size) {
    // Room for all that are selected, so that a large file's pictures are never moved.
    all.reserve(std::max(byte_count({'u', 1}, {count_, size}), all.size() + all.size() / 2));
  }
  all.resize(all.size() + size);
  preparer_->prepare(image, std::span(all).last(size));
}

void Collector::add_states(DataSet states) {
  if (item_count(states) == 0) {
    return;
  }
  if (!states.encoding && asks_for_encoding(options_)) {
    states.encoding = encoding_for(qubit_count(states), 1, 1, options_);
  }
  if (states.encoding && overridden(*states.encoding, options_) != *states.encoding) {
    fail("it holds " + encoding_text(*states.encoding) + ", which cannot be turned into " +
         encoding_text(overridden(*states.encoding, options_)));
  }
  if (data_) {
    append(*data_, states);
  } else {
    data_ = std::move(states);
  }
}

DataSet Collector::finish(Notes& notes) {
  for (const std::string& name : options_.classes) {
    check_class_exists(name, seen_classes_);
  }
  if (!data_) {
    fail("found no pictures, states or circuits");
  }
  DataSet data = std::move(*data_);
  if (std::holds_alternative<Pictures>(data.items)) {
    data.encoding = picture_encoding_;
  }
  if (!labels_.empty() && labels_.size() != count_) {
    notes.emplace_back("only some of the files have labels, so none are used");
    labels_.clear();
  }
  data.labels = labels_from_texts(labels_);
  names_.resize(names_.empty() ? 0 : count_);
  data.names = std::move(names_);
  check(data);
  return data;
}

}  // namespace qixel::formats
