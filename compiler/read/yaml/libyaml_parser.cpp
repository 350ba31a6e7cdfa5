// Reads YAML through libyaml's events. It words no fault: whatever is in doubt is left to yaml-cpp.
#include <yaml.h>

#include <algorithm>
#include <map>
#include <new>

#include "base/text.h"
#include "read/yaml/yaml_events.h"

namespace tabard {
namespace {

using Anchor = YamlEvents::Anchor;
using Kind = YamlEvents::Event::Kind;
using Style = TreeBuilder::Style;

// libyaml follows YAML 1.1, where three more characters break lines, and it passes over a byte order mark.
bool has_disputed_character(std::string_view text) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9", "\xEF\xBB\xBF"},
      [&](std::string_view character) { return contains(text, character); });
}

bool is_all_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return bits < 0x80;
}

std::string_view text_of(const yaml_char_t* text) { return text != nullptr ? reinterpret_cast<const char*>(text) : ""; }

class Parser {
 public:
  Parser(std::string_view document, const Piece& piece, YamlEvents& events)
      : piece_(piece), events_(events), document_(document) {
    is_ascii_ = is_all_ascii(document_);
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(document_.data()), document_.size());
  }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  bool parse() {
    if (!is_ascii_ && has_disputed_character(document_)) return false;
    for (; yaml_parser_parse(&parser_, &event_) != 0; yaml_event_delete(&event_)) {
      if (event_.type == YAML_STREAM_END_EVENT) return true;
      if (!handle()) return false;
    }
    return false;
  }

 private:
  // Marks count characters. They come nearly in order, so a cursor walks to each.
  std::size_t offset_of(const yaml_mark_t& mark) {
    if (is_ascii_) return piece_.file_offset(mark.index);
    for (; characters_ < mark.index && cursor_ < document_.size(); ++characters_) {
      do ++cursor_;
      while (cursor_ < document_.size() && is_continuation(document_[cursor_]));
    }
    for (; characters_ > mark.index; --characters_) {
      do --cursor_;
      while (is_continuation(document_[cursor_]));
    }
    return piece_.file_offset(cursor_);
  }

  Anchor define(const yaml_char_t* name) {
    if (name == nullptr) return Anchor::none;
    return anchors_[reinterpret_cast<const char*>(name)] = Anchor{++anchor_count_};
  }

  bool handle() {
    const std::size_t start = offset_of(event_.start_mark);
    const std::size_t end = offset_of(event_.end_mark);
    switch (event_.type) {
      case YAML_DOCUMENT_START_EVENT:
        anchors_.clear();
        events_.start_document(start);
        return true;
      case YAML_SCALAR_EVENT: return scalar(start, end);
      case YAML_SEQUENCE_START_EVENT: {
        const auto& list = event_.data.sequence_start;
        const Style style = list.style == YAML_FLOW_SEQUENCE_STYLE ? Style::bracketed : Style::bare;
        return events_.open({Kind::list, start, start + 1, "", style}, text_of(list.tag), define(list.anchor));
      }
      case YAML_MAPPING_START_EVENT: {
        const auto& map = event_.data.mapping_start;
        const Style style = map.style == YAML_FLOW_MAPPING_STYLE ? Style::bracketed : Style::bare;
        return events_.open({Kind::map, start, start + 1, "", style}, text_of(map.tag), define(map.anchor));
      }
      case YAML_SEQUENCE_END_EVENT:
      case YAML_MAPPING_END_EVENT: return events_.close(end);
      case YAML_ALIAS_EVENT: {
        const auto anchor = anchors_.find(std::string_view(reinterpret_cast<const char*>(event_.data.alias.anchor)));
        return anchor != anchors_.end() && events_.alias(start, end, anchor->second);
      }
      default: return true;
    }
  }

  bool scalar(std::size_t start, std::size_t end) {
    const auto& scalar = event_.data.scalar;
    return events_.parsed_scalar({.start = start,
                                  .end = end,
                                  .text = {reinterpret_cast<const char*>(scalar.value), scalar.length},
                                  .tag = text_of(scalar.tag),
                                  .is_plain = scalar.style == YAML_PLAIN_SCALAR_STYLE,
                                  .anchor = define(scalar.anchor)});
  }

  const Piece& piece_;
  YamlEvents& events_;
  std::string_view document_;
  bool is_ascii_ = true;
  std::size_t cursor_ = 0, characters_ = 0;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::map<std::string, Anchor, std::less<>> anchors_;
  std::size_t anchor_count_ = 0;
};

}  // namespace

bool parse_with_libyaml(std::string_view document, const Piece& piece, YamlEvents& events) {
  return Parser(document, piece, events).parse();
}

}  // namespace tabard
