#include "syntax/parser.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"

namespace tabard {
namespace {

using Kind = Syntax::Kind;

// Loosest first.
enum Precedence : std::uint8_t { none, either, both, negation, comparison, fallback, sum, product, sign, power };

Precedence precedence_of(const Token& token) {
  if (token.kind != Token::Kind::symbol) return none;
  const std::string& symbol = token.text;
  if (symbol == "or") return either;
  if (symbol == "and") return both;
  if (symbol == "otherwise") return fallback;
  if (symbol == "+" || symbol == "-") return sum;
  if (symbol == "*" || symbol == "/" || symbol == "div" || symbol == "mod") return product;
  if (symbol == "^") return power;
  const bool compares = symbol == "==" || symbol == "!=" || symbol[0] == '<' || symbol[0] == '>';
  return compares || symbol == "in" || symbol == "not" ? comparison : none;
}

// After the first error the parser sees only the end of the text, so it unwinds without further checks.
class Parser {
 public:
  Parser(std::string_view text, std::size_t offset) : text_(text) { next_ = read_token(text, offset, error_); }

  const Token& next() const { return next_; }
  const std::optional<SyntaxError>& error() const { return error_; }

  Syntax expression(int loosest = either) {
    if (++depth_ > limits::nesting) fail(next_, fmt::format("nesting is past the limit of {} levels", limits::nesting));
    Syntax left = error_ ? Syntax() : operand();
    for (Precedence level = none; (level = precedence_of(next_)) >= loosest;) {
      const std::optional<Token> negated = next_.is("not") ? std::optional(take()) : std::nullopt;
      const Token symbol = negated ? expect("in") : take();
      const std::size_t begin = left.begin;
      Syntax right = expression(level == power ? sign : level + 1);
      left = make(Kind::binary, symbol, begin, std::move(left), std::move(right));
      if (negated) left = make(Kind::unary, *negated, begin, std::move(left));
      if (level == comparison && precedence_of(next_) == comparison) {
        fail(next_, "comparisons cannot be chained", "write `a < b and b < c`");
      }
    }
    --depth_;
    return left;
  }

  void fail_expecting(std::string_view wanted) {
    if (next_.kind == Token::Kind::end)
      return fail({.begin = last_end_, .end = last_end_}, fmt::format("expected {}, but the expression ends", wanted));
    fail(next_, fmt::format("expected {}, found {}", wanted, quote(text_.substr(next_.begin, next_.end - next_.begin))),
         next_.is("=") ? "to compare, write `==`" : "");
  }

 private:
  void fail(const Token& at, std::string message, std::string help = "") {
    if (!error_) error_ = {at.begin, at.end, std::move(message), std::move(help)};
    next_ = {Token::Kind::end, "", text_.size(), text_.size()};
  }

  Token take() {
    Token token = std::move(next_);
    last_end_ = token.end;
    next_ = read_token(text_, token.end, error_);
    return token;
  }

  bool take_if(std::string_view symbol) {
    if (!next_.is(symbol)) return false;
    take();
    return true;
  }

  Token expect(std::string_view symbol) {
    if (!next_.is(symbol)) fail_expecting(quote(symbol));
    return take();
  }

  Token expect_name() {
    if (next_.kind != Token::Kind::name) fail_expecting("a name");
    return take();
  }

  void add(Syntax& parent, Syntax child) {
    parent.height = std::max(parent.height, child.height + 1);
    if (parent.height > limits::expression_height) {
      fail(parent.token, "this expression is past the limit of " + counted(limits::expression_height, "level"));
    }
    parent.operands.push_back(std::move(child));
  }

  template <class... Operands>
  Syntax make(Kind kind, Token token, std::size_t begin, Operands... operands) {
    Syntax syntax{kind, std::move(token), {}, begin, last_end_};
    (add(syntax, std::move(operands)), ...);
    return syntax;
  }

  Syntax operand() {
    const std::size_t begin = next_.begin;
    if (next_.is("not") || next_.is("-") || next_.is("+")) {
      const Token symbol = take();
      Syntax value = expression(symbol.is("not") ? negation : sign);
      return make(Kind::unary, symbol, begin, std::move(value));
    }
    if (next_.is("let") || next_.is("roll")) {
      const Kind kind = take().is("let") ? Kind::let : Kind::roll;
      const Token name = expect_name();
      expect("=");
      Syntax value = expression();
      expect(";");
      Syntax body = expression();
      return make(kind, name, begin, std::move(value), std::move(body));
    }
    return next_.is("if") ? conditional() : with_access(primary());
  }

  Syntax conditional() {
    const Token word = take();
    Syntax condition = expression();
    expect("then");
    Syntax yes = expression();
    expect("else");
    Syntax no = expression();
    return make(Kind::conditional, word, word.begin, std::move(condition), std::move(yes), std::move(no));
  }

  Syntax primary() {
    const std::size_t begin = next_.begin;
    if (take_if("(")) {
      Syntax inner = item();
      expect(")");
      inner.begin = begin;
      inner.end = last_end_;
      return inner;
    }
    if (next_.is("[")) {
      Syntax list = items(make(Kind::list, take(), begin), "]");
      if (list.operands.size() != 1 || !was_bare_each_) return list;
      list.operands[0].begin = begin;
      list.operands[0].end = last_end_;
      return std::move(list.operands[0]);
    }
    if (next_.is("{")) return record();
    if (next_.kind == Token::Kind::name) {
      const Token name = take();
      return take_if("(") ? items(make(Kind::call, name, begin), ")") : make(Kind::name, name, begin);
    }
    const bool is_word = next_.is("true") || next_.is("false") || next_.is("null");
    if (!is_word && (next_.kind == Token::Kind::symbol || next_.kind == Token::Kind::end)) fail_expecting("a value");
    const Token literal = take();
    return make(Kind::literal, literal, begin);
  }

