// Declares a subcommand's arguments. CLI11 does the parsing, and is compiled only in parser.cpp.
#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <optional>

#include <qixel/device.hpp>

namespace CLI {
class App;
}

namespace qixel::cli {

/// A wrong command line: exit status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Thrown by `Parser::parse` once it has printed the help.
struct HelpShown {};

inline constexpr std::int64_t kMaxInt = std::numeric_limits<int>::max();

/// How an argument appears in the help.
struct Argument {
  std::string name;   ///< "-o,--output", or "DATA" for a positional argument.
  std::string value;  ///< What stands for its value, such as "FILE". Empty for a positional one.
  std::string help;   ///< One short line; it should give the default.
  bool required = false;
};

/// Targets keep their values unless the argument is given, and must outlive `parse`.
class Parser {
 public:
  Parser(const std::string& command, const std::string& summary, const std::string& examples,
         std::vector<std::string> words);
  ~Parser();

  /// Starts a heading in the help for the options declared next.
  void section(std::string heading) { section_ = std::move(heading); }

  void flag(const std::string& name, const std::string& help, const std::function<void()>& given);
  void flag(const std::string& name, const std::string& help, bool& target) {
    flag(name, help, [&target] { target = true; });
  }
  void text(const Argument& argument, std::string& target);
  /// A positional argument that takes one word or more.
  void texts(const Argument& argument, std::vector<std::string>& target);
  /// Hands the value to `take`. An Error that it throws becomes a UsageError.
  void custom(const Argument& argument, const std::function<void(const std::string&)>& take);

  /// Target is any integer type, or an optional one. The bounds are inclusive.
  template <class Target>
  void integer(const Argument& argument, Target& target, std::int64_t low,
               std::int64_t high = kMaxInt) {
    custom(argument, [&target, low, high](const std::string& word) {
      target = parse_integer(word, low, high);
    });
  }

  /// Target is double or an optional one. The bounds are inclusive.
  template <class Target>
  void real(const Argument& argument, Target& target, double low, double high) {
    custom(argument,
           [&target, low, high](const std::string& word) { target = parse_real(word, low, high); });
  }

  /// An enum with Names; the help lists them. For an optional target, write `choice<Enum>`.
  template <class Enum, class Target>
  void choice(const std::string& name, const std::string& help, Target& target) {
    std::string choices;
    for (const char* value : Names<Enum>::values) {
      choices.append(choices.empty() ? "" : "|").append(value);
    }
    custom({name, choices, help},
           [&target](const std::string& word) { target = from_name<Enum>(word); });
  }

  template <class Enum>
  void choice(const std::string& name, const std::string& help, Enum& target) {
    choice<Enum, Enum>(name, help, target);
  }

  /// An option for each row of the struct's field table, but those that the caller spells itself.
  template <HasFields Options>
  void fields(Options& options, std::initializer_list<std::string_view> except = {}) {
    for_each_field(options, [&](const FieldInfo& field, auto& member) {
      if (std::find(except.begin(), except.end(), field.name) == except.end()) {
        add_field(field, member, member);
      }
    });
  }

  /// The same for just these rows.
  template <HasFields Options>
  void only_fields(Options& options, std::initializer_list<std::string_view> rows) {
    for_each_field(options, [&](const FieldInfo& field, auto& member) {
      if (std::find(rows.begin(), rows.end(), field.name) != rows.end()) {
        add_field(field, member, member);
      }
    });
  }

  /// A file to write, with one of these endings or an unknown one. `parse` refuses two outputs that
  /// are the same file. With no `endings`, the command checks the ending itself.
  void output(const Argument& argument, std::string& path, std::vector<std::string_view> endings);

  /// Has `parse` run a check of several values together. Its Error becomes a UsageError.
  void after_parse(std::function<void()> check) { checks_.push_back(std::move(check)); }

  /// Fills the targets. Throws UsageError or HelpShown.
  void parse();

  /// These throw an Error unless the whole word is a decimal number within the bounds.
  static std::int64_t parse_integer(const std::string& word, std::int64_t low, std::int64_t high);
  static double parse_number(const std::string& word);
  static double parse_real(const std::string& word, double low, double high);

 private:
  struct Output {
    std::string option;
    const std::string* path;
    std::vector<std::string_view> endings;
  };

  /// "--warm-start" for "warm_start".
  static std::string option_name(const FieldInfo& field);
  static std::vector<std::string> parse_list(const std::string& word);
  Device parse_device(const std::string& word);
  /// Between commas or spaces.
  static std::vector<std::uint32_t> parse_numbers(const std::string& word, std::uint32_t most);

  /// T is the type of `target`, or the one that it optionally holds.
  template <class Target, class T>
  void add_field(const FieldInfo& field, Target& target, const T& /*of_type*/) {
    const std::string name = option_name(field);
    const auto value = [&](const char* placeholder, auto parse) {
      custom({name, placeholder, field.help}, [&target, field, parse](const std::string& word) {
        const auto parsed = parse(word);
        check_field("it", parsed, field.range);
        target = static_cast<T>(parsed);
      });
    };
    if constexpr (kIsOptional<T>) {
      add_field(field, target, typename T::value_type{});
    } else if constexpr (std::is_same_v<T, bool>) {
      flag(name, field.help, [&target] { target = true; });
      if constexpr (kIsOptional<Target>) {
        flag("--no-" + name.substr(2), "Or not", [&target] { target = false; });
      }
    } else if constexpr (std::is_enum_v<T>) {
      choice<T, Target>(name, field.help, target);
    } else if constexpr (std::is_integral_v<T>) {
      constexpr auto kMost = std::min<std::uint64_t>(std::numeric_limits<T>::max(), INT64_MAX);
      const auto least = static_cast<std::int64_t>(std::max(field.range.least, 0.0));
      const auto most = field.range.most < static_cast<double>(kMost)
                            ? static_cast<std::int64_t>(field.range.most)
                            : std::int64_t{kMost};
      value("N",
            [least, most](const std::string& word) { return parse_integer(word, least, most); });
    } else if constexpr (std::is_floating_point_v<T>) {
      value("X", parse_number);
    } else if constexpr (std::is_same_v<T, std::vector<std::uint8_t>> ||
                         std::is_same_v<T, std::vector<std::uint32_t>>) {
      value("I,J", [](const std::string& word) {
        const auto numbers =
            parse_numbers(word, std::numeric_limits<typename T::value_type>::max());
        return T(numbers.begin(), numbers.end());
      });
    } else if constexpr (kIsVector<T>) {
      value("A,B", parse_list);
    } else if constexpr (std::is_same_v<T, Device>) {
      value("FILE|NAME", [this](const std::string& word) { return parse_device(word); });
    } else {
      value("TEXT", [](const std::string& word) { return word; });
    }
  }

  std::vector<Output> outputs_;
  std::string device_path_;
  std::vector<std::function<void()>> checks_;
  std::unique_ptr<CLI::App> app_;
  std::vector<std::string> words_;
  std::string section_ = "Options";
};

/// Runs a check of option values, turning an Error into a UsageError.
void check_usage(const std::function<void()>& check);

}  // namespace qixel::cli
