#include "read/lpc/lpc_constants.h"

#include <utility>

#include "base/numbers.h"

namespace tabard {
namespace {

using Kind = LpcToken::Kind;

constexpr int deepest = 32;
constexpr std::size_t most_tokens = 20'000;

struct Constant {
  std::optional<std::int64_t> number;
  std::string text;
  std::string as_text() const { return number ? std::to_string(*number) : text; }
};

// Macros may name each other in a circle, or double at each step. `steps` bounds both.
bool expand(LpcTokens tokens, const LpcSource& source, int depth, std::size_t& steps, std::vector<LpcToken>& expanded) {
  for (const LpcToken& token : tokens) {
    const auto macro = token.kind == Kind::name ? source.macros.find(token.text) : source.macros.end();
    steps += 1 + token.text.size() / 64;
    if (steps > most_tokens || depth > deepest) return false;
    if (macro == source.macros.end()) {
      expanded.push_back(token);
    } else if (!expand(macro->second, source, depth + 1, steps, expanded)) {
      return false;
    }
  }
  return true;
}

class Folder {
 public:
  explicit Folder(LpcTokens tokens) : rest_(tokens) {}

  std::optional<Constant> fold() {
    std::optional<Constant> value = sum(0);
    return rest_.empty() ? value : std::nullopt;
  }

 private:
  bool take(std::string_view symbol) {
    const bool is_there = !rest_.empty() && rest_[0].is(symbol);
    if (is_there) rest_ = rest_.subspan(1);
    return is_there;
  }

  static std::optional<Constant> of(std::optional<std::int64_t> number) {
    return number ? std::optional(Constant{number}) : std::nullopt;
  }

  std::optional<Constant> operand(int depth) {
    if (rest_.empty() || depth > deepest) return std::nullopt;
    if (take("-")) {
      const std::optional<Constant> value = operand(depth + 1);
      return value && value->number ? of(checked_subtract(0, *value->number)) : std::nullopt;
    }
    if (take("(")) {
      const std::optional<Constant> value = sum(depth + 1);
      return take(")") ? value : std::nullopt;
    }
    if (rest_[0].kind == Kind::number) return of(parse_integer(std::exchange(rest_, rest_.subspan(1))[0].text));
    if (rest_[0].kind != Kind::text) return std::nullopt;
    Constant value;
    for (; !rest_.empty() && rest_[0].kind == Kind::text; rest_ = rest_.subspan(1)) value.text += rest_[0].text;
    return value;
  }

  std::optional<Constant> product(int depth) {
    std::optional<Constant> left = operand(depth);
    for (bool multiplies = false; left && ((multiplies = take("*")) || take("/"));) {
      const std::optional<Constant> right = operand(depth);
      if (!right || !right->number || !left->number || (!multiplies && *right->number <= 0)) return std::nullopt;
      left = of(multiplies ? checked_multiply(*left->number, *right->number) : *left->number / *right->number);
    }
    return left;
  }

  std::optional<Constant> sum(int depth) {
    std::optional<Constant> left = product(depth);
    for (bool adds = false; left && ((adds = take("+")) || take("-"));) {
      const std::optional<Constant> right = product(depth);
      if (!right || (!adds && !(left->number && right->number))) return std::nullopt;
      left = left->number && right->number ? of((adds ? checked_add : checked_subtract)(*left->number, *right->number))
                                           : Constant{{}, left->as_text() + right->as_text()};
    }
    return left;
  }

  LpcTokens rest_;
};

// The items of an array may come from macros, which stand anywhere in the file.
Range range_of(LpcTokens tokens, const SourceFile& file) {
  return {file.at(tokens.front().offset), file.at(std::max(tokens.front().end, tokens.back().end))};
}

Node* node_of(LpcTokens tokens, Range position, const SourceFile& file, Arena& arena, int depth) {
  Node* node = arena.make(Node{.position = position, .kind = NodeKind::variable});
  const std::size_t size = tokens.size();
  if (size >= 4 && tokens[0].is("(") && tokens[1].is("{") && tokens[size - 2].is("}") && tokens[size - 1].is(")") &&
      depth < deepest) {
    ChildAppender items(*node);
    for (const LpcTokens item : split_at_commas(tokens.subspan(2, size - 4))) {
      if (items.add(node_of(item, range_of(item, file), file, arena, depth + 1)).kind != NodeKind::variable) continue;
      node->first_child = nullptr;
      return node;
    }
    node->kind = NodeKind::list;
  } else if (const std::optional<Constant> value = Folder(tokens).fold()) {
    node->kind = NodeKind::scalar;
    node->text = arena.copy(value->as_text());
    node->quoted = !value->number;
  }
  return node;
}

}  // namespace

std::vector<LpcTokens> split_at_commas(LpcTokens tokens) {
  std::vector<LpcTokens> parts;
  int depth = 0;
  for (std::size_t i = 0, start = 0; i <= tokens.size(); ++i) {
    if (i == tokens.size() || (depth == 0 && tokens[i].is(","))) {
      if (i > start) parts.push_back(tokens.subspan(start, i - start));
      start = i + 1;
    } else {
      depth += tokens[i].is("(") || tokens[i].is("{") || tokens[i].is("[")   ? 1
               : tokens[i].is(")") || tokens[i].is("}") || tokens[i].is("]") ? -1
                                                                             : 0;
    }
  }
  return parts;
}

Node* lpc_constant(LpcTokens tokens, const LpcSource& source, const SourceFile& file, Arena& arena) {
  std::vector<LpcToken> expanded;
  std::size_t steps = 0;
  if (!expand(tokens, source, 0, steps, expanded)) expanded.clear();
  return node_of(expanded, range_of(tokens, file), file, arena, 0);
}

}  // namespace tabard
