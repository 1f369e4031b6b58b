// Class names that were probably meant to be one.
#include <algorithm>

#include "formats/csv/rows.hpp"
#include "formats/import/labels.hpp"

namespace qixel::formats {
namespace {

/// Names are compared in pairs.
constexpr std::size_t kMostCompared = 1000;
constexpr std::size_t kMostSimilarNotes = 5;
/// Stands for a letter with combining marks, which matches any precomposed letter.
constexpr char32_t kMarkedLetter = 0x110000;

bool is_within(char32_t point, char32_t first, char32_t last) noexcept {
  return point >= first && point <= last;
}

/// In lower case for Latin, Greek and Cyrillic, without spaces and most punctuation, and composed.
std::u32string folded_name(std::string_view name) {
  std::u32string folded;
  for (const char32_t point : to_utf32(name)) {
    const bool follows = !folded.empty();
    if (follows && (is_within(point, 0x300, 0x36F) || is_within(point, 0x3099, 0x309A))) {
      folded.back() = kMarkedLetter;
    } else if (follows && is_within(point, 0x1161, 0x1175)) {  // Hangul composes by arithmetic.
      folded.back() = 0xAC00 + ((folded.back() - 0x1100) * 21 + (point - 0x1161)) * 28;
    } else if (follows && is_within(point, 0x11A8, 0x11C2)) {
      folded.back() += point - 0x11A7;
    } else if (std::u32string_view(U" \u00A0._-,;:!'\"").find(point) == std::string::npos) {
      const bool upper = is_within(point, 'A', 'Z') || is_within(point, 0xC0, 0xDE) ||
                         is_within(point, 0x391, 0x3A9) || is_within(point, 0x410, 0x42F);
      folded += upper ? point + 32 : point;
    }
  }
  return folded;
}

bool same_letter(char32_t a, char32_t b) noexcept {
  return a == b || (std::max(a, b) == kMarkedLetter && std::min(a, b) >= 0xC0);
}

}  // namespace

void note_similar_classes(std::span<const std::string> classes, Notes& notes) {
  classes = classes.first(std::min(classes.size(), kMostCompared));
  std::vector<std::u32string> names;
  std::vector<std::optional<double>> numbers;
  for (const std::string& name : classes) {
    names.push_back(folded_name(name));
    numbers.push_back(parse_decimal(name));
  }
  const auto similar = [&](std::size_t a, std::size_t b) {
    if (numbers[a] || numbers[b]) {
      return numbers[a] == numbers[b];
    }
    // "A" and "a" are different classes in a set of letters.
    return names[a].size() > 1 && std::equal(names[a].begin(), names[a].end(), names[b].begin(),
                                             names[b].end(), same_letter);
  };
  std::vector<bool> listed(classes.size());
  for (std::size_t a = 0, noted = 0; a < classes.size() && noted < kMostSimilarNotes; ++a) {
    std::string others;
    for (std::size_t b = a + 1; b < classes.size() && !listed[a]; ++b) {
      if (similar(a, b)) {
        append_format(others, " and {}", excerpt(classes[b]));
        listed[b] = true;
      }
    }
    if (!others.empty()) {
      notes.push_back(
          formatted("{}{} look alike but are spelt differently, so they are separate classes",
                    excerpt(classes[a]), others));
      ++noted;
    }
  }
}

}  // namespace qixel::formats
