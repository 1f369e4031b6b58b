// Making a set from memory, and choosing among its items. For files, see DataReader and read_data.
#pragma once

#include <qixel/formats/reader.hpp>
#include <qixel/formats/stored.hpp>

namespace qixel {

/// Reads an array as an .npy file of it would be. `labels` are numbers, text or one-hot rows.
ReadResult read_array(const Array& values, const std::optional<Array>& labels = {},
                      const ReadOptions& options = {});

/// What a file holds: the members of an .npz, or a decoded picture.
using Contents = std::variant<Members, ImageView>;

/// Reads these as files would be, in order, but gives pictures no names. `labels` is a file of
/// labels, or empty.
ReadResult read_contents(std::vector<Contents> contents, ByteView labels = {},
                         const ReadOptions& options = {});

/// The name of each item's class: as int64 if all classes are whole numbers, and otherwise as text.
Array labels_array(const Labels& labels);

/// A set of one picture, prepared as a file of it would be.
DataSet picture_set(const ImageView& image, const ReadOptions& options = {});

/// The items of these classes, or of all if none is named, and of those the first `limit`. Classes
/// that are left without items are dropped.
DataSet select_items(const DataSet& data, std::span<const std::string> classes,
                     std::optional<std::size_t> limit = {});

/// Throws if a test set is the training set again, or if either is a part of the other.
void check_test_apart(const DataSet& training, const DataSet& test);

using ReadingTables = Tables<SetProgress, ReadOptions, Preparation>;

}  // namespace qixel
