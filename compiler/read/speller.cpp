#include "read/speller.h"

#include <algorithm>

#include "base/invariant.h"
#include "base/text.h"

namespace tabard {

std::optional<std::string> spliced(std::string_view text, std::vector<Splice> splices) {
  std::ranges::stable_sort(splices, {}, [](const Splice& splice) { return std::pair(splice.begin, splice.end); });
  std::string result;
  std::size_t copied = 0;
  for (const Splice& splice : splices) {
    ensure(splice.begin <= splice.end && splice.end <= text.size(), "a splice lies inside its file");
    if (splice.begin < copied) return std::nullopt;
    result.append(text.substr(copied, splice.begin - copied)).append(splice.text);
    copied = splice.end;
  }
  return result.append(text.substr(copied));
}

Spelling Speller::replacing(Range range, std::string text) const {
  return {{{offset(range), offset(range.end()), std::move(text)}}};
}

std::size_t Speller::end_of_line(std::size_t at) const {
  const std::size_t end = line_end(text_, at);
  return end > at && text_[end - 1] == '\r' ? end - 1 : end;
}

std::size_t Speller::skip_blank(std::size_t at) const {
  const CommentMarks& marks = file_.format->comments;
  while ((at = text_.find_first_not_of(" \t\r\n", at)) != npos) {
    const std::string_view rest = text_.substr(at);
    if (marks.opens_line_comment(rest)) {
      at = line_end(text_, at);
    } else if (!marks.open.empty() && rest.starts_with(marks.open)) {
      at = std::min(text_.find(marks.close, at + marks.open.size()), text_.size()) + marks.close.size();
    } else {
      return at;
    }
  }
  return text_.size();
}

std::optional<std::size_t> Speller::end_of_blank_line(std::size_t at) const {
  const std::size_t end = end_of_line(at);
  const CommentMarks& marks = file_.format->comments;
  const std::string_view rest = trim(text_.substr(at, end - at));
  const bool leaves_comment_open = !marks.open.empty() && contains(rest, marks.open) && !rest.ends_with(marks.close);
  return skip_blank(at) >= end && !leaves_comment_open ? std::optional(end) : std::nullopt;
}

Splice Speller::erasing(std::size_t begin, std::size_t end) const {
  const std::size_t next = std::min(text_.find_first_not_of(" \t", end), text_.size());
  const std::optional<std::string_view> indentation = indentation_before(text_, begin);
  if (indentation && next >= end_of_line(end)) return {begin - indentation->size(), next_line(text_, end)};
  if (indentation) return {begin, next};
  // One of the two gaps around it goes with it: that before it, unless only that after it parts it from a bracket.
  const std::size_t previous = text_.find_last_not_of(" \t", begin - 1) + 1;
  return previous < begin ? Splice{previous, end} : Splice{begin, skip_blank(end) == next ? next : end};
}

const Node* Speller::neighbour(const Node& container, const Node* follows,
                               const std::function<bool(const Node&)>& fits) {
  const Node* last = nullptr;
  for (const Node& child : container) {
    // What a merge key brings is written elsewhere.
    const bool is_own = child.start() >= container.start() &&
                        (container.end_position == Position::none || child.start() < container.end_position);
    if (is_own && fits(child)) last = &child;
    if (&child == follows && last != nullptr) break;
  }
  return last;
}

}  // namespace tabard
