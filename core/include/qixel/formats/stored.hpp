// qixel's own files, as the members of an .npz.
#pragma once

#include <qixel/data_set.hpp>
#include <qixel/fields.hpp>
#include <qixel/formats/file_kind.hpp>

namespace qixel {

/// The newest that this release reads. A file is version 1 unless it has a member that is newer.
inline constexpr int kFormatVersion = 2;

/// The members `format` and `format_version`. The `put` functions raise the version as they need.
Members stored_members(FileKind kind);
/// Marks a stored file as one that a reader of version 1 would misread.
void need_version_2(Members& members);
/// `circuit_set`, `state_set` or `model` for a stored file, else `npz`. Needs only `format`.
FileKind stored_kind(const Members& members);
/// Throws unless this is a stored file of that kind, in a version that this release reads.
void check_stored(const Members& members, FileKind kind);

/// The members `side`, `channels`, `order` and `patches`, and `encoding` unless it is FRQI.
void put_encoding(Members& members, const Encoding& encoding);
/// Validated. Absent if there is no member `side`.
std::optional<Encoding> get_encoding(const Members& members);

template <>
struct Fields<Preparation> {
  using T = Preparation;
  static constexpr const char* name = "Preparation";
  static constexpr std::tuple rows{Field{"deskew", &T::deskew},
                                   Field{"feature_means", &T::feature_means},
                                   Field{"feature_scales", &T::feature_scales},
                                   Field{"constant", &T::constant}, Field{"centre", &T::centre}};
};

/// No members if it does nothing. They borrow from `preparation`.
void put_preparation(Members& members, const Preparation& preparation);
/// The caller checks that it fits the states.
Preparation get_preparation(const Members& members);

/// The members `length` and `features`, where they are known.
void put_features(Members& members, std::size_t length, std::span<const std::string> features);
void get_features(const Members& members, std::size_t& length, std::vector<std::string>& features);

enum class AngleStorage : std::uint8_t { float64, int16 };

/// The angle that int16 storage gives back: a multiple of 4 pi / 65536 in [-2 pi, 2 pi).
double rounded_angle(double angle) noexcept;

/// A circuit set, a state set, or pictures as `images` and `labels`. The result borrows from
/// `data`, so large sets are not copied. With int16, first apply `rounded_angle` and recompute
/// fidelities.
Members to_members(const DataSet& data, AngleStorage angles = AngleStorage::float64);
/// A state set for the states of any kind of set, without the member `states` itself: the caller
/// adds that, as floats of shape (count, 2^qubits) or (count, patches, 2^qubits). Borrows too.
Members state_set_members(const DataSet& data);

/// These validate everything and ignore members that they do not know. Pass an rvalue to have the
/// angles or amplitudes moved, not copied.
DataSet circuit_set_from_members(Members members);
DataSet state_set_from_members(Members members);

}  // namespace qixel
