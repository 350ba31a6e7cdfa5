// Reads INI files, and Java's properties, whose lines follow other rules.
#include "base/paths.h"
#include "base/text.h"
#include "read/document.h"
#include "read/escapes.h"
#include "read/ini/ini.h"

namespace tabard {
namespace {

class Parser : DocumentParser {
 public:
  Parser(const SourceFile& file, ReadReport& report) : DocumentParser(file, built_in::ini, report) {}

  const Node* parse() {
    const bool is_java = is_properties_file(file_);
    Node* root = make(NodeKind::map, file_.start);
    root->end_position = file_.at(text_.size());
    ChildAppender top(*root);
    Node* section = nullptr;
    std::optional<ChildAppender> entries;
    for (; (at_ = text_.find_first_not_of(" \t\f\r\n", at_)) != npos; at_ = line_end(text_, at_)) {
      if (peek() == '#' || peek() == (is_java ? '!' : ';') || (!is_java && peek() == '/' && peek(1) == '/')) continue;
      if (!is_java && peek() == '[') {
        section = header();
        if (section == nullptr) return nullptr;
        entries.emplace(top.add(section));
        has_sections = true;
        continue;
      }
      Node* entry = is_java ? java_entry() : ini_entry();
      if (entry == nullptr) return nullptr;
      entry->repeatable = true;
      ChildAppender& holder = entries ? *entries : top;
      holder.add(entry);
      if (section != nullptr) section->end_position = entry->end_position;
    }
    return root;
  }

  bool has_sections = false;

 private:
  std::string_view rest_of_line() const { return trim(text_.substr(at_, line_end(text_, at_) - at_)); }
  Range range_of(std::string_view part) const {
    return {file_.at(static_cast<std::size_t>(part.data() - text_.data())), part.size()};
  }
  static bool is_comment(std::string_view text) {
    return text.empty() || text[0] == ';' || text[0] == '#' || text.starts_with("//");
  }

  Node* header() {
    const std::string_view line = rest_of_line();
    const std::size_t close = line.find(']');
    if (close == npos) return fail(at_, "this section's name is not closed by a `]`");
    if (!is_comment(trim(line.substr(close + 1))))
      return fail(at_ + close + 1, "there is more after the section's name");
    const std::string_view name = trim(line.substr(1, close - 1));
    if (name.empty()) return fail(at_, "this section has no name");
    Node* section = named(make(NodeKind::map, range_of(line.substr(0, close + 1))), name, range_of(name));
    section->repeatable = true;
    return section;
  }

  Node* ini_entry() {
    const std::string_view line = rest_of_line();
    // A name may hold a colon, where the line has an `=` that is no part of a value after `name: `.
    const std::size_t equals = std::min(line.find('='), line.find(": "));
    const std::size_t mark = equals != npos ? equals : line.find(':');
    if (mark == npos || mark == 0) return fail(at_, "expected `name = value`, or `[section]`");
    const std::string_view name = trim_padding(line.substr(0, mark));

    std::string_view value = trim_padding(line.substr(mark + 1));
    const std::size_t close = value.starts_with('"') ? value.find('"', 1) : npos;
    if (close != npos && is_comment(trim(value.substr(close + 1)))) {
      Node* node = make(NodeKind::scalar, range_of(value.substr(0, close + 1)), value.substr(1, close - 1));
      node->quoted = true;
      return named(node, name, range_of(name));
    }
    const std::size_t comment = std::min(line.find(" ;", mark), line.find("\t;", mark));
    value = trim_padding(line.substr(0, comment).substr(mark + 1));
    if (value.empty()) value = line.substr(mark + 1, 0);
    return named(make(value.empty() ? NodeKind::null : NodeKind::scalar, range_of(value), value), name, range_of(name));
  }

  // Up to the end of the line, or one of `stops` that is not escaped.
  std::optional<std::string_view> java_text(std::string_view stops) {
    std::string text;
    while (at_ < text_.size() && peek() != '\r' && peek() != '\n' && stops.find(peek()) == npos) {
      if (!take('\\')) {
        text += text_[at_++];
      } else if (peek() == '\r' || peek() == '\n' || at_ == text_.size()) {
        at_ = std::min(text_.find_first_not_of(" \t\f", next_line(text_, at_)), text_.size());
      } else if (const std::size_t escape = at_ - 1; take('u')) {
        const std::optional<char32_t> meant = read_utf16_escape(text_, at_);
        if (!meant) {
          fail(escape, "this escape stands for no character");
          return std::nullopt;
        }
        append_character(text, *meant);
      } else {
        text += control_character(peek(), "fnrt").value_or(peek());
        ++at_;
      }
    }
    return arena_.copy(text);
  }

  void skip_java_spaces() {
    while (take(' ') || take('\t') || take('\f') || (peek() == '\\' && (peek(1) == '\r' || peek(1) == '\n'))) {
      if (peek() == '\\' && (peek(1) == '\r' || peek(1) == '\n')) at_ = next_line(text_, at_);
    }
  }

  Node* java_entry() {
    const std::size_t name_begin = at_;
    const std::optional<std::string_view> name = java_text("=: \t\f");
    if (!name) return nullptr;
    const Range name_position = range(name_begin, at_);
    skip_java_spaces();
    if (take('=') || take(':')) skip_java_spaces();
    const std::size_t begin = at_;
    const std::optional<std::string_view> value = java_text("");
    if (!value) return nullptr;
    return named(make(value->empty() ? NodeKind::null : NodeKind::scalar, range(begin, at_), *value), *name,
                 name_position);
  }
};

}  // namespace

bool is_properties_file(const SourceFile& file) { return file_extension(file.path) == "properties"; }

ReadReport read_ini(const SourceFile& file, Requests requests, const RecordSink& sink) {
  static const Path each = *Path::parse("*");
  static const Path whole{"."};
  ReadReport report;
  Parser parser(file, report);
  const Node* root = parser.parse();
  if (root == nullptr || root->first_child == nullptr) return report;

  // Without sections, a table that reads `$key` gets each entry, and any other the whole file.
  std::vector<Request> placed(requests.begin(), requests.end());
  for (Request& request : placed) {
    if (request.records == nullptr && !parser.has_sections && !request.reads_keys) request.records = &whole;
  }
  const auto take = [&](std::size_t request, const Node& node) {
    if (parser.has_sections && node.kind != NodeKind::map && placed[request].records == nullptr) {
      report.unselected[{Unselected::By::name, std::string(node.name)}].add({node.name_position, 1});
    } else {
      sink.take(request, node);
    }
  };
  find_records({&root, 1}, placed, each, {take, sink.start_over}, report);
  return report;
}

}  // namespace tabard
