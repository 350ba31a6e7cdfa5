// Reads TOML 1.0 through toml++, and gives its values in their written order.
#include <toml++/toml.h>

#include "base/limits.h"
#include "base/text.h"
#include "read/toml/toml.h"
#include "read/tree_builder.h"

namespace tabard {
namespace {

using Style = TreeBuilder::Style;

// toml++ counts lines and characters.
class Offsets {
 public:
  explicit Offsets(std::string_view text) : size_(text.size()) {
    const bool is_plain = std::ranges::all_of(text, is_ascii);
    std::uint32_t characters = 0;
    for (std::uint32_t at = 0; at < text.size(); ++at) {
      if (is_continuation(text[at])) continue;
      if (!is_plain) of_characters_.push_back(at);
      ++characters;
      if (text[at] == '\n') line_starts_.push_back(characters);
    }
  }

  std::size_t of(toml::source_position position) const {
    if (!position) return 0;
    if (position.line > line_starts_.size()) return size_;
    const std::size_t character = line_starts_[position.line - 1] + position.column - 1;
    if (of_characters_.empty()) return std::min(character, size_);
    return character < of_characters_.size() ? of_characters_[character] : size_;
  }

 private:
  std::size_t size_;
  std::vector<std::uint32_t> line_starts_{0}, of_characters_;
};

// Past the string that opens at `at`, or the end of the text.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  const char mark = text[at];
  const std::size_t marks = text.substr(at, 3) == std::string(3, mark) ? 3 : 1;
  const std::string_view closing = text.substr(at, marks);
  for (at += marks; at < text.size() && text.substr(at, marks) != closing;)
    at += mark == '"' && text[at] == '\\' ? 2 : 1;
  at = std::min(at + marks, text.size());
  return marks == 1 ? at : std::min(text.find_first_not_of(mark, at), text.size());
}

// toml++ bounds the depth of values, but a key of many steps would overflow its stack.
std::size_t find_deep_key(std::string_view text) {
  std::size_t dots = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c == '.' && ++dots > limits::nesting) return at;
    if (c == '\n' || c == ',') dots = 0;
    if (c == '"' || c == '\'') {
      at = end_of_string(text, at);
    } else {
      at = c == '#' ? line_end(text, at) : at + 1;
    }
  }
  return npos;
}

class Walker {
 public:
  Walker(const SourceFile& file, const Offsets& offsets, TreeBuilder& builder)
      : file_(file), text_(file.text), offsets_(offsets), builder_(builder) {}

  // The document has no place of its own, and a header may stand at its start.
  void walk_document(const toml::table& document) {
    if (builder_.open(NodeKind::map, file_.start, Style::bare) && walk_entries(document))
      builder_.close(file_.at(text_.size()));
  }

 private:
  bool walk_entries(const toml::table& table) {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, value] : table) entries.emplace_back(&key, &value);
    std::ranges::sort(entries, {}, [&](const auto& entry) { return offsets_.of(entry.first->source().begin); });
    return std::ranges::all_of(entries, [&](const auto& entry) {
      const std::size_t begin = offsets_.of(entry.first->source().begin);
      const bool is_quoted = text_[begin] == '"' || text_[begin] == '\'';
      builder_.key(entry.first->str(),
                   {file_.at(begin), is_quoted ? end_of_string(text_, begin) - begin : entry.first->length()});
      return walk(*entry.second);
    });
  }

  bool walk(const toml::node& node) {
    const std::size_t begin = offsets_.of(node.source().begin);
    if (node.is_value()) {
      add_value(node, begin);
      return true;
    }

    const toml::table* table = node.as_table();
    const toml::array* list = node.as_array();
    const auto is_section = [](const toml::node& one) { return one.is_table() && !one.as_table()->is_inline(); };
    const bool is_bracketed = table != nullptr ? text_[begin] == '{' : list->empty() || !is_section(list->front());
    // An edit finds its record by where it starts, so a nameless `[[table]]` must not start where the document does.
    const bool opens_document = begin == 0 && table != nullptr && text_.starts_with("[[");
    if (!builder_.open(table != nullptr ? NodeKind::map : NodeKind::list, {file_.at(opens_document ? 1 : begin), 1},
                       is_bracketed ? Style::bracketed : Style::bare))
      return false;
    last_end_ = begin + 1;
    if (table != nullptr ? !walk_entries(*table)
                         : !std::all_of(list->begin(), list->end(), [&](const toml::node& item) { return walk(item); }))
      return false;
    if (is_bracketed) pass_closing_bracket();
    builder_.close(file_.at(last_end_));
    return true;
  }

  void pass_closing_bracket() {
    while (last_end_ < text_.size() && text_[last_end_] != ']' && text_[last_end_] != '}')
      last_end_ = text_[last_end_] == '#' ? line_end(text_, last_end_) : last_end_ + 1;
    last_end_ = std::min(last_end_ + 1, text_.size());
  }

  void add_value(const toml::node& node, std::size_t begin) {
    const std::string_view rest = text_.substr(begin);
    const std::size_t length =
        node.is_string() ? end_of_string(rest, 0) : trim(rest.substr(0, rest.find_first_of(",]}#\n"))).size();
    std::string text = replace_all(rest.substr(0, node.is_string() ? 0 : length), "_", "");
    if (node.is_string()) text = node.as_string()->get();
    if (node.is_integer()) text = std::to_string(node.as_integer()->get());
    builder_.scalar(NodeKind::scalar, text, {file_.at(begin), length}, node.is_string() ? Style::quoted : Style::bare);
    last_end_ = begin + length;
  }

  const SourceFile& file_;
  std::string_view text_;
  const Offsets& offsets_;
  TreeBuilder& builder_;
  std::size_t last_end_ = 0;
};

}  // namespace

ReadReport read_toml(const SourceFile& file, Requests requests, const RecordSink& sink) {
  ReadReport report;
  if (const std::size_t deep = find_deep_key(file.text); deep != npos) {
    report.fail_too_deep(file.at(deep));
    return report;
  }
  const Offsets offsets(file.text);
  try {
    const toml::table document = toml::parse(file.text);
    TreeBuilder builder(requests, TreeBuilder::Texts::passing, sink, report);
    if (!document.empty()) Walker(file, offsets, builder).walk_document(document);
  } catch (const toml::parse_error& error) {
    // It opens with "Error while parsing ...: ", and may quote half a character.
    std::string_view message = error.description();
    if (const std::size_t colon = message.find(": "); colon != npos) message.remove_prefix(colon + 2);
    const std::size_t at = offsets.of(error.source().begin);
    const std::string_view before = std::string_view(file.text).substr(0, at).substr(line_start(file.text, at));
    if (at == line_end(file.text, at) && std::ranges::count(before, '"') % 2 == 1)
      message = "this string is not closed on its line";
    report.fail(built_in::toml, {file.at(at), 1}, on_one_line(message.substr(0, find_invalid_utf8(message))));
  }
  return report;
}

}  // namespace tabard
