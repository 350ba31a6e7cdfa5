// Connects the command line to the real console and disk.
#include <cstdio>
#include <new>

#include "base/platform.h"
#include "cli/command.h"

int main(int argc, char** argv) {
  using namespace tabard;
  const auto writer = [](std::FILE* stream) {
    return [stream](std::string_view text) {
      std::fwrite(text.data(), 1, text.size(), stream);
      std::fflush(stream);
    };
  };
  Exit exit = Exit::not_done;
  try {
    const std::vector<std::string> arguments = start_process(argc, argv);
    DiskFileSystem files;
    const bool is_plain = environment_variable("TERM") == "dumb";
    Console console{files,
                    working_folder(),
                    writer(stdout),
                    writer(stderr),
                    is_terminal(stdout) && !is_plain && environment_variable("NO_COLOR").empty(),
                    is_terminal(stderr) && !is_plain,
                    [](std::span<char> buffer) { return std::fread(buffer.data(), 1, buffer.size(), stdin); }};
    run_on_threads(1, [&](unsigned /*thread*/) { exit = run_command_line(arguments, console); });
  } catch (const std::bad_alloc&) {
    std::fputs("error: out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
  }
  if (std::ferror(stdout) == 0) return static_cast<int>(exit);
  std::fputs("error: cannot write to standard output\n", stderr);
  return static_cast<int>(Exit::not_done);
}
