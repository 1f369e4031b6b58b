#include "parser.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <iomanip>
#include <sstream>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <qixel/native/device_files.hpp>

#include "base/text.hpp"
#include "outputs.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

constexpr std::size_t kHelpColumn = 34;

CLI::Option* add_help(CLI::Option* option, const Argument& argument, const std::string& section) {
  return option->type_name(argument.value)->required(argument.required)->group(section);
}

}  // namespace

Parser::Parser(const std::string& command, const std::string& summary, const std::string& examples,
               std::vector<std::string> words)
    : app_(std::make_unique<CLI::App>(summary, "qixel " + command)), words_(std::move(words)) {
  app_->footer("Examples:\n" + examples);
  app_->get_formatter()->column_width(kHelpColumn);
  app_->get_formatter()->label("REQUIRED", "");
  app_->get_formatter()->label("Positionals", "Arguments");
  app_->set_help_flag("-h,--help", "Show this help")->group(section_);
}

Parser::~Parser() = default;

void Parser::flag(const std::string& name, const std::string& help,
                  const std::function<void()>& given) {
  app_->add_flag_callback(name, given, help)->group(section_);
}

void Parser::text(const Argument& argument, std::string& target) {
  custom(argument, [&target](const std::string& word) {
    if (word.empty()) {
      fail("the value is empty");
    }
    target = word;
  });
}

void Parser::texts(const Argument& argument, std::vector<std::string>& target) {
  const CLI::callback_t callback = [&target](const CLI::results_t& words) {
    target = words;
    return true;
  };
  add_help(app_->add_option(argument.name, callback, argument.help), argument, section_)
      ->expected(1, -1)
      ->allow_extra_args();
}

void Parser::custom(const Argument& argument, const std::function<void(const std::string&)>& take) {
  const std::string name = argument.name.substr(argument.name.find(',') + 1);
  const CLI::callback_t callback = [name, take](const CLI::results_t& words) {
    try {
      take(words.front());
    } catch (const Error& error) {
      throw UsageError(name + ": " + error.what());
    }
    return true;
  };
  add_help(app_->add_option(argument.name, callback, argument.help), argument, section_);
}

void Parser::output(const Argument& argument, std::string& path,
                    std::vector<std::string_view> endings) {
  text(argument, path);
  outputs_.push_back(
      {argument.name.substr(argument.name.find(',') + 1), &path, std::move(endings)});
}

void Parser::parse() {
  std::reverse(words_.begin(), words_.end());  // CLI11 takes them last first.
  try {
    app_->parse(words_);
  } catch (const CLI::CallForHelp&) {
    std::fputs(app_->help().c_str(), stdout);
    throw HelpShown{};
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  std::for_each(checks_.begin(), checks_.end(), check_usage);
  std::erase_if(outputs_, [](const Output& output) { return output.path->empty(); });
  for (auto output = outputs_.begin(); output != outputs_.end(); ++output) {
    for (auto other = outputs_.begin(); other != output; ++other) {
      if (same_output(*output->path, *other->path)) {
        throw UsageError(formatted("{} and {} name the same file", other->option, output->option));
      }
    }
    if (!device_path_.empty() && same_output(*output->path, device_path_)) {
      throw UsageError(formatted("--device and {} name the same file", output->option));
    }
    check_ending(*output->path, output->endings);
  }
}

std::int64_t Parser::parse_integer(const std::string& word, std::int64_t low, std::int64_t high) {
  std::int64_t value = 0;
  const char* end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, value);
  if (error != std::errc{} || stop != end || value < low || value > high) {
    fail("'{}' is not a whole number from {} to {}", word, low, high);
  }
  return value;
}

double Parser::parse_number(const std::string& word) {
  char* stop = nullptr;
  const double value = std::strtod(word.c_str(), &stop);
  if (word.empty() || *stop != '\0') {
    fail("'{}' is not a number", word);
  }
  return value;
}

double Parser::parse_real(const std::string& word, double low, double high) {
  const double value = parse_number(word);
  check_range("it", value, {low, high});
  return value;
}

Device Parser::parse_device(const std::string& word) {
  device_path_ = built_in_device(word) ? "" : word;
  return open_device(word);
}

std::vector<std::uint32_t> Parser::parse_numbers(const std::string& word, std::uint32_t most) {
  constexpr const char* kBetween = ", []";
  std::vector<std::uint32_t> numbers;
  for (std::size_t end = 0, at = 0; (at = word.find_first_not_of(kBetween, end)) != word.npos;) {
    end = word.find_first_of(kBetween, at);
    numbers.push_back(parse_integer(word.substr(at, end - at), 0, most));
  }
  return numbers;
}

std::vector<std::string> Parser::parse_list(const std::string& word) {
  std::vector<std::string> items;
  std::istringstream text(word + ',');
  while (text.peek() != std::istringstream::traits_type::eof()) {
    std::string& item = items.emplace_back();
    const bool is_whole = text.peek() == '"' ? text >> std::quoted(item) && text.get() == ','
                                             : std::getline(text, item, ',').good();
    if (!is_whole || item.empty()) {
      fail(R"(expected names between commas, such as 0,1 or "a, b",c)");
    }
  }
  return items;
}

std::string Parser::option_name(const FieldInfo& field) {
  std::string name = std::string("--") + field.name;
  std::replace(name.begin(), name.end(), '_', '-');
  return name;
}

void check_usage(const std::function<void()>& check) {
  try {
    check();
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
}

}  // namespace qixel::cli
