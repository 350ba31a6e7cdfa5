// Reads the messages, terms and attributes of a Fluent file. As in a game, a malformed entry is lost alone.
#include <fmt/format.h>

#include "base/paths.h"
#include "base/text.h"
#include "read/fluent/fluent.h"
#include "read/fluent/fluent_patterns.h"
#include "read/language_tag.h"

namespace tabard {
namespace {

class Parser : FluentPatternParser {
 public:
  Parser(const SourceFile& file, std::string_view path, ReadReport& report)
      : FluentPatternParser(file, report), language_(language_in_path(path)) {
    if (language_.empty()) language_ = arena_.copy(file_name(parent_path(file.path)));
  }

  const Node* parse() {
    Node* list = make(NodeKind::list, file_.start);
    ChildAppender records(*list);
    for (skip_blank(); at_ < text_.size(); skip_blank()) {
      const std::size_t begin = at_ = line_start(text_, at_);
      // The grammar wants a space after the `#`, but Fluent's runtimes pass over the line without one too.
      if (peek() == '#') {
        at_ = line_end(text_, at_);
        continue;
      }
      fault_.reset();
      const std::vector<Node*> found = entry();
      for (Node* record : found) records.add(record);
      if (fault_) pass_junk(found.empty() ? begin : at_, *fault_);
    }
    return list;
  }

 private:
  void pass_junk(std::size_t begin, const Fault& fault) {
    at_ = next_line(text_, begin);
    while (at_ < text_.size() && peek() != '#' && peek() != '-' && !is_letter(peek())) at_ = next_line(text_, at_);
    const std::size_t content_end = text_.find_last_not_of(" \r\n") + 1;
    report(report_.findings, built_in::fluent, {file_.at(std::min(fault.offset, content_end)), 1}, fault.message);
    report_.incomplete = true;
    report_.lost.push_back(range(begin, at_));
  }

  Node* make_record(std::string_view id, Range position, Node* text) {
    Node* record = make(NodeKind::map, position);
    ChildAppender parts(*record);
    parts.add(named(make(NodeKind::scalar, position, id), "id"));
    if (text != nullptr) record->end_position = parts.add(named(text, "text")).end_position;
    parts.add(as_incidental(named(make(NodeKind::scalar, position, language_), "language")));
    return record;
  }

  // Null, with nothing passed, if no whole one follows.
  Node* attribute(std::string_view id) {
    const std::size_t before = at_;
    skip_blank();
    const std::size_t begin = at_;
    if (take('.')) {
      const std::string_view name = identifier();
      const Range position = range(begin, at_);
      skip_spaces();
      if (Node* text = !name.empty() && take('=') ? pattern() : nullptr)
        return make_record(arena_.copy(fmt::format("{}.{}", id, name)), position, text);
      refuse(begin, "an attribute is written `.name = text`");
    }
    at_ = fault_ ? line_start(text_, begin) : before;
    return nullptr;
  }

  std::vector<Node*> entry() {
    const std::size_t begin = at_;
    const bool is_term = take('-');
    const bool has_name = !identifier().empty();
    const Range position = range(begin, at_);
    skip_spaces();
    if (!has_name || !take('=')) {
      refuse(begin,
             "expected `id = text`; a further line of text is indented with spaces, and starts with none of `[*.`");
      return {};
    }
    Node* text = pattern();
    if (fault_) return {};

    const std::string_view id = file_.text_in(position);
    std::vector<Node*> records{make_record(id, position, text)};
    while (Node* record = attribute(id)) records.push_back(record);
    if (text != nullptr || (!is_term && records.size() > 1)) return records;
    refuse(begin, quote(id) + R"( has no text; an empty one is written `{""}`)");
    return {};
  }

  std::string_view language_;
};

}  // namespace

ReadReport read_fluent(const SourceFile& file, Requests requests, const RecordSink& sink) {
  static const Path each = *Path::parse("*");
  ReadReport report;
  Parser parser(file, requests.empty() ? "" : requests[0].path, report);
  const Node* records = parser.parse();
  find_records({&records, 1}, requests, each, sink, report);
  return report;
}

}  // namespace tabard
