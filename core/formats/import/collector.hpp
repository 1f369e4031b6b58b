// Gathers the selected items of any number of files into one data set.
#pragma once

#include <set>

#include <qixel/formats/reader.hpp>

#include "formats/import/labels.hpp"
#include "formats/import/summary.hpp"

namespace qixel::formats {

/// Throws an Error that lists the classes unless `name` is one of them.
void check_class_exists(const std::string& name, const std::set<std::string>& classes);

class Collector {
 public:
  explicit Collector(ReadOptions options);

  const ReadOptions& options() const noexcept { return options_; }
  bool is_full() const noexcept { return options_.limit && count_ >= *options_.limit; }
  Source& source() noexcept { return source_; }

  /// Applies the classes and the limit to the next `count` items, and records the labels of those
  /// that pass. The caller then adds just those. `names` may be empty.
  std::vector<std::size_t> select(std::size_t count, const Labels& labels,
                                  std::span<const std::string> names = {});

  /// Takes what the options leave open from stored pictures, and the preparation that they have
  /// had.
  void suggest(const Encoding& encoding, Preparation preparation);
  /// With `colour` unset, a picture whose channels are all equal counts as grey.
  void add_picture(const ImageView& image, bool colour);
  /// All such pictures share one white, which the brightest of them sets.
  void add_picture(const DeepImageView& image);
  /// Circuits or vectors. Their labels and names are ignored.
  void add_states(DataSet states);

  /// Throws if a class that was asked for never came.
  Labels selected_labels(Notes& notes) const;
  const MatchCounts& matches() const noexcept { return matches_; }
  DataSet finish(Notes& notes);

 private:
  Bytes& pixels();

  ReadOptions options_;
  std::optional<DataSet> data_;
  Source source_;
  Encoding picture_encoding_;
  Preparation picture_preparation_;
  std::optional<Preparer> preparer_;
  double deep_white_ = 1;
  std::vector<std::size_t> deep_items_;
  MatchCounts matches_;
  std::size_t count_ = 0;
  std::vector<std::string> labels_;
  std::vector<std::string> names_;
  std::set<std::string> seen_classes_;
};

}  // namespace qixel::formats
