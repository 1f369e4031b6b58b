// What the name of a file, a folder or an array says about it.
#pragma once

#include <set>

#include <qixel/formats/reader.hpp>

namespace qixel::formats {

/// The last part of a path.
std::string_view file_name(std::string_view path) noexcept;

/// Whether a file found in a folder is taken for a picture, and for other data.
bool is_picture_name(std::string_view path);
bool is_data_name(std::string_view path);
/// Whether a file may be an IDX or .npy array. It is then no pipe, and can be read twice.
bool may_be_array_name(std::string_view path);
/// For a well-known format that qixel does not read, a line that says which to bring; else empty.
std::string_view advice_for_name(std::string_view path);
/// EMNIST's own files, and the tables made from them, hold each picture transposed.
bool is_emnist_name(std::string_view path);

enum class Part : std::uint8_t { none, training, validation, test };

/// The split that a name such as "seg_train", "X_test" or "t10k-images" speaks of, and its other
/// words in lower case.
std::pair<Part, std::string> part_of(std::string_view name);

/// The one part to read among those present, or none to read all. Sets `split` to match.
std::optional<Part> choose_part(const std::set<Part>& present, const ReadOptions& options,
                                DataSplit& split);

}  // namespace qixel::formats
