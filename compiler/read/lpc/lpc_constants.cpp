#include "read/lpc/lpc_constants.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/numbers.h"
#include "base/text.h"

namespace tabard {
namespace {

using Kind = LpcToken::Kind;

constexpr int deepest = 32;
constexpr std::size_t most_tokens = 20'000;

struct Constant {
  enum class Type : std::uint8_t { integer, real, text };
  Type type = Type::text;
  std::int64_t integer = 0;
  double real = 0;
  std::string text;

  double as_real() const { return type == Type::real ? real : static_cast<double>(integer); }
  std::string as_text() const {
    if (type == Type::text) return text;
    return type == Type::real ? exact_text(without_noise(real)) : std::to_string(integer);
  }
};

using Type = Constant::Type;
using Folded = std::optional<Constant>;

Folded of_integer(std::optional<std::int64_t> number) {
  return number ? Folded({Type::integer, *number}) : std::nullopt;
}
Folded of_real(std::optional<double> number) {
  return number && std::isfinite(*number) ? Folded({Type::real, 0, *number}) : std::nullopt;
}

Folded apply_to_integers(std::string_view operation, std::int64_t a, std::int64_t b) {
  if (operation == "+") return of_integer(checked_add(a, b));
  if (operation == "-") return of_integer(checked_subtract(a, b));
  if (operation == "*") return of_integer(checked_multiply(a, b));
  if (operation == "|") return of_integer(a | b);
  if (operation == "&") return of_integer(a & b);
  if (operation == "<<") return b >= 0 && b < 63 ? of_integer(checked_multiply(a, std::int64_t{1} << b)) : std::nullopt;
  if (b <= 0) return std::nullopt;
  return of_integer(operation == "/" ? a / b : a % b);
}

Folded apply_operator(std::string_view operation, const Constant& a, const Constant& b) {
  if (a.type == Type::text || b.type == Type::text)
    return operation == "+" ? Folded({.text = a.as_text() + b.as_text()}) : std::nullopt;
  if (a.type == Type::integer && b.type == Type::integer) return apply_to_integers(operation, a.integer, b.integer);
  if (operation == "+") return of_real(a.as_real() + b.as_real());
  if (operation == "-") return of_real(a.as_real() - b.as_real());
  if (operation == "*") return of_real(a.as_real() * b.as_real());
  return operation == "/" && b.as_real() != 0 ? of_real(a.as_real() / b.as_real()) : std::nullopt;
}

// Writes out the names that have a value. False if that makes too many tokens.
bool flatten(LpcTokens tokens, HeaderMacros header_macros, std::size_t& steps, std::vector<LpcToken>& flat) {
  return std::ranges::all_of(tokens, [&](const LpcToken& token) {
    steps += 1 + token.text.size() / 64;
    if (steps > most_tokens) return false;
    if (token.value && !(token.is_foreign && header_macros == HeaderMacros::ignored))
      return flatten(*token.value, header_macros, steps, flat);
    flat.push_back(token);
    return true;
  });
}

std::vector<LpcToken> flattened(LpcTokens tokens, HeaderMacros header_macros) {
  std::vector<LpcToken> flat;
  std::size_t steps = 0;
  if (!flatten(tokens, header_macros, steps, flat)) flat.clear();
  return flat;
}

class Folder {
 public:
  explicit Folder(LpcTokens tokens) : rest_(tokens) {}

  Folded fold() {
    Folded value = binary(0, 0);
    return rest_.empty() ? value : std::nullopt;
  }

 private:
  bool take(std::string_view symbol) {
    const bool is_there = !rest_.empty() && rest_[0].is(symbol);
    if (is_there) rest_ = rest_.subspan(1);
    return is_there;
  }

