#include "read/sketch.h"

#include <utility>

#include "base/limits.h"
#include "base/text.h"
#include "read/yaml/yaml_text.h"

namespace tabard {

Sketch::Sketch(const SourceFile& file, std::size_t caret, Word word)
    : file_(file), caret_(caret), word_(word), nodes_(1) {
  open_.push_back({&nodes_.front(), nullptr, &nodes_.front().first_child, 0});
}

std::size_t Sketch::end_of_unclosed(std::size_t begin) const {
  const std::size_t line = line_end(text(), begin);
  const std::size_t from = holds_caret(begin, line) ? caret_ : begin;
  return std::min(text().find_first_of(" \t\r,\"'<>]}", from), line);
}

std::string_view Sketch::unquoted(std::size_t begin, std::size_t end) const {
  std::string_view written = text().substr(begin, end - begin);
  if (written.empty() || !is_quote(written[0])) return written;
  if (written.size() > 1 && written.back() == written[0]) written.remove_suffix(1);
  return written.substr(1);
}

void Sketch::name(std::size_t begin, std::size_t end) {
  next_.name = unquoted(begin, end);
  next_.name_position = range(begin, end);
}

void Sketch::tag(std::size_t begin, std::size_t end) {
  next_.tag = &nodes_.emplace_back(
      Node{.name = tag_name, .text = text().substr(begin + 1, end - begin - 1), .position = range(begin + 1, end)});
}

Node& Sketch::add(NodeKind kind, Range position) {
  Node& node = nodes_.emplace_back(std::exchange(next_, {}));
  node.kind = kind;
  node.position = position;
  *std::exchange(open_.back().end, &node.next) = &node;
  return node;
}

Node& Sketch::scalar(std::size_t begin, std::size_t end) {
  Node& node = add(NodeKind::scalar, range(begin, end));
  node.text = unquoted(begin, end);
  node.quoted = node.text.size() < end - begin;
  return node;
}

void Sketch::leave_empty() {
  if (has_tag()) {
    add(NodeKind::scalar, next_.tag->position.end()).is_implied = true;
  } else if (has_name()) {
    add(NodeKind::null, next_.name_position.end());
  }
}

Node& Sketch::open(NodeKind kind, std::size_t offset) {
  Node** const link = open_.back().end;
  const std::size_t nodes_before = nodes_.size();
  Node& node = add(kind, range(offset, offset));
  if (depth() < limits::nesting) {
    open_.push_back({&node, link, &node.first_child, nodes_before});
  } else {
    ++open_.back().too_deep;
  }
  return node;
}

void Sketch::close(std::size_t offset) {
  leave_empty();
  if (open_.back().too_deep > 0) {
    --open_.back().too_deep;
    return;
  }
  if (depth() == 0) return;
  const Open closed = open_.back();
  open_.pop_back();
  if (offset + reach >= caret_) return;
  *closed.link = nullptr;
  open_.back().end = closed.link;
  nodes_.resize(closed.nodes_before);
}

}  // namespace tabard
