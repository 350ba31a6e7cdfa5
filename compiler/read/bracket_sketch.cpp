// Sketches what is written in brackets. Commas may be missing, and so may colons, quotes and closing brackets.
#include <algorithm>

#include "base/text.h"
#include "read/json/json.h"
#include "read/sketch.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

class BracketSketcher {
 public:
  BracketSketcher(Sketch& sketch, std::size_t offset, Brackets dialect, std::size_t indentation)
      : sketch_(sketch),
        text_(sketch.text()),
        at_(offset),
        is_yaml_(dialect == Brackets::yaml),
        indentation_(indentation),
        outside_(sketch.depth()) {}

  std::size_t run() {
    while (skip_blank()) {
      take();
      if (is_yaml_ && sketch_.depth() == outside_) break;
    }
    close_down_to(outside_);
    return at_;
  }

 private:
  bool is_in(NodeKind kind) { return sketch_.depth() > outside_ && sketch_.opened(sketch_.depth()).kind == kind; }

  void close_down_to(std::size_t depth) {
    while (sketch_.depth() > depth) sketch_.close(at_);
  }

  // False at the end.
  bool skip_blank() {
    while (!sketch_.is_past(at_)) {
      const std::string_view rest = text_.substr(at_);
      if (rest[0] == '\n' && is_yaml_) {
        const std::size_t first = rest.find_first_not_of(' ', 1);
        if (first != npos && first <= indentation_ && !contains("\r\n#]}", rest.substr(first, 1))) return false;
      }
      if (is_space(rest[0])) {
        ++at_;
      } else if (rest[0] == '#' || (!is_yaml_ && rest.starts_with("//"))) {
        at_ = line_end(text_, at_);
      } else if (!is_yaml_ && rest.starts_with("/*")) {
        at_ = std::min(text_.find("*/", at_ + 2), text_.size() - 2) + 2;
      } else {
        return true;
      }
    }
    return false;
  }

  void take() {
    const char c = text_[at_];
    if (c == '{' || c == '[') {
      open(c == '{' ? NodeKind::map : NodeKind::list);
    } else if (c == '}' || c == ']') {
      close(c == '}' ? NodeKind::map : NodeKind::list);
    } else if (c == ',' || c == ':') {
      if (c == ',') sketch_.leave_empty();
      if (c == ',' && is_in(NodeKind::map) && !sketch_.opened(sketch_.depth()).is_bracketed) sketch_.close(at_);
      ++at_;
    } else if (is_yaml_ && (c == '!' || c == '&')) {
      const std::size_t end = std::min(text_.find_first_of(" \t\r\n,]}", at_), text_.size());
      if (c == '!') sketch_.tag(at_, end);
      at_ = end;
    } else {
      take_word(is_quote(c) ? end_of_typed_quote(sketch_, at_) : end_of_bare());
    }
  }

  void open(NodeKind kind) {
    // Where a name should stand, the map before has lost its bracket.
    if (is_in(NodeKind::map) && !sketch_.has_name() && sketch_.depth() > outside_ + 1) sketch_.close(at_);
    sketch_.open(kind, at_++).is_bracketed = true;
  }

  void close(NodeKind kind) {
    std::size_t level = sketch_.depth();
    while (level > outside_ && sketch_.opened(level).kind != kind) --level;
    if (level > outside_) close_down_to(level - 1);
    ++at_;
  }

  std::size_t end_of_bare() const {
    const auto ends_it = [&](std::size_t at) {
      if (contains(",[]{}\r\n", text_.substr(at, 1))) return true;
      if (!is_yaml_) return text_[at] == ':' || is_space(text_[at]);
      const bool is_last =
          at + 1 == text_.size() || is_space(text_[at + 1]) || contains(",]}", text_.substr(at + 1, 1));
      return (text_[at] == ':' && is_last) || (text_[at] == '#' && is_space(text_[at - 1]));
    };
    std::size_t end = at_ + 1;
    while (end < text_.size() && !ends_it(end)) ++end;
    return at_ + trim(text_.substr(at_, end - at_)).size();
  }

  void take_word(std::size_t end) {
    const std::size_t begin = std::exchange(at_, end);
    const std::size_t next = text_.find_first_not_of(" \t", end);
    const bool has_colon = next != npos && text_[next] == ':';
    // In YAML, `[a: 1]` is a list of one map.
    if (is_yaml_ && has_colon && is_in(NodeKind::list)) sketch_.open(NodeKind::map, begin);
    if (!is_in(NodeKind::map) || (sketch_.has_name() && !has_colon)) {
      sketch_.scalar(begin, end);
      return;
    }
    sketch_.leave_empty();
    sketch_.name(begin, end);
    if (!has_colon) sketch_.leave_empty();
  }

  Sketch& sketch_;
  std::string_view text_;
  std::size_t at_;
  bool is_yaml_;
  std::size_t indentation_, outside_;
};

}  // namespace

std::size_t end_of_typed_quote(const Sketch& sketch, std::size_t offset) {
  const std::string_view text = sketch.text();
  const char mark = text[offset];
  for (std::size_t at = offset + 1; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == '\\' && mark == '"') {
      ++at;
    } else if (text[at] == mark && text.substr(at + 1).starts_with("'") && mark == '\'') {
      at += 1;
    } else if (text[at] == mark) {
      // A quote that a word follows opens another text.
      if (at + 1 == text.size() || !is_word_character(text[at + 1])) return at + 1;
      break;
    }
  }
  return sketch.end_of_unclosed(offset + 1);
}

std::size_t sketch_brackets(Sketch& sketch, std::size_t offset, Brackets dialect, std::size_t indentation) {
  return BracketSketcher(sketch, offset, dialect, indentation).run();
}

void sketch_json(Sketch& sketch) { sketch_brackets(sketch, 0, Brackets::json); }

}  // namespace tabard
