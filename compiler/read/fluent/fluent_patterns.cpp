#include "read/fluent/fluent_patterns.h"

#include <fmt/format.h>

#include <set>

#include "base/limits.h"
#include "base/text.h"
#include "read/escapes.h"

namespace tabard {

bool FluentPatternParser::refuse(std::size_t offset, std::string message) {
  if (!fault_) fault_ = {offset, std::move(message)};
  return false;
}

void FluentPatternParser::skip_spaces() {
  while (peek() == ' ') ++at_;
}

void FluentPatternParser::skip_blank() {
  while (peek() == ' ' || peek() == '\r' || peek() == '\n') ++at_;
}

std::string_view FluentPatternParser::identifier() {
  const std::size_t begin = at_;
  while (at_ == begin ? is_letter(peek()) : is_word_character(peek()) || peek() == '-') ++at_;
  return text_.substr(begin, at_ - begin);
}

// At the end of a line: where the pattern goes on, past any blank lines and the indentation.
std::optional<std::size_t> FluentPatternParser::continuation() const {
  const std::size_t next = text_.find_first_not_of(" \r\n", at_);
  if (next == npos) return std::nullopt;
  const bool is_indented = text_[next - 1] == ' ';
  return text_[next] == '{' || (is_indented && !contains("[*.}", text_.substr(next, 1))) ? std::optional(next)
                                                                                         : std::nullopt;
}

Node* FluentPatternParser::pattern() {
  struct Line {
    std::size_t breaks_before = 0, indentation = npos;
    std::string_view text;
  };
  std::vector<Line> lines;
  std::size_t least_indentation = npos;
  for (skip_spaces(); !is_at_line_end() || continuation();) {
    Line line;
    if (is_at_line_end()) {
      const std::size_t next = continuation().value_or(at_);
      line.breaks_before = static_cast<std::size_t>(std::ranges::count(text_.substr(at_, next - at_), '\n'));
      line.indentation = next - line_start(text_, next);
      least_indentation = std::min(least_indentation, line.indentation);
      at_ = next;
    }
    const std::size_t begin = at_;
    while (!is_at_line_end()) {
      if (peek() == '}') refuse(at_, R"(this `}` closes nothing; the character itself is written `{"}"}`)");
      if (fault_ || (peek() == '{' && !placeable())) return nullptr;
      while (!is_at_line_end() && peek() != '{' && peek() != '}') ++at_;
    }
    line.text = text_.substr(begin, at_ - begin);
    lines.push_back(line);
  }
  if (lines.empty()) return nullptr;

  std::string_view& last = lines.back().text;
  last = last.substr(0, last.find_last_not_of(' ') + 1);
  std::string text;
  for (const Line& line : lines) {
    if (&line != lines.data()) text.append(line.breaks_before, '\n');
    if (line.indentation != npos) text.append(line.indentation - least_indentation, ' ');
    text += replace_all(line.text, "\r\n", "\n");
  }
  const auto offset_of = [&](std::string_view part) { return static_cast<std::size_t>(part.data() - text_.data()); };
  return make(NodeKind::scalar, range(offset_of(lines[0].text), offset_of(last) + last.size()),
              depth_ == 0 ? arena_.copy(text) : "");
}

bool FluentPatternParser::placeable() {
  const std::size_t open = at_++;
  skip_blank();
  const std::size_t begin = at_;
  const Expression kind = expression();
  skip_blank();
  const bool selects = peek() == '-' && peek(1) == '>';
  if (kind == Expression::invalid) return false;
  if (selects) {
    if (kind == Expression::message || kind == Expression::term || kind == Expression::placeable)
      return refuse(begin, "only a variable, a function, a literal or a term's attribute can select a variant");
    at_ += 2;
    ++depth_;
    const bool are_read = variants();
    --depth_;
    if (!are_read) return false;
  } else if (kind == Expression::term_attribute) {
    return refuse(begin, "a term's attribute can only select a variant");
  }
  return take('}') || refuse(open, "this `{` is not closed after its expression");
}

