// Labels from arrays and text, and in stored files.
#pragma once

#include <qixel/data_set.hpp>

#include "formats/array/storage.hpp"

namespace qixel::formats {

/// Classes come out in natural order.
Labels labels_from_texts(std::span<const std::string> texts);
/// From numbers, text or one-hot rows. Rows with several labels give none, and a note.
Labels labels_from_array(const Array& array, Notes& notes);

/// How often each number occurs in a column, for telling labels from measurements.
class ValueCounts {
 public:
  void add(double value);
  /// A few whole numbers that are in sequence or recur, and of which none is nearly all.
  bool look_like_labels() const;

 private:
  std::map<double, std::size_t> counts_;
  std::size_t total_ = 0;
  bool ruled_out_ = false;
};

/// Points out classes that differ only in case, punctuation, Unicode form or a number's spelling.
void note_similar_classes(std::span<const std::string> classes, Notes& notes);

/// Whether all classes are like "7". Such labels are stored as numbers, as Python users expect.
bool has_numeric_classes(const Labels& labels);
/// The members `labels` and `classes` of a stored file, which has both or neither.
void put_labels(Members& members, const Labels& labels);
Labels get_labels(const Members& members);

}  // namespace qixel::formats
