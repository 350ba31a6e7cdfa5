#include "read/yaml/yaml_events.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"
#include "read/yaml/yaml_slips.h"
#include "read/yaml/yaml_text.h"

namespace tabard {

using Kind = YamlEvents::Event::Kind;
using Style = TreeBuilder::Style;

void YamlEvents::start_document(std::size_t offset) {
  anchors_.clear();
  last_length_ = 0;
  last_offset_ = last_end_ = std::min(offset + 1, file_.text.size());
}

bool YamlEvents::scalar(const Event& event, std::size_t start, Anchor anchor) {
  if (event.style == Style::quoted &&
      is_runaway_quote(file_.text, event.offset, is_in_brackets() ? brackets_[0] : start)) {
    fail_unclosed_quote(file_, event.offset, report_);
    return false;
  }
  if (event.kind != Kind::null || !event.text.empty() || expects_key()) return handle(event, anchor);

  // A value that is left out is placed at its key.
  const std::size_t end = std::max(last_end_, event.end);
  if (!handle({Kind::null, last_offset_, last_offset_ + last_length_}, anchor)) return false;
  last_end_ = end;
  builder_.set_end(file_.at(last_end_));
  return true;
}

Range YamlEvents::take_tag(Event& event, std::string_view tag, std::size_t start) const {
  const std::string_view text = file_.text;
  const std::size_t begin = std::min(text.find('!', start), text.size());
  const std::size_t end = std::min(text.find_first_of(" \t\r\n,]}", begin), text.size());
  event.tag_position = {file_.at(begin), end - begin};
  if (!tag.starts_with("tag:yaml.org,2002:")) event.tag = tag.substr(tag.starts_with('!') ? 1 : 0);
  return event.tag_position;
}

bool YamlEvents::tagged_scalar(Event event, std::string_view tag, std::size_t start, Anchor anchor) {
  const std::string_view text = file_.text;
  if (tag == "tag:yaml.org,2002:null" && !expects_key()) {
    event.kind = Kind::null;
    event.style = Style::bare;
    if (event.text.empty()) event.end = 0;
    return scalar(event, start, anchor);
  }
  const Range place = take_tag(event, tag, start);
  if ((tag.starts_with("!include") || tag.starts_with("!import")) && !builder_.is_skipping()) {
    report(report_.findings, built_in::include, place,
           fmt::format("{} is not followed, so {} is not read here", quote(tag), quote(event.text)))
        .with_help("write its content here, or give its records a source of their own");
  }
  // What follows a tag alone is the next token, which may be the next entry's key in quotes.
  const std::string_view rest = text.substr(std::min(event.offset, text.size()));
  const bool is_written =
      rest.starts_with("\"\"") || rest.starts_with("''") || rest.starts_with('|') || rest.starts_with('>');
  if (event.text.empty() && !is_written) {
    event.offset = file_.offset(place);
    event.end = event.offset + place.length;
    event.style = Style::implied;
  }
  return scalar(event, start, anchor);
}

bool YamlEvents::parsed_scalar(const Scalar& parsed) {
  const bool is_bare = parsed.is_plain && parsed.tag.empty();
  const bool is_left_out = is_bare && parsed.text.empty();
  if (is_left_out && expects_key()) return false;

  // A block of text takes in the line breaks after it, and an empty value the spaces.
  std::size_t end = parsed.end;
  while (end > 0 && is_space(file_.text[end - 1])) --end;
  const bool has_properties = parsed.anchor != Anchor::none || !parsed.tag.empty();
  std::size_t offset = has_properties ? skip_properties(file_.text, parsed.start) : parsed.start;
  if (is_left_out) offset = end;
  const bool is_null = is_left_out || (is_bare && is_null_word(parsed.text));
  const Event event{is_null ? Kind::null : Kind::scalar, offset, std::max(offset, end), parsed.text,
                    is_bare ? Style::bare : Style::quoted};
  if (parsed.tag.size() <= 1) return scalar(event, parsed.start, parsed.anchor);
  return tagged_scalar(event, parsed.tag, parsed.start, parsed.anchor);
}

bool YamlEvents::open(Event event, std::string_view tag, Anchor anchor) {
  if (tag.size() > 1) take_tag(event, tag, event.offset);
  if (event.style == Style::bracketed || is_in_brackets()) brackets_.push_back(event.offset);
  return handle(event, anchor);
}

bool YamlEvents::close(std::size_t end) {
  const Event event{.kind = Kind::close, .end = is_in_brackets() ? end : last_end_};
  if (is_in_brackets()) brackets_.pop_back();
  return handle(event, Anchor::none);
}

bool YamlEvents::alias(std::size_t offset, std::size_t end, Anchor anchor) {
  const auto [first, last] = anchors_[anchor];
  if (last == 0) return fail(built_in::yaml, offset, end, "this alias stands inside the value that it repeats");

  const bool is_key = expects_key();
  for (std::size_t i = first; i < last; ++i) {
    const Event event = recorded_[i];
    expanded_ += event.text.size() + event.tag.size() + 8;
    if (expanded_ > limits::alias_expansion * std::max<std::size_t>(file_.text.size(), 10'000) ||
        expanded_ > limits::alias_bytes) {
      return fail(built_in::limit, offset, end,
                  fmt::format("aliases expand past the limit of {} times the file's size, or {} MiB",
                              limits::alias_expansion, limits::alias_bytes >> 20));
    }
    if (!handle(event, Anchor::none)) return false;
  }
  last_offset_ = offset;
  last_length_ = end - offset;
  last_end_ = end;
  if (!is_key) builder_.set_end(file_.at(end));
  return true;
}

bool YamlEvents::fail(const BuiltIn& kind, std::size_t offset, std::size_t end, std::string message) {
  report_.fail(kind, {file_.at(offset), end - offset}, std::move(message));
  return false;
}

// Keeps the events of anchored values, for their aliases to replay.
void YamlEvents::record(const Event& event, Anchor anchor) {
  if (anchor != Anchor::none) {
    anchors_[anchor] = {recorded_.size(), 0};
    recording_.emplace_back(anchor, open_.size());
  }
  Event& kept = recorded_.emplace_back(event);
  kept.text = recorded_texts_.copy(event.text);
  kept.tag = recorded_texts_.copy(event.tag);
  const bool opens = event.kind == Kind::map || event.kind == Kind::list;
  if (!opens && recording_.back().second == open_.size() - (event.kind == Kind::close ? 1 : 0)) {
    anchors_[recording_.back().first].second = recorded_.size();
    recording_.pop_back();
  }
}

bool YamlEvents::handle(const Event& event, Anchor anchor) {
  if (anchor != Anchor::none || !recording_.empty()) record(event, anchor);
  last_end_ = event.end;
  if (event.kind == Kind::close) {
    open_.pop_back();
    builder_.close(file_.at(event.end));
    return true;
  }

  const Range position(file_.at(event.offset), event.end - event.offset);
  const bool is_scalar = event.kind == Kind::scalar || event.kind == Kind::null;
  last_offset_ = event.offset;
  last_length_ = position.length;
  if (expects_key()) {
    if (!is_scalar) {
      explain_yaml_error(file_, event.offset, event.offset, "a key must be plain text", report_);
      return false;
    }
    open_.back() = Expecting::value;
    if (event.text == "<<" && event.style == Style::bare) {
      builder_.merge_key(position);
    } else {
      builder_.key(event.text, position);
    }
    return true;
  }

  if (!open_.empty() && open_.back() == Expecting::value) open_.back() = Expecting::key;
  if (!event.tag.empty()) builder_.tag(event.tag, event.tag_position);
  if (is_scalar) {
    builder_.scalar(event.kind == Kind::null ? NodeKind::null : NodeKind::scalar, event.text, position, event.style);
    return true;
  }
  open_.push_back(event.kind == Kind::map ? Expecting::key : Expecting::item);
  return builder_.open(event.kind == Kind::map ? NodeKind::map : NodeKind::list, position, event.style);
}

}  // namespace tabard
