// Finds the functions of LPC source, and the objects that it sets up: its own, and its clones.
#pragma once

#include <deque>
#include <map>

#include "read/lpc/lpc_preprocessor.h"

namespace tabard {

struct LpcCall {
  // Its name's index among the tokens.
  std::size_t at;
  std::string name;
  std::vector<LpcTokens> arguments;
  // The whole statement with its `;`, if the call is one that no condition of its own guards.
  LpcTokens statement;
  // Nothing uses its result.
  bool is_for_effect = false;
  bool is_on_another = false;
  // The blocks that are open around it in its function, and where that starts.
  std::size_t depth = 0, function = 0;
};

// A stretch of tokens, from `begin` up to `end`.
struct LpcSpan {
  std::size_t begin = 0, end = 0;

  bool holds(std::size_t at) const { return at >= begin && at < end; }
  auto operator<=>(const LpcSpan&) const = default;
};

struct LpcFunction {
  // Empty for the code of a macro that nothing uses.
  std::string name;
  // From its `{` up to its `}`.
  LpcSpan body;
  LpcTokens parameters;
  std::vector<LpcCall> calls;
  std::vector<LpcTokens> returns;
};

struct LpcObject {
  // What follows the file's path in its id; empty for the file's own.
  std::string suffix;
  // The token that it is placed at.
  std::size_t at = 0;
  // What it inherits or is cloned from: the last step, in lower case. A header's macro stands for itself in `kinds`,
  // and for its value in `other_kinds`.
  std::vector<std::string> kinds, other_kinds;
  std::vector<LpcCall> calls;
  // It is the file's own, or was handed that, so the file's functions are its hooks.
  bool has_functions = false;
  // A macro or a header clones it.
  bool is_expanded = false;
};

class LpcProgram {
 public:
  explicit LpcProgram(LpcSource source);

  LpcTokens tokens() const { return tokens_; }
  const std::optional<LpcProblem>& problem() const { return problem_; }
  const std::vector<LpcFunction>& functions() const { return functions_; }
  // The file's own comes first.
  const std::deque<LpcObject>& objects() const { return objects_; }

  bool is(std::size_t at, std::string_view symbol) const { return at < tokens_.size() && tokens_[at].is(symbol); }
  // The bracket that pairs with this one; 0 for any other token.
  std::size_t partner(std::size_t at) const { return partner_[at]; }
  std::size_t end_of_statement(std::size_t at) const;
  LpcTokens between(std::size_t begin, std::size_t end) const {
    return tokens().subspan(begin, std::max(begin, end) - begin);
  }

 private:
  bool is_call(std::size_t at) const { return is(at + 1, "(") && tokens_[at].kind == LpcToken::Kind::name; }
  bool is_cloning(std::size_t at) const;
  std::vector<LpcTokens> arguments_of(std::size_t call) const;
  std::string variable_before(std::size_t end) const;
  void pair_brackets();
  void add_unused_code(std::vector<LpcToken> code);
  void read_top_level();
  void read_body(LpcFunction& function);
  void read_assignment(std::size_t equals);
  void read_call(std::size_t at, std::size_t depth, LpcFunction& function);
  LpcObject& add_clone(std::size_t call, const std::string& variable, std::size_t at);
  void number_clones();
  void find_own_calls();

  std::vector<LpcToken> tokens_;
  std::optional<LpcProblem> problem_;
  std::vector<std::size_t> partner_;
  std::vector<LpcFunction> functions_;
  std::deque<LpcObject> objects_{1};
  std::map<std::string, LpcObject*> clones_;
  // The call that the last assignment has taken as its clone.
  std::size_t assigned_call_ = 0;
};

}  // namespace tabard
