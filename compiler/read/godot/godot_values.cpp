#include "read/godot/godot_values.h"

#include <fmt/format.h>

#include <map>

#include "base/limits.h"
#include "base/numbers.h"
#include "base/text.h"
#include "read/escapes.h"

namespace tabard {
namespace {

// How many numbers each takes.
const std::map<std::string_view, std::size_t> tuples{
    {"Vector2", 2},     {"Vector2i", 2},     {"Vector3", 3},    {"Vector3i", 3}, {"Vector4", 4}, {"Vector4i", 4},
    {"Rect2", 4},       {"Rect2i", 4},       {"Color", 4},      {"Plane", 4},    {"Quat", 4},    {"Quaternion", 4},
    {"Transform2D", 6}, {"Matrix32", 6},     {"AABB", 6},       {"Rect3", 6},    {"Basis", 9},   {"Matrix3", 9},
    {"Transform", 12},  {"Transform3D", 12}, {"Projection", 16}};

bool is_endless(std::string_view word) { return word == "inf" || word == "-inf" || word == "inf_neg" || word == "nan"; }

}  // namespace

void GodotValueParser::skip_blank() {
  while (is_space(peek()) || peek() == ';') at_ = peek() == ';' ? line_end(text_, at_) : at_ + 1;
}

bool GodotValueParser::expect(char wanted) {
  skip_blank();
  if (take(wanted)) return true;
  fail(at_, fmt::format("a `{}` is missing here", wanted));
  return false;
}

std::string_view GodotValueParser::identifier() {
  const std::size_t begin = at_;
  while (is_word_character(peek())) ++at_;
  return text_.substr(begin, at_ - begin);
}

Node* GodotValueParser::string() {
  const std::size_t begin = at_;
  at_ = text_.find('"', at_) + 1;
  std::string text;
  while (!take('"')) {
    if (at_ + 1 >= text_.size()) return fail(begin, "this string is never closed");
    const char c = text_[at_++];
    if (c != '\\') {
      if (c != '\r') text += c;
      continue;
    }
    const std::size_t escape = at_ - 1;
    const char letter = text_[at_++];
    if (letter != 'u' && letter != 'U') {
      text += control_character(letter, "bfnrt").value_or(letter);
      continue;
    }
    const std::optional<char32_t> meant =
        letter == 'u' ? read_utf16_escape(text_, at_) : read_hexadecimal(text_, at_, 6);
    if (!meant || *meant > 0x10FFFF || (*meant >= 0xD800 && *meant <= 0xDFFF))
      return fail(escape, "this escape stands for no character");
    append_character(text, *meant);
  }
  // A string may hold line breaks, so one that has lost its end runs on to the start of the next.
  if (contains(text_.substr(begin, at_ - begin), "\n") && !is_space(peek()) && at_ < text_.size() &&
      !contains(",:;)]}", text_.substr(at_, 1)))
    return fail(begin, "this string is not closed where it should be");
  Node* node = make(NodeKind::scalar, range(begin, at_), arena_.copy(text));
  node->quoted = true;
  return node;
}

Node* GodotValueParser::number() {
  const std::size_t begin = at_++;
  while (is_word_character(peek()) || peek() == '.' || peek() == '+' || peek() == '-') ++at_;
  const std::string_view text = text_.substr(begin, at_ - begin);
  const bool is_number = text.find_first_not_of("0123456789.eE+-") == npos && parse_real(text);
  if (!is_number && !is_endless(text) && text[0] != '#') return fail(begin, quote(text) + " is no number");
  return make(NodeKind::scalar, range(begin, at_), text);
}

// Past the opening bracket.
Node* GodotValueParser::items(NodeKind kind, std::size_t begin, char closing) {
  Node* container = make(kind, range(begin, at_));
  container->is_bracketed = true;
  ChildAppender children(*container);
  for (skip_blank(); !take(closing); skip_blank()) {
    if (at_ == text_.size()) return fail(begin, "this bracket is never closed");
    const std::size_t key_begin = at_;
    Node* item = value();
    if (item != nullptr && kind == NodeKind::map) {
      const Range written = range(key_begin, at_);
      const std::string_view name = item->kind == NodeKind::scalar ? item->text : file_.text_in(written);
      item = expect(':') ? value() : nullptr;
      if (item != nullptr) named(item, name, written);
    }
    if (item == nullptr) return nullptr;
    children.add(item);
    skip_blank();
    if (!take(',') && peek() != closing && at_ < text_.size())
      return fail(at_, fmt::format("a `,` or `{}` is missing before this", closing));
  }
  container->end_position = file_.at(at_);
  return container;
}

// `Array[int]([1])` or `Dictionary[String, ExtResource("1")]({})`, past the name.
Node* GodotValueParser::typed_container(std::size_t begin) {
  at_ = text_.find_first_of("]\n", at_);
  if (at_ == npos || !take(']')) return fail(begin, "the type after this is not closed by a `]`");
  Node* container = expect('(') ? value() : nullptr;
  if (container == nullptr || !expect(')')) return nullptr;
  if (!container->is_bracketed) return fail(begin, "this must hold an array or a dictionary");
  container->end_position = file_.at(at_);
  return container;
}

// Past the name.
Node* GodotValueParser::call(std::string_view name, std::size_t begin) {
  if (!take('(')) return fail(begin, quote(name) + " is no value", "text needs double quotes");
  if (name == "Object") {
    skip_blank();
    const std::size_t type = at_;
    const std::string_view type_name = identifier();
    const Node* tag = named(make(NodeKind::scalar, range(type, at_), type_name), tag_name);
    Node* object = expect(',') ? items(NodeKind::map, begin, ')') : nullptr;
    if (object != nullptr) object->tag = tag;
    return object;
  }

  Node* arguments = items(NodeKind::list, begin, ')');
  if (arguments == nullptr) return nullptr;
  arguments->tag = named(make(NodeKind::scalar, arguments->position, name), tag_name);
  if (name.ends_with("Array")) return arguments;
  std::size_t count = 0;
  for (const Node* one = arguments->first_child; one != nullptr; one = one->next) ++count;
  if (const auto tuple = tuples.find(name); tuple != tuples.end()) {
    if (count == tuple->second) return arguments;
    return fail(begin, fmt::format("{} takes {} numbers, and has {}", quote(name), tuple->second, count));
  }

  const Range whole = range(begin, at_);
  if (name == "RID" || name == "Signal" || name == "Callable") return make(NodeKind::null, whole);
  if (name != "NodePath" && name != "Resource" && name != "ExtResource" && name != "SubResource")
    return fail(begin, quote(name) + " is no type of Godot's");
  const Node* first = arguments->first_child;
  if (first == nullptr || first->kind != NodeKind::scalar) return fail(begin, quote(name) + " needs a value");
  if (name == "NodePath") return make(NodeKind::scalar, whole, first->text);
  return resolve(name, first->text.starts_with("uid://") && first->next != nullptr ? *first->next : *first, whole);
}

Node* GodotValueParser::plain_value() {
  const std::size_t begin = at_;
  if (take('[')) return items(NodeKind::list, begin, ']');
  if (take('{')) return items(NodeKind::map, begin, '}');
  if (peek() == '"' || (peek(1) == '"' && (peek() == '&' || peek() == '@' || peek() == '^'))) return string();
  if (is_digit(peek()) || peek() == '-' || peek() == '#') return number();

  const std::string_view word = identifier();
  if (word.empty()) return fail(begin, "expected a value", peek() == '\'' ? "text needs double quotes" : "");
  if (word == "null" || word == "nil") return make(NodeKind::null, range(begin, at_), word);
  if (word == "true" || word == "false" || is_endless(word)) return make(NodeKind::scalar, range(begin, at_), word);
  while (peek() == ' ') ++at_;
  return peek() == '[' && (word == "Array" || word == "Dictionary") ? typed_container(begin) : call(word, begin);
}

Node* GodotValueParser::value() {
  skip_blank();
  if (depth_ >= limits::nesting) {
    report_.fail_too_deep(file_.at(at_));
    return nullptr;
  }
  ++count_;
  ++depth_;
  Node* node = plain_value();
  --depth_;
  return node;
}

}  // namespace tabard
