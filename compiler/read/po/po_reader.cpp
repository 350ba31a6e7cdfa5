// Reads the live entries of a PO file, and refuses what gettext's own parser does.
#include <fmt/format.h>

#include "base/text.h"
#include "read/document.h"
#include "read/escapes.h"
#include "read/language_tag.h"
#include "read/po/po.h"

namespace tabard {
namespace {

// What follows `name` in a header's text, up to a `;` or the end of its line.
std::string_view setting(std::string_view header, std::string_view name) {
  const std::size_t at = header.find(name);
  if (at == npos) return {};
  const std::string_view rest = header.substr(at + name.size());
  return trim(rest.substr(0, rest.find_first_of(";\n\\\"")));
}

// What a file's path has in common with those of its other languages.
std::string catalogue_of(std::string_view path, std::string_view language) {
  const std::string_view in_path = language_in_path(path);
  std::vector<std::string> steps;
  for (std::string_view step : split(path.substr(0, path.rfind('.')), "/")) {
    if (step == in_path || step == language) continue;
    if (in_path.empty() && step.ends_with(language)) step.remove_suffix(language.size());
    steps.emplace_back(step);
  }
  return join(steps, "/");
}

class Parser : DocumentParser {
 public:
  Parser(const SourceFile& file, std::string_view path, ReadReport& report)
      : DocumentParser(file, built_in::po, report), path_(path), language_(language_in_path(path)) {}

  const Node* parse() {
    Node* list = make(NodeKind::list, file_.start);
    ChildAppender entries(*list);
    for (skip_comments(); at_ < text_.size(); skip_comments()) {
      Node* one = entry();
      if (one == nullptr) return nullptr;
      if (!one->child("id")->text.empty() || one->child("context") != nullptr) {
        entries.add(one);
      } else {
        take_header(*one->child("text"));
      }
    }
    const std::string_view catalogue = arena_.copy(catalogue_of(path_, language_));
    for (Node* one = list->first_child; one != nullptr; one = one->next) {
      ChildAppender parts(*one);
      const Node* context = one->child("context");
      const std::string_view scope =
          context != nullptr ? arena_.copy(fmt::format("{}|{}", catalogue, context->text)) : catalogue;
      parts.add(supplied("scope", scope, one->position));
      if (!language_.empty()) parts.add(supplied("language", language_, first_known(header_, one->position)));
      if (!plural_count_.empty()) parts.add(supplied("plural_count", plural_count_, header_));
    }
    return list;
  }

 private:
  Node* supplied(std::string_view name, std::string_view text, Range position) {
    return as_incidental(named(make(NodeKind::scalar, position, text), name));
  }

  void take_header(const Node& header) {
    header_ = header.position;
    const std::string_view text = arena_.copy("\n" + std::string(header.text));
    // The header of `sr@latin.po` may say only `sr`.
    if (const std::string_view named = setting(text, "\nLanguage:"); !language_.starts_with(named)) language_ = named;
    // A template has the word INTEGER there.
    const std::string_view count = setting(text, "nplurals=");
    if (std::ranges::all_of(count, is_digit)) plural_count_ = count;
  }

  void skip_comments() {
    fuzzy_ = {};
    for (skip_spaces(); peek() == '#'; skip_spaces()) {
      const std::string_view line = text_.substr(at_, line_end(text_, at_) - at_);
      // The flags above an obsolete entry are its own.
      if (line.starts_with("#~")) fuzzy_ = {};
      for (const std::string_view flag : split(line.starts_with("#,") ? line.substr(2) : "", ",")) {
        if (trim(flag) == "fuzzy") fuzzy_ = {file_.at(at_ + line.find("fuzzy")), 5};
      }
      at_ += line.size();
    }
  }

  void skip_spaces() {
    while (is_space(peek())) ++at_;
  }

  std::string_view next_keyword() const {
    std::size_t length = 0;
    while (is_word_character(peek(length))) ++length;
    return text_.substr(at_, length);
  }

  // Past its backslash.
  bool escape(std::string& text) {
    const char letter = peek();
    if (const std::optional<char> control = control_character(letter, "abfnrtv");
        control || letter == '\\' || letter == '"') {
      text += control.value_or(letter);
      ++at_;
      return true;
    }
    const bool is_hexadecimal = take('x');
    const std::size_t first = at_;
    unsigned byte = 0;
    while (is_hexadecimal || (at_ < first + 3 && peek() >= '0' && peek() <= '7')) {
      const std::optional<char32_t> digit = read_hexadecimal(text_, at_, 1);
      if (!digit) break;
      byte = (byte * (is_hexadecimal ? 16 : 8)) + *digit;
    }
    text += static_cast<char>(byte);
    return at_ > first;
  }

