// The members that stored sets, counts and models share. Each `put` raises the version if it must.
#pragma once

#include <qixel/formats/stored.hpp>

namespace qixel {

/// Marks a stored file as one that a reader of version 1 would misread.
void need_version_2(Members& members);

/// The members `side`, `channels`, `order` and `patches`, and `encoding` unless it is FRQI.
void put_encoding(Members& members, const Encoding& encoding);
/// Validated. Absent if there is no member `side`.
std::optional<Encoding> get_encoding(const Members& members);

/// No members if it does nothing. They borrow from `preparation`.
void put_preparation(Members& members, const Preparation& preparation);
/// The caller checks that it fits the states.
Preparation get_preparation(const Members& members);

/// The members `length` and `features`, where they are known.
void put_features(Members& members, std::size_t length, std::span<const std::string> features);
void get_features(const Members& members, std::size_t& length, std::vector<std::string>& features);

}  // namespace qixel