  Folded operand(int depth) {
    if (rest_.empty() || depth > deepest) return std::nullopt;
    if (take("-")) {
      const Folded value = operand(depth + 1);
      return value ? apply_operator("-", {Type::integer}, *value) : std::nullopt;
    }
    if (take("(")) {
      const Folded value = binary(0, depth + 1);
      return take(")") ? value : std::nullopt;
    }
    if (rest_[0].kind == Kind::number) {
      const std::string& digits = std::exchange(rest_, rest_.subspan(1))[0].text;
      return contains(digits, ".") ? of_real(parse_real(digits)) : of_integer(parse_integer(digits));
    }
    if (rest_[0].kind != Kind::text) return std::nullopt;
    Constant value;
    for (; !rest_.empty() && rest_[0].kind == Kind::text; rest_ = rest_.subspan(1)) value.text += rest_[0].text;
    return value;
  }

  Folded binary(std::size_t level, int depth) {
    // From the loosest to the tightest.
    static constexpr std::array<std::array<std::string_view, 3>, 5> levels{
        {{"|"}, {"&"}, {"<<"}, {"+", "-"}, {"*", "/", "%"}}};
    if (level == levels.size()) return operand(depth);
    Folded left = binary(level + 1, depth);
    while (left) {
      const auto operation = std::ranges::find_if(levels[level], [&](std::string_view symbol) { return take(symbol); });
      if (operation == levels[level].end()) break;
      const Folded right = binary(level + 1, depth);
      left = right ? apply_operator(*operation, *left, *right) : std::nullopt;
    }
    return left;
  }

  LpcTokens rest_;
};

// The tokens may come from macros, which stand anywhere in the file.
Range range_of(LpcTokens tokens, const SourceFile& file) {
  return {file.at(tokens.front().offset), file.at(std::max(tokens.front().end, tokens.back().end))};
}

// Whether they are `({ ... })` or `([ ... ])`, as `bracket` says.
bool is_literal_of(LpcTokens tokens, std::string_view bracket) {
  return tokens.size() >= 4 && tokens[0].is("(") && tokens[1].is(bracket) &&
         find_closing(tokens, 1) == tokens.size() - 2;
}

Node* node_of(LpcTokens tokens, Range position, const SourceFile& file, Arena& arena, int depth) {
  Node* node = arena.make(Node{.position = position, .kind = NodeKind::variable});
  const bool is_mapping = is_literal_of(tokens, "[");
  if ((is_mapping || is_literal_of(tokens, "{")) && depth < deepest) {
    Node whole{.position = position, .kind = is_mapping ? NodeKind::map : NodeKind::list, .is_bracketed = true};
    ChildAppender parts(whole);
    for (const LpcTokens part : split_at_commas(tokens.subspan(2, tokens.size() - 4))) {
      const auto colon = static_cast<std::size_t>(
          std::ranges::find_if(part, [](const LpcToken& token) { return token.is(":"); }) - part.begin());
      const Folded key = is_mapping && colon + 1 < part.size() ? Folder(part.first(colon)).fold() : std::nullopt;
      if (is_mapping && !key) return node;
      const LpcTokens written = is_mapping ? part.subspan(colon + 1) : part;
      Node& value = parts.add(node_of(written, range_of(written, file), file, arena, depth + 1));
      if (!is_mapping && value.kind == NodeKind::variable) return node;
      if (!is_mapping) continue;
      value.name = arena.copy(key->as_text());
      value.name_position = range_of(part.first(colon), file);
    }
    *node = whole;
  } else if (const Folded value = Folder(tokens).fold()) {
    node->kind = NodeKind::scalar;
    node->text = arena.copy(value->as_text());
    node->quoted = value->type == Type::text;
  }
  return node;
}

}  // namespace

Node* lpc_constant(LpcTokens tokens, const SourceFile& file, Arena& arena) {
  return node_of(flattened(tokens, HeaderMacros::followed), range_of(tokens, file), file, arena, 0);
}

std::optional<std::string> lpc_text(LpcTokens tokens, HeaderMacros header_macros) {
  const std::vector<LpcToken> flat = flattened(tokens, header_macros);
  const Folded value = Folder(flat).fold();
  return value ? std::optional(value->as_text()) : std::nullopt;
}

}  // namespace tabard