  // The strings after a keyword, which starts at `keyword` and has been passed.
  Node* strings(std::string_view name, std::size_t keyword) {
    const Range name_position = range(keyword, at_);
    skip_spaces();
    const std::size_t begin = at_;
    if (peek() != '"') return fail(keyword, "a string in double quotes must follow this");
    std::string text;
    std::size_t end = at_;
    for (; take('"'); skip_spaces()) {
      for (const std::size_t open = at_ - 1; !take('"');) {
        if (peek() == '\n' || peek() == '\0') return fail(open, "this string is not closed on its line");
        if (const std::size_t backslash = at_; !take('\\')) {
          text += text_[at_++];
        } else if (peek() == '\r' || peek() == '\n') {
          at_ = next_line(text_, at_);
        } else if (!escape(text)) {
          return fail(backslash, "this escape stands for no character", R"(a backslash is written `\\`)");
        }
      }
      end = at_;
    }
    if (find_invalid_utf8(text) != npos) return fail(begin, "the escapes in this string are not UTF-8");
    Node* node = make(NodeKind::scalar, range(begin, end), arena_.copy(text));
    node->quoted = true;
    return named(node, name, name_position);
  }

  Node* part(std::string_view keyword, std::string_view name) {
    if (next_keyword() != keyword) {
      const bool is_inside_line = at_ < text_.size() && !indentation_before(text_, at_);
      return fail(at_, fmt::format("expected `{}` here", keyword),
                  is_inside_line ? R"(a quote inside a string is written `\"`)" : "");
    }
    at_ += keyword.size();
    return strings(name, at_ - keyword.size());
  }

  Node* plurals() {
    Node* list = named(make(NodeKind::list, range(at_, at_)), "plurals");
    ChildAppender forms(*list);
    for (std::size_t count = 0; count == 0 || next_keyword() == "msgstr"; ++count) {
      const std::string wanted = fmt::format("msgstr[{}]", count);
      if (!text_.substr(at_).starts_with(wanted)) return fail(at_, "expected " + quote(wanted) + " here");
      at_ += wanted.size();
      Node* form = strings("", at_ - wanted.size());
      if (form == nullptr) return nullptr;
      if (count == 0) list->position = form->name_position;
      list->end_position = forms.add(named(form, "")).end_position;
    }
    return list;
  }

  Node* entry() {
    Node* record = make(NodeKind::map, range(at_, at_ + next_keyword().size()));
    ChildAppender parts(*record);
    const auto add = [&](Node* node) {
      if (node != nullptr) record->end_position = parts.add(node).end_position;
      return node != nullptr;
    };
    if ((next_keyword() == "msgctxt" && !add(part("msgctxt", "context"))) || !add(part("msgid", "id"))) return nullptr;
    if (next_keyword() == "msgid_plural") {
      Node* forms = add(part("msgid_plural", "id_plural")) ? plurals() : nullptr;
      if (!add(forms)) return nullptr;
      parts.add(supplied("text", forms->first_child->text, forms->position));
    } else if (text_.substr(at_).starts_with("msgstr[")) {
      return fail(at_, "only an entry with `msgid_plural` has numbered forms");
    } else if (!add(part("msgstr", "text"))) {
      return nullptr;
    }
    parts.add(supplied("fuzzy", fuzzy_ != Position::none ? "true" : "false", first_known(fuzzy_, record->position)));
    return record;
  }

  std::string_view path_, language_, plural_count_;
  Range header_, fuzzy_;
};

}  // namespace

ReadReport read_po(const SourceFile& file, Requests requests, const RecordSink& sink) {
  static const Path each = *Path::parse("*");
  ReadReport report;
  Parser parser(file, requests.empty() ? "" : requests[0].path, report);
  if (const Node* entries = parser.parse()) find_records({&entries, 1}, requests, each, sink, report);
  return report;
}

std::string find_po_encoding(std::string_view bytes) {
  const std::size_t type = bytes.find("\"Content-Type:");
  const std::string name = lower(type == npos ? "" : setting(bytes.substr(type, 100), "charset="));
  return name == "utf-8" || name == "utf8" || name == "charset" || name.ends_with("ascii") ? "" : name;
}

}  // namespace tabard
