// Training, validation and test splits among files and folders.
#pragma once

#include "formats/import/reading_order.hpp"

namespace qixel::formats {

/// Drops the leading folders that all names share.
void strip_shared_folders(std::vector<Step>& steps);

/// Where there are splits, as seg_train/ beside seg_test/ or train-images beside t10k-images, keeps
/// the one that is asked for. Pictures lose the split's folder from their names.
DataSplit keep_split(std::vector<Step>& steps, const ReadOptions& options);

/// Throws unless the names of these files differ only in their numbers and splits.
void check_one_data_set(std::span<const Step> steps);

}  // namespace qixel::formats