bool FluentPatternParser::variants() {
  const std::size_t arrow = at_ - 2;
  skip_spaces();
  if (!is_at_line_end()) return refuse(at_, "each variant must start a line");
  std::size_t defaults = 0;
  for (skip_blank(); peek() == '[' || peek() == '*'; skip_blank()) {
    const std::size_t begin = at_;
    if (take('*')) ++defaults;
    const bool opens = take('[');
    skip_blank();
    const bool has_key = is_letter(peek()) ? !identifier().empty() : number_literal();
    skip_blank();
    if (!opens || !has_key || !take(']')) return refuse(begin, "a variant's key is a word or a number in `[]`");
    if (pattern() == nullptr) return refuse(begin, "this variant has no text");
  }
  return defaults == 1 || refuse(arrow, "just one variant must be the default, with a `*` before it");
}

FluentPatternParser::Expression FluentPatternParser::expression() {
  const auto valid_if = [](bool is_read, Expression kind) { return is_read ? kind : Expression::invalid; };
  const std::size_t begin = at_;
  if (depth_ >= limits::nesting) refuse(begin, fmt::format("nesting is past the limit of {} levels", limits::nesting));
  if (fault_) return Expression::invalid;
  if (peek() == '"') return valid_if(string_literal(), Expression::literal);
  if (is_digit(peek()) || (peek() == '-' && is_digit(peek(1))))
    return valid_if(number_literal() || refuse(begin, "this is no number"), Expression::literal);
  if (take('$'))
    return valid_if(!identifier().empty() || refuse(begin, "a name must follow `$`"), Expression::variable);
  ++depth_;
  const Expression kind = peek() == '{' ? valid_if(placeable(), Expression::placeable) : reference();
  --depth_;
  return fault_ ? Expression::invalid : kind;
}

// A fault is told by `fault_`.
FluentPatternParser::Expression FluentPatternParser::reference() {
  const std::size_t begin = at_;
  const bool is_term = take('-');
  const std::string_view name = identifier();
  const bool has_attribute = !name.empty() && take('.');
  if (name.empty() || (has_attribute && identifier().empty()))
    refuse(begin, R"(expected a `$variable`, a message or a literal; a brace itself is written `{"{"}`)");

  const std::size_t end = at_;
  skip_blank();
  const bool is_called = !fault_ && peek() == '(' && (is_term || !has_attribute);
  if (!is_called) at_ = end;
  if (is_called && !is_term && name != upper(name)) refuse(begin, "a function's name is in capitals");
  if (is_called && !fault_) arguments();
  if (is_term) return has_attribute ? Expression::term_attribute : Expression::term;
  return is_called ? Expression::function : Expression::message;
}

bool FluentPatternParser::arguments() {
  const std::size_t open = at_++;
  std::set<std::string_view> names;
  for (skip_blank(); !take(')'); skip_blank()) {
    const std::size_t begin = at_;
    const std::string_view name = identifier();
    skip_blank();
    const bool is_named = !name.empty() && take(':');
    if (!is_named) at_ = begin;
    skip_blank();
    const Expression kind = expression();
    if (kind == Expression::invalid) return false;
    if (is_named && kind != Expression::literal) return refuse(begin, "a named argument takes a string or a number");
    if (is_named && !names.insert(name).second) return refuse(begin, "this argument is given twice");
    if (!is_named && !names.empty()) return refuse(begin, "an argument without a name cannot follow one with a name");
    skip_blank();
    if (!take(',') && peek() != ')') return refuse(open, "this `(` is not closed after its arguments");
  }
  return true;
}

bool FluentPatternParser::string_literal() {
  const std::size_t open = at_++;
  while (!take('"')) {
    if (is_at_line_end()) return refuse(open, "this string is not closed on its line");
    if (text_[at_++] != '\\') continue;
    const std::size_t backslash = at_ - 1;
    const bool is_known = take('\\') || take('"') || (take('u') && read_hexadecimal(text_, at_, 4)) ||
                          (take('U') && read_hexadecimal(text_, at_, 6));
    if (!is_known) return refuse(backslash, "this escape stands for no character");
  }
  return true;
}

bool FluentPatternParser::number_literal() {
  const auto digits = [&] {
    const std::size_t first = at_;
    while (is_digit(peek())) ++at_;
    return at_ > first;
  };
  take('-');
  return digits() && (!take('.') || digits());
}

}  // namespace tabard
