// Which pictures, if any, some states encode.
#pragma once

#include <qixel/data_set.hpp>
#include <qixel/formats/read_options.hpp>

#include "encoding/encoding_text.hpp"

namespace qixel::formats {

/// An encoding is inferred from the first so many states.
inline constexpr std::size_t kSampleItems = 64;

/// The side of pictures that have such states and the kind and channels of `like`; 0 if none do.
int side_of_states(int qubits, int patches, const Encoding& like) noexcept;
/// Fills in what the options leave open about states of this size. Throws if they cannot fit.
Encoding encoding_for(int qubits, int patches, int likely_channels, const ReadOptions& options);

/// For states that do not say how they are encoded: what the options ask for, and for the rest what
/// the states seem to be. Its order may differ from that of `options.encoding`.
std::optional<Encoding> likely_encoding(const Vectors& states, int patches,
                                        const ReadOptions& options);

/// Makes the states of pictures those of the same pictures in another order.
void reorder(Vectors& states, Encoding& encoding, PixelOrder order);

}  // namespace qixel::formats
