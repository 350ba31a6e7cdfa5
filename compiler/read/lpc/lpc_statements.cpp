#include "read/lpc/lpc.h"
#include "read/lpc/lpc_lexer.h"

namespace tabard {
// An argument or an item of an array counts as a statement too.
std::vector<Range> find_lpc_statements(const SourceFile& file) {
  constexpr std::size_t none = SIZE_MAX;
  std::vector<Range> statements;
  // The statement that is under way inside each open bracket.
  std::vector<std::size_t> open{none};
  for (LpcLexer lexer(file.text); lexer.has_more();) {
    if (lexer.is_at_directive()) {
      lexer.skip_line();
      continue;
    }
    const LpcToken token = lexer.token();
    if (token.closes() && open.size() > 1) open.pop_back();
    if (open.back() == none) {
      open.back() = statements.size();
      statements.emplace_back(file.at(token.offset));
    }
    Range& statement = statements[open.back()];
    statement = {statement.begin, file.at(token.end)};
    if (token.is(";") || token.is(",") || token.is("}")) open.back() = none;
    if (token.opens()) open.push_back(none);
  }
  return statements;
}

}  // namespace tabard
