#include "formats/stored/shared_members.hpp"

#include "base/text.hpp"

namespace qixel {
namespace {

/// Calls `visit(name, values)` for each list in a Preparation or a const one.
template <class AnyPreparation, class Visit>
void visit_lists(AnyPreparation& preparation, Visit visit) {
  visit("feature_means", preparation.feature_means);
  visit("feature_scales", preparation.feature_scales);
  visit("centre", preparation.centre);
  visit("component_axes", preparation.axes);
  visit("component_offsets", preparation.offsets);
}

}  // namespace

Members stored_members(FileKind kind) {
  Members members{{"format", text_array(name_of(kind))}, {"format_version", scalar_array(1)}};
  if (kind == FileKind::state_set) {
    need_version_2(members);
  }
  return members;
}

void need_version_2(Members& members) {
  members["format_version"] = scalar_array(2);
}

FileKind stored_kind(const Members& members) {
  const auto format = members.find("format");
  if (format != members.end() && format->second.dtype.kind == 'U' && format->second.size() == 1) {
    for (const FileKind kind : {FileKind::circuit_set, FileKind::state_set, FileKind::model}) {
      if (member_text(members, "format") == name_of(kind)) {
        return kind;
      }
    }
  }
  return FileKind::npz;
}

void check_stored(const Members& members, FileKind kind) {
  if (const FileKind found = stored_kind(members); found != kind) {
    fail("expected a {}, found {}", name_of(kind),
         found == FileKind::npz ? "other arrays" : formatted("a {}", name_of(found)));
  }
  const int version = member_scalar<int>(members, "format_version");
  if (version < 1) {
    fail("there is no format version {}", version);
  }
  if (version > kFormatVersion) {
    fail("format version {} is newer than this release reads ({}); update qixel", version,
         kFormatVersion);
  }
}

void put_encoding(Members& members, const Encoding& encoding) {
  members["side"] = scalar_array(encoding.side);
  members["channels"] = scalar_array(encoding.channels);
  members["order"] = text_array(name_of(encoding.order));
  members["patches"] = scalar_array(encoding.patches);
  if (encoding.kind != EncodingKind::frqi) {
    members["encoding"] = text_array(name_of(encoding.kind));
    need_version_2(members);
  }
  if (encoding.white != Encoding{}.white) {
    members["white"] = scalar_array(encoding.white);
    need_version_2(members);
  }
}

std::optional<Encoding> get_encoding(const Members& members) {
  if (!members.contains("side")) {
    return std::nullopt;
  }
  Encoding encoding{member_scalar<int>(members, "side"), member_scalar<int>(members, "channels"),
                    from_name<PixelOrder>(member_text(members, "order")),
                    member_scalar<int>(members, "patches")};
  if (members.contains("encoding")) {
    encoding.kind = from_name<EncodingKind>(member_text(members, "encoding"));
  }
  if (members.contains("white")) {
    encoding.white = member_scalar<double>(members, "white");
  }
  check(encoding);
  return encoding;
}

void put_preparation(Members& members, const Preparation& preparation) {
  if (preparation == Preparation{}) {
    return;
  }
  need_version_2(members);
  members["deskew"] = scalar_array<std::uint8_t>(preparation.deskew ? 1 : 0);
  members["feature_constant"] = scalar_array(preparation.constant);
  visit_lists(preparation, [&](const char* name, const std::vector<double>& values) {
    members[name] = borrow_array(values);
  });
}

Preparation get_preparation(const Members& members) {
  Preparation preparation;
  if (members.contains("deskew")) {
    preparation.deskew = member_scalar<std::uint8_t>(members, "deskew") != 0;
    preparation.constant = member_scalar<double>(members, "feature_constant");
    visit_lists(preparation, [&](const char* name, std::vector<double>& values) {
      values = member_values<double>(members, name);
    });
  }
  return preparation;
}

void put_features(Members& members, std::size_t length, std::span<const std::string> features) {
  if (length > 0) {
    members["length"] = scalar_array<std::uint64_t>(length);
    need_version_2(members);
  }
  if (!features.empty()) {
    members["features"] = texts_array(features);
  }
}

void get_features(const Members& members, std::size_t& length, std::vector<std::string>& features) {
  if (members.contains("length")) {
    length = member_scalar<std::uint32_t>(members, "length");
  }
  if (members.contains("features")) {
    features = member_texts(members, "features");
  }
}

}  // namespace qixel
