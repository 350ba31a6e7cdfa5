// Follows constants through the variables of LPC source, without running it. Where branches give a variable different
// values, an object has a version for each.
#pragma once

#include "read/lpc/lpc_program.h"

namespace tabard {

class LpcVariables {
 public:
  explicit LpcVariables(const LpcProgram& program);

  // The branches that lead to different versions of what these calls set up. An empty span is the way past them all.
  std::vector<LpcSpan> branches_for(std::span<const LpcCall* const> calls) const;
  // `tokens` of the program, with the values that their variables have after `branch`.
  std::vector<LpcToken> with_values(LpcTokens tokens, LpcSpan branch, int depth = 0) const;

 private:
  struct Write {
    std::size_t at;
    // Empty where it is changed in some other way than by `=`.
    LpcTokens value;
    // The code that runs only if this does.
    LpcSpan region;
  };

  void read_block(LpcSpan block);
  void note_write(std::size_t at, LpcSpan region);
  bool is_variable(std::size_t at) const;
  const LpcFunction* function_at(std::size_t at) const;
  // Those in its function that may be the last before this use of a variable, the latest first.
  std::vector<const Write*> writes_before(std::size_t use) const;
  const Write* find_write(std::size_t use, LpcSpan branch) const;

  const LpcProgram& program_;
  // By name, in order.
  std::map<std::string_view, std::vector<Write>> writes_;
  std::vector<LpcSpan> loops_;
};

}  // namespace tabard
