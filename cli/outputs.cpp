#include "outputs.hpp"

#include <algorithm>

namespace qixel::cli {

void add_output(Parser& parser, const std::string& value, const std::string& help,
                std::string& path, std::vector<std::string_view> endings) {
  parser.output({"-o,--output", value, help + " (required)", true}, path, std::move(endings));
}

void check_ending(const std::string& path, std::span<const std::string_view> endings) {
  const auto ends = [own = extension_of(path)](std::string_view ending) { return own == ending; };
  constexpr std::array kKnown{".csv", ".gz",  ".h5", ".jpeg", ".jpg", ".json", ".npy",  ".npz",
                              ".pdf", ".png", ".py", ".qasm", ".svg", ".tsv",  ".xlsx", ".zip"};
  if (!endings.empty() && std::any_of(kKnown.begin(), kKnown.end(), ends) &&
      std::none_of(endings.begin(), endings.end(), ends)) {
    std::string kinds;
    for (const std::string_view ending : endings) {
      kinds.append(kinds.empty() ? "" : " or ").append(ending);
    }
    throw UsageError(path + ": this output is a " + kinds + " file");
  }
}

std::optional<OutputFile> optional_output(const std::string& path,
                                          std::span<const std::string> inputs) {
  if (path.empty()) {
    return std::nullopt;
  }
  return std::optional<OutputFile>(std::in_place, path, inputs);
}

}  // namespace qixel::cli
