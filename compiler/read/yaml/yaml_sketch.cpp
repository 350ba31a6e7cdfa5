// Sketches YAML line by line, going by indentation alone, so that a broken line spoils no other.
#include <algorithm>
#include <optional>

#include "base/limits.h"
#include "base/text.h"
#include "read/sketch.h"
#include "read/yaml/yaml.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

class YamlSketcher {
 public:
  explicit YamlSketcher(Sketch& sketch) : sketch_(sketch), text_(sketch.text()) {}

  void run() {
    for (; !sketch_.is_past(at_); at_ = next_line(text_, at_)) {
      line_ = at_;
      if (const std::string_view rest = text_.substr(at_); rest.starts_with("---") || rest.starts_with("...")) {
        while (!blocks_.empty()) close();
        waiting_.reset();
        continue;
      }
      while (skip_spaces() && take()) continue;
    }
    sketch_.leave_empty();
  }

 private:
  struct Block {
    NodeKind kind;
    std::size_t column;
  };
  // A key or a dash whose value is still to come.
  struct Waiting {
    NodeKind holder;
    std::size_t column, line;
  };

  std::size_t column() const { return at_ - line_; }
  bool ends_word(std::size_t at) const { return at >= text_.size() || is_space(text_[at]); }

  // False at the end of the line, or at a comment.
  bool skip_spaces() {
    while (at_ < text_.size() && (text_[at_] == ' ' || text_[at_] == '\t')) ++at_;
    return at_ < text_.size() && !is_space(text_[at_]) && text_[at_] != '#';
  }

  void close() {
    sketch_.close(at_);
    blocks_.pop_back();
  }

  // Makes a block of this kind, at this column, the innermost.
  void enter(NodeKind kind) {
    const bool is_list_under_key = kind == NodeKind::list && waiting_ && waiting_->holder == NodeKind::map;
    const bool is_value = waiting_ && column() + (is_list_under_key ? 1 : 0) > waiting_->column;
    waiting_.reset();
    if (!is_value) {
      sketch_.leave_empty();
      const auto has_ended = [&](const Block& block) {
        return block.column > column() || (block.column == column() && block.kind != kind && kind == NodeKind::map);
      };
      while (blocks_.size() > 1 && has_ended(blocks_.back())) close();
    }
    if ((is_value || blocks_.empty()) && blocks_.size() + 1 < limits::nesting) {
      sketch_.open(kind, at_);
      blocks_.push_back({kind, column()});
    }
  }

  // Of a plain scalar or a key.
  std::size_t end_of_plain(std::size_t from, bool may_be_key) const {
    std::size_t end = from;
    while (end < text_.size() && text_[end] != '\n' && !(may_be_key && text_[end] == ':' && ends_word(end + 1)) &&
           !(text_[end] == '#' && is_space(text_[end - 1])))
      ++end;
    while (end > from && is_space(text_[end - 1])) --end;
    return end;
  }

  // Past the last line after `from` that is indented further than what waits.
  std::size_t end_of_indented(std::size_t from, bool stops_at_key) const {
    std::size_t end = from;
    for (std::size_t line = next_line(text_, from); waiting_ && line < text_.size(); line = next_line(text_, line)) {
      const std::size_t first = std::min(text_.find_first_not_of(' ', line), text_.size());
      if (ends_word(first)) continue;
      if (first - line <= waiting_->column) break;
      if (stops_at_key && (text_[first] == '#' || text_.substr(end_of_plain(first, true)).starts_with(':'))) break;
      end = stops_at_key ? end_of_plain(first, false) : line_end(text_, first);
    }
    return end;
  }

  // False once the rest of the line is of no interest.
  bool take() {
    const char c = text_[at_];
    const bool follows_key = waiting_ && waiting_->holder == NodeKind::map && waiting_->line == line_;
    if (c == '-' && ends_word(at_ + 1) && !follows_key) {
      enter(NodeKind::list);
      waiting_ = {NodeKind::list, column(), line_};
      ++at_;
      return true;
    }
    if (c == '!' || c == '&') {
      const std::size_t begin = at_;
      while (!ends_word(at_)) ++at_;
      if (c == '!') sketch_.tag(begin, at_);
      return true;
    }
    if (c == '[' || c == '{') {
      at_ = sketch_brackets(sketch_, at_, Brackets::yaml, waiting_ ? waiting_->column + 1 : 0);
    } else if (c == '|' || c == '>') {
      const std::size_t header_end = line_end(text_, at_);
      at_ = end_of_indented(header_end, false);
      sketch_.scalar(header_end, at_);
    } else {
      return take_word(follows_key);
    }
    waiting_.reset();
    return false;
  }

  bool take_word(bool follows_key) {
    const bool is_quoted = is_quote(text_[at_]);
    std::size_t end = is_quoted ? end_of_typed_quote(sketch_, at_) : end_of_plain(at_, !follows_key);
    const std::size_t colon = std::min(text_.find_first_not_of(" \t", end), text_.size());
    const bool has_colon = !follows_key && text_.substr(colon).starts_with(':');
    const bool may_be_value = follows_key || (waiting_ && column() > waiting_->column);
    if (has_colon || !may_be_value ||
        (!follows_key && sketch_.holds_caret(at_, end) && sketch_.takes_word_for_name())) {
      enter(NodeKind::map);
      sketch_.name(at_, end);
      waiting_ = {NodeKind::map, column(), line_};
      at_ = has_colon ? colon + 1 : end;
      return has_colon;
    }
    if (!is_quoted && follows_key) end = end_of_indented(end, true);
    sketch_.scalar(std::exchange(at_, end), end);
    waiting_.reset();
    return false;
  }

  Sketch& sketch_;
  std::string_view text_;
  std::size_t at_ = 0, line_ = 0;
  std::vector<Block> blocks_;
  std::optional<Waiting> waiting_;
};

}  // namespace

void sketch_yaml(Sketch& sketch) { YamlSketcher(sketch).run(); }

}  // namespace tabard
