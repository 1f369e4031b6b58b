// qixel's own files, as the members of an .npz.
#pragma once

#include <qixel/data_set.hpp>
#include <qixel/fields.hpp>
#include <qixel/formats/file_kind.hpp>

namespace qixel {

/// The newest that this release reads. A file is version 1 unless it has a member that is newer.
inline constexpr int kFormatVersion = 2;

/// The members `format` and `format_version`.
Members stored_members(FileKind kind);
/// `circuit_set`, `state_set` or `model` for a stored file, else `npz`. Needs only `format`.
FileKind stored_kind(const Members& members);
/// Throws unless this is a stored file of that kind, in a version that this release reads.
void check_stored(const Members& members, FileKind kind);

template <>
struct Fields<Preparation> {
  using T = Preparation;
  static constexpr const char* name = "Preparation";
  static constexpr std::tuple rows{Field{"deskew", &T::deskew},
                                   Field{"feature_means", &T::feature_means},
                                   Field{"feature_scales", &T::feature_scales},
                                   Field{"constant", &T::constant},
                                   Field{"centre", &T::centre},
                                   Field{"axes", &T::axes},
                                   Field{"offsets", &T::offsets}};
};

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
/// Exactly the set that `to_members` was given, pictures too.
DataSet data_set_from_members(Members members);

}  // namespace qixel
