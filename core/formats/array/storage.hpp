// Making arrays within the limit on size.
#pragma once

#include <qixel/formats/file_kind.hpp>

#include "base/text.hpp"

namespace qixel::formats {

/// Bytes in an array of this shape. Throws if that is over the limit, however large the extents.
std::size_t byte_count(Dtype dtype, const Shape& shape);
/// Zeroed, with storage of its own.
Array allocate_array(Dtype dtype, Shape shape);
std::span<std::uint8_t> writable_bytes(const Array& allocated) noexcept;
/// Swaps the byte order of every element.
Array byte_swapped(const Array& array);
/// Throws unless a file has just the bytes that its header promises.
void check_payload(Dtype dtype, const Shape& shape, std::uint64_t available);

/// The element type of an .npy file, from its start.
Dtype npy_dtype(ByteView head);

/// UTF-8 as it is. Other text has its bytes past ASCII spelt as \xE9, so that names stay distinct.
std::string escaped_text(std::string_view text);

}  // namespace qixel::formats
