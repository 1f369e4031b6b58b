#include "formats/import/collector.hpp"

#include <algorithm>

#include <qixel/matching.hpp>

#include "formats/import/state_encoding.hpp"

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
      qubit_count(data) != qubit_count(more) || data.length != more.length ||
      data.features != more.features || data.preparation != more.preparation ||
      data.norms.empty() != more.norms.empty()) {
    mismatch();
  }
  data.norms.insert(data.norms.end(), more.norms.begin(), more.norms.end());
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
    : options_(std::move(options)),
      picture_encoding_(
          overridden({.order = default_order(options_.picture_kind), .kind = options_.picture_kind},
                     options_)) {
  check(options_);
  if (picture_encoding_.white > 255) {
    deep_white_ = picture_encoding_.white;
  }
}

std::vector<std::size_t> Collector::select(std::size_t count, const Labels& labels,
                                           std::span<const std::string> names) {
  const bool labelled = !labels.class_of.empty();
  const std::vector<std::string>& asked = options_.classes;
  if (labelled && labels.class_of.size() != count) {
    fail("there are {} items but {} labels", count, labels.class_of.size());
  }
  if (!labelled && !asked.empty()) {
    fail("classes cannot be chosen, as the data has no labels");
  }
  if (count > kMaxItems - count_) {
    fail("{} items are over the limit of {}", count, kMaxItems);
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
      names_.push_back(escaped_text(names[item]));
    }
    items.push_back(item);
    ++count_;
  }
  return items;
}

void Collector::suggest(const Encoding& encoding, Preparation preparation) {
  if (!data_) {
    picture_encoding_ = overridden(encoding, options_);
    picture_preparation_ = std::move(preparation);
  } else if (preparation != picture_preparation_) {
    mismatch();
  }
  if (picture_preparation_ != Preparation{} && picture_encoding_ != encoding) {
    fail("its pictures were prepared as {}, and cannot be changed", encoding_text(encoding));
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
  if (options_.as == ItemKind::vectors) {
    fail("expected vectors or a table, found a picture");
  }
  source_.add_size(image.width, image.height);
  Bytes& all = pixels();
  Encoding& encoding = picture_encoding_;
  if (encoding.channels == 1 && image.channels >= 3 && !options_.channels && !options_.encoding &&
      !options_.clean && (colour || has_colour(image))) {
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
  const std::span prepared = std::span(all).last(size);
  preparer_->prepare(image, prepared);
  if ((options_.figure_style || options_.clean) && picture_preparation_ == Preparation{}) {
    const FigureStyle style = options_.figure_style.value_or(handwriting_style(encoding.side));
    matches_.add(match_figure(style, image, encoding.side, encoding.channels, prepared));
  }
}

void Collector::add_picture(const DeepImageView& image) {
  const ValueRange values = value_range(image);
  const double white =
      options_.white.value_or(std::max(deep_white_, white_of_whole_numbers(values.high)));
  const std::size_t size = picture_size(picture_encoding_);
  for (std::size_t i = 0; white > deep_white_ && i < deep_items_.size(); ++i) {
    for (std::uint8_t& value : std::span(pixels()).subspan(deep_items_[i] * size, size)) {
      value = static_cast<std::uint8_t>(std::lround(value * deep_white_ / white));
    }
  }
  deep_white_ = white;
  deep_items_.push_back(count_ - 1);
  source_.add_values(values, white);
  add_picture(to_8_bits(image, white).view(), false);
}

void Collector::add_states(DataSet states) {
  if (item_count(states) == 0) {
    return;
  }
  if (!states.encoding && asks_for_encoding(options_)) {
    if (options_.encoding && states.length > 0) {
      fail("expected pictures, found vectors of {}", count_of(states.length, "value"));
    }
    states.encoding = encoding_for(qubit_count(states), 1, 1, options_);
  }
  if (states.encoding) {
    const Encoding wanted = overridden(*states.encoding, options_);
    auto* vectors = std::get_if<Vectors>(&states.items);
    if (vectors != nullptr && wanted.order != states.encoding->order &&
        states.preparation.centre.empty()) {
      source_.order = states.encoding->order;
      reorder(*vectors, *states.encoding, wanted.order);
    }
    if (wanted != *states.encoding) {
      fail("it holds {}, which cannot be turned into {}", encoding_text(*states.encoding),
           encoding_text(wanted));
    }
  }
  if (data_) {
    append(*data_, states);
  } else {
    data_ = std::move(states);
  }
}

Labels Collector::selected_labels(Notes& notes) const {
  for (const std::string& name : options_.classes) {
    check_class_exists(name, seen_classes_);
  }
  if (!labels_.empty() && labels_.size() != count_) {
    notes.emplace_back("only some of the files have labels, so none are used");
    return {};
  }
  return labels_from_texts(labels_);
}

DataSet Collector::finish(Notes& notes) {
  Labels labels = selected_labels(notes);
  if (!data_) {
    fail("found no pictures, tables, states or circuits");
  }
  DataSet data = std::move(*data_);
  if (std::holds_alternative<Pictures>(data.items)) {
    // Fractions show their own scale, and stored pictures keep the white that they came with.
    if (source_.white > 1 && source_.white != 255) {
      picture_encoding_.white = source_.white;
    }
    data.encoding = picture_encoding_;
    data.preparation = picture_preparation_;
  }
  data.labels = std::move(labels);
  names_.resize(names_.empty() ? 0 : count_);
  data.names = std::move(names_);
  note_matches(matches_, notes);
  check(data);
  return data;
}

}  // namespace qixel::formats
