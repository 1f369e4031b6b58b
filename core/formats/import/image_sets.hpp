// How the well-known data sets are published: IDX, CIFAR-10 batches, .npz files and PennyLane's
// HDF5.
#pragma once

#include <qixel/formats/reader.hpp>

#include "formats/import/array_axes.hpp"

namespace qixel::formats {

inline constexpr std::size_t kCifarRecord = 1 + 3 * 32 * 32;
LabelledArray read_cifar(ByteView bytes);

/// The data and labels under their usual names, for each split that is asked for.
std::vector<LabelledArray> find_npz_data(const Members& members, const ReadOptions& options,
                                         DataSplit& split, Notes& notes);

/// Given the count and labels of a file's items, says which of them to read.
using Select = std::function<std::vector<std::size_t>(std::size_t count, const Labels& labels)>;

/// The selected items of a PennyLane data set, without labels.
DataSet read_pennylane(const Hdf5Source& source, const ReadOptions& options, const Select& select,
                       Notes& notes);

}  // namespace qixel::formats