  // Where only a field's name can stand, a keyword is one.
  Token expect_field_name() {
    if (next_.kind == Token::Kind::symbol && is_letter(next_.text[0])) next_.kind = Token::Kind::name;
    return expect_name();
  }

  Syntax record() {
    const Token brace = take();
    Syntax fields = make(Kind::record, brace, brace.begin);
    do {
      if (next_.kind == Token::Kind::text) next_.kind = Token::Kind::name;
      const Token name = expect_field_name();
      if (!next_.is(":")) fail(name, "a record's field needs a name and a value", "write it as in `{id: w.id}`");
      take();
      Syntax value = expression();
      add(fields, make(Kind::argument, name, name.begin, std::move(value)));
    } while (take_if(",") && !next_.is("}"));
    expect("}");
    fields.end = last_end_;
    return fields;
  }

  Syntax with_access(Syntax value) {
    const std::size_t begin = value.begin;
    while (next_.is(".") || next_.is("[")) {
      const Token symbol = take();
      if (symbol.is("[")) {
        value = items(make(Kind::index, symbol, begin, std::move(value)), "]");
        continue;
      }
      const Token name = expect_field_name();
      value = make(Kind::member, name, begin, std::move(value));
    }
    return value;
  }

  Syntax items(Syntax parent, std::string_view closing) {
    while (!next_.is(closing) && !error_) {
      std::optional<SyntaxError> ignored;
      if (parent.kind == Kind::call && next_.kind == Token::Kind::name &&
          read_token(text_, next_.end, ignored).is("=")) {
        const Token name = take();
        take();
        Syntax value = item();
        add(parent, make(Kind::argument, name, name.begin, std::move(value)));
      } else {
        add(parent, item());
      }
      if (!take_if(",")) break;
    }
    expect(closing);
    parent.end = last_end_;
    return parent;
  }

  // An expression, with any `for` clauses after it.
  Syntax item() {
    Syntax body = expression();
    const bool is_each = next_.is("for");
    std::vector<Syntax> clauses;
    while (take_if("for")) {
      Syntax& clause = clauses.emplace_back(make(Kind::each_nested, expect_name(), body.begin));
      expect("in");
      add(clause, expression());
      if (take_if("if")) add(clause, expression());
    }
    if (is_each) clauses.back().kind = Kind::each;
    for (; !clauses.empty() && !error_; clauses.pop_back()) {
      Syntax& clause = clauses.back();
      add(clause, std::move(body));
      std::swap(clause.operands[1], clause.operands.back());
      clause.end = last_end_;
      body = std::move(clause);
    }
    was_bare_each_ = is_each;
    return body;
  }

  std::string_view text_;
  std::optional<SyntaxError> error_;
  Token next_;
  std::size_t last_end_ = 0;
  std::size_t depth_ = 0;
  // The last item had `for` clauses of its own, which tells `[x for x in y]` from `[[x for x in y]]`.
  bool was_bare_each_ = false;
};

bool is_number_format(std::string_view format) {
  if (format.starts_with('+')) format.remove_prefix(1);
  if (format.starts_with(',')) format.remove_prefix(1);
  return format.empty() || ((format.size() == 3 || format.size() == 4) && format[0] == '.' &&
                            std::ranges::all_of(format.substr(1, format.size() - 2), is_digit) &&
                            contains("f%eg", format.substr(format.size() - 1)));
}

}  // namespace

std::optional<Syntax> parse_expression(std::string_view text, SyntaxError& error) {
  Parser parser(text, 0);
  Syntax syntax = parser.expression();
  if (parser.next().kind != Token::Kind::end) parser.fail_expecting("an operator");
  if (!parser.error()) return syntax;
  error = *parser.error();
  return std::nullopt;
}

std::optional<std::vector<MessagePart>> parse_message(std::string_view text, SyntaxError& error) {
  std::vector<MessagePart> parts(1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_doubled = text.substr(at, 2) == "{{" || text.substr(at, 2) == "}}";
    if (is_doubled || text[at] != '{') {
      parts.back().text += text[at];
      if (is_doubled) ++at;
      continue;
    }
    Parser parser(text, at + 1);
    parts.back().value = parser.expression();
    const std::size_t stop = parser.next().begin;
    const std::size_t close = text.find('}', stop);
    if (!parser.next().is("}") && !(parser.next().is(":") && close != npos)) parser.fail_expecting("`}`");
    if (parser.error()) {
      error = *parser.error();
      if (error.help.empty()) error.help = "`{` starts an expression; write `{{` for a brace";
      return std::nullopt;
    }
    if (close > stop) parts.back().format = text.substr(stop + 1, close - stop - 1);
    if (!is_number_format(parts.back().format)) {
      error = {stop + 1, close, quote(parts.back().format) + " is not a format",
               "write `.1f` for decimals, `.0%` for a percentage or `,` for thousands"};
      return std::nullopt;
    }
    parts.emplace_back();
    at = close;
  }
  return parts;
}

}  // namespace tabard
