// Picks the subcommand, and turns how it ended into one line and an exit status.
#include <sys/stat.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "commands/commands.hpp"
#include "interrupt.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

constexpr int kBadInput = 1;
constexpr int kBadUsage = 2;

constexpr std::array kCommands{&kDemo,  &kEncode,  &kCompile, &kSimulate, &kDecode, &kExport,
                               &kTrain, &kPredict, &kRefit,   &kMerge,    &kInfo};

void print_overview(std::FILE* stream) {
  std::fputs(
      "qixel turns pictures into shallow quantum circuits, simulates them and trains classifiers.\n"
      "\nUsage: qixel COMMAND [ARGUMENTS]\n\n",
      stream);
  for (const Command* command : kCommands) {
    std::fprintf(stream, "  %-10s%s\n", command->name, command->summary);
  }
  std::fputs("\nStart with 'qixel demo'. 'qixel COMMAND --help' gives options and examples.\n",
             stream);
}

const Command& find_command(const std::string& name) {
  const auto found = std::find_if(kCommands.begin(), kCommands.end(),
                                  [&](const Command* command) { return name == command->name; });
  if (found == kCommands.end()) {
    throw UsageError("there is no command '" + name + "'; see 'qixel --help'");
  }
  return **found;
}

void dispatch(const std::string& name, std::vector<std::string> words) {
  if (name == "--version") {
    std::printf("qixel %s\n", version());
    return;
  }
  if (name == "--help" || name == "-h" || name == "help") {
    if (words.empty()) {
      print_overview(stdout);
    } else {
      dispatch(words.front(), {"--help"});
    }
    return;
  }
  const Command& command = find_command(name);
  Parser parser(command.name, command.summary, command.examples, std::move(words));
  try {
    command.run(parser);
  } catch (const HelpShown&) {
    return;
  } catch (const UsageError& error) {
    throw UsageError(formatted("{}; see 'qixel {} --help'", error.what(), command.name));
  }
}

/// A write to a pipe fails only because its reader has had enough.
bool is_pipe(std::FILE* stream) {
  struct stat status {};
  return fstat(fileno(stream), &status) == 0 &&
         (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

int run(int argc, char** argv) {
  if (argc < 2) {
    print_overview(stderr);
    return kBadUsage;
  }
  try {
    dispatch(argv[1], {argv + 2, argv + argc});
    if ((std::fflush(stdout) != 0 || std::ferror(stdout) != 0) && !is_pipe(stdout)) {
      fail("cannot write to standard output");
    }
    return 0;
  } catch (const Interrupted&) {
    std::fflush(stdout);
  } catch (const UsageError& error) {
    note(error.what());
    return kBadUsage;
  } catch (const std::bad_alloc&) {
    note("out of memory");
  } catch (const std::exception& error) {
    note(error.what());
  }
  return kBadInput;
}

}  // namespace

}  // namespace qixel::cli

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit then fails the write, as a full disk does.
  std::signal(SIGPIPE, SIG_IGN);  // A reader that leaves, as `head` does, must not cost the work.
  const int status = qixel::cli::run(argc, argv);
  qixel::cli::deliver_interrupt();
  return status;
}
