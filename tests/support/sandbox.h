// Runs the whole program in memory, over the real disk for reading, so that no test leaves a file behind.
#pragma once

#include <random>
#include <set>
#include <string>
#include <vector>

#include "base/file_system.h"

namespace tabard::test {

inline bool is_rewriting = false;
inline const std::string root = TABARD_ROOT;

struct Run {
  int exit = 0;
  std::string out, error;
  // Both, in the order in which they were written.
  std::string all;
};

// One finding of `--format json`.
struct Found {
  std::string rule, severity, file, key, message;
  int line = 0, column = 0;
};

class Sandbox {
 public:
  explicit Sandbox(std::string folder = "/project") : folder_(std::move(folder)) {}

  Sandbox& write(const std::string& path, std::string_view bytes);
  // Empty if it is not there.
  std::string read(const std::string& path) const;
  FileSystem& files() { return files_; }

  // The words after `tabard`; quotes group them, as in a shell.
  Run run(const std::string& line);
  Run run(const std::vector<std::string>& arguments);
  std::vector<Found> findings(const std::string& line);
  // The expression's value as JSON, or what went wrong.
  std::string eval(const std::string& expression, const std::string& options = "");

 private:
  std::string folder_;
  DiskFileSystem disk_;
  MemoryFileSystem files_{&disk_};
};

// Whether a file of the repository holds this text; with `--rewrite`, makes it so.
bool matches_file(const std::string& path, const std::string& text);
bool is_same_json(const std::string& a, const std::string& b);

// How many rounds a property test runs: `usual` times the environment's TABARD_ROUNDS_FACTOR, if that is set.
int rounds(int usual);

// Seeded, and the same with every standard library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : generator_(seed) {}
  std::uint64_t bits() { return generator_(); }
  int between(int low, int high) { return low + static_cast<int>(bits() % static_cast<std::uint64_t>(high - low + 1)); }
  bool one_in(int n) { return between(1, n) == 1; }
  std::string among(const std::vector<std::string>& choices) { return choices[bits() % choices.size()]; }

 private:
  std::mt19937_64 generator_;
};

}  // namespace tabard::test
