#include "read/xml/xml_doctype.h"

#include "base/limits.h"
#include "base/text.h"
#include "read/xml/xml_text.h"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <set>

namespace tabard {

namespace {

using Defaults = std::vector<std::pair<std::string_view, std::string_view>>;

struct Declarations {
  // An external one has no text.
  std::map<std::string_view, std::optional<std::string>> entities;
  // By element: each attribute's name, and its value in its quotes.
  std::map<std::string_view, Defaults> defaults;
  // Past the DOCTYPE.
  std::size_t end = 0;
};

bool is_literal(std::string_view word) { return word[0] == '"' || word[0] == '\''; }

// Names, literals and groups in parentheses.
std::vector<std::string_view> words_of(std::string_view markup) {
  std::vector<std::string_view> words;
  for (std::size_t at = 0; (at = markup.find_first_not_of(" \t\r\n=/>", at)) != npos;) {
    std::size_t end = markup.find_first_of(" \t\r\n=/>\"'(", at);
    if (end == at) end = std::min(markup.find(markup[at] == '(' ? ')' : markup[at], at + 1), markup.size() - 1) + 1;
    words.push_back(markup.substr(at, end - at));
    at += words.back().size();
  }
  return words;
}

// Character references are replaced where an entity is declared, and all others where it is used.
std::string replacement_text(std::string_view literal) {
  std::string text;
  for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
    const std::string_view name = literal[at] == '&' ? reference_at(literal, at) : "";
    if (name.starts_with('#') && unescape_xml(literal.substr(at, name.size() + 2), text) == npos) {
      at += name.size() + 1;
    } else {
      text += literal[at];
    }
  }
  return text;
}

// Of two declarations of one name, the first holds.
void declare(const std::vector<std::string_view>& words, Declarations& declarations) {
  if (words.size() < 3 || words[1] == "%") return;
  if (words[0] == "<!ENTITY" &&
      std::ranges::count(std::array<std::string_view, 5>{"amp", "lt", "gt", "quot", "apos"}, words[1]) == 0)
    declarations.entities.emplace(words[1],
                                  is_literal(words[2]) ? std::optional(replacement_text(words[2])) : std::nullopt);
  if (words[0] != "<!ATTLIST") return;
  for (std::size_t name = 2, i = 3; i < words.size(); ++i) {
    if (!is_literal(words[i]) && words[i] != "#IMPLIED" && words[i] != "#REQUIRED") continue;
    if (is_literal(words[i]) && name < i) {
      Defaults& defaults = declarations.defaults[words[1]];
      if (std::ranges::count(defaults, words[name], &Defaults::value_type::first) == 0)
        defaults.emplace_back(words[name], words[i]);
    }
    name = i + 1;
  }
}

// What is malformed is left for the parser to report.
Declarations read_declarations(std::string_view text, std::size_t start) {
  Declarations declarations;
  std::size_t at = start;
  while ((at = text.find_first_of("<]", at)) != npos && text[at] == '<') {
    const std::size_t end = end_of_markup(text, at);
    if (end == npos) return {};
    if (!text.substr(at).starts_with("<!--")) declare(words_of(text.substr(at, end - at)), declarations);
    at = end;
  }
  declarations.end = at == npos ? npos : end_of_markup(text, at);
  return declarations.end == npos ? Declarations() : declarations;
}

}  // namespace

class ExpandedXml::Expander {
 public:
  Expander(const SourceFile& file, Declarations declarations, ReadReport& report)
      : file_(file),
        declarations_(std::move(declarations)),
        report_(report),
        room_(
            std::min(limits::alias_bytes, limits::alias_expansion * std::max<std::size_t>(file.text.size(), 10'000))) {}

  std::optional<ExpandedXml> expand() {
    if (declarations_.entities.empty() && declarations_.defaults.empty()) return std::nullopt;
    const std::string_view text = file_.text;
    result_.stretches_.push_back({Stretch::Kind::copied, 0, 0, text.size()});
    result_.text_ = text.substr(0, declarations_.end);
    add_content(text.substr(declarations_.end));
    if (report_.failed || result_.stretches_.size() == 1) return std::nullopt;
    return std::move(result_);
  }

 private:
  enum class Place : std::uint8_t { content, attribute };

  void fail(const BuiltIn& kind, std::string message) {
    const Stretch& cause = result_.stretches_.back();
    if (!report_.failed) report_.fail(kind, {file_.at(cause.begin), cause.end - cause.begin}, std::move(message));
  }

  // Runs `add` for text that is not in the file, in place of `written`. Every step is paid for, even an empty one.
  template <class Add>
  void substitute(Stretch::Kind kind, std::string_view written, std::size_t size, Add add) {
    const bool is_outermost = depth_++ == 0;
    if (is_outermost) {
      const auto begin = static_cast<std::size_t>(written.data() - file_.text.data());
      result_.stretches_.push_back({kind, result_.text_.size(), begin, begin + written.size()});
    }
    spent_ += size + 8;
    if (spent_ > room_ || depth_ > limits::nesting) {
      fail(built_in::limit,
           fmt::format("entities expand past the limit of {} times the file's size, {} MiB or {} levels",
                       limits::alias_expansion, limits::alias_bytes >> 20, limits::nesting));
    }
    if (!report_.failed) add();
    --depth_;
    if (is_outermost && !report_.failed)
      result_.stretches_.push_back(
          {Stretch::Kind::copied, result_.text_.size(), result_.stretches_.back().end, file_.text.size()});
  }

  void add_entity(std::string_view name, const std::optional<std::string>& text, Place place) {
    if (!text) return fail(built_in::xml, fmt::format("`&{};` is an external entity, which is never loaded", name));
    if (!open_.insert(name).second) return fail(built_in::xml, fmt::format("`&{};` stands inside its own text", name));
    if (place == Place::content) {
      add_content(*text);
    } else {
      add_text(replace_all(replace_all(*text, "\"", "&quot;"), "'", "&apos;"), place);
    }
    open_.erase(name);
  }

  void add_text(std::string_view text, Place place) {
    for (std::size_t at = 0; !report_.failed && (at = text.find('&')) != npos;) {
      const auto entity = declarations_.entities.find(reference_at(text, at));
      const bool is_declared = entity != declarations_.entities.end();
      const std::string_view written = text.substr(at, is_declared ? entity->first.size() + 2 : 1);
      result_.text_ += text.substr(0, is_declared ? at : at + 1);
      if (is_declared) {
        substitute(Stretch::Kind::entity, written, entity->second ? entity->second->size() : 0,
                   [&] { add_entity(entity->first, entity->second, place); });
      }
      text.remove_prefix(at + written.size());
    }
    result_.text_ += text;
  }

  void add_start_tag(std::string_view tag) {
    const auto declared = declarations_.defaults.find(tag_name_at(tag, 0));
    const std::size_t closing = tag.size() - (tag.ends_with("/>") ? 2 : 1);
    add_text(tag.substr(0, closing), Place::attribute);
    if (declared != declarations_.defaults.end()) {
      const std::vector<std::string_view> words = words_of(tag);
      for (const auto& attribute : declared->second) {
        if (report_.failed || std::ranges::count(words, attribute.first) > 0) continue;
        const std::string written = fmt::format(" {}={}", attribute.first, attribute.second);
        substitute(Stretch::Kind::defaults, tag.substr(closing, 0), written.size(),
                   [&] { add_text(written, Place::attribute); });
      }
    }
    result_.text_ += tag.substr(closing);
  }

  void add_content(std::string_view text) {
    while (!text.empty() && !report_.failed) {
      const std::size_t open = text.find('<');
      const std::size_t end = open == npos ? npos : end_of_markup(text, open);
      add_text(text.substr(0, end == npos ? npos : open), Place::content);
      if (end == npos) return;
      const std::string_view markup = text.substr(open, end - open);
      if (contains("!?/", markup.substr(1, 1))) {
        result_.text_ += markup;
      } else {
        add_start_tag(markup);
      }
      text.remove_prefix(end);
    }
  }

  const SourceFile& file_;
  Declarations declarations_;
  ReadReport& report_;
  ExpandedXml result_;
  std::set<std::string_view> open_;
  std::size_t room_, spent_ = 0, depth_ = 0;
};

std::size_t find_declarations(std::string_view text) {
  std::size_t at = text.find('<');
  while (at != npos && (text.substr(at).starts_with("<?") || text.substr(at).starts_with("<!--")))
    at = text.find('<', end_of_markup(text, at));
  if (at == npos || !text.substr(at).starts_with("<!DOCTYPE")) return npos;
  while ((at = text.find_first_of("\"'[>", at + 1)) != npos && text[at] != '>') {
    if (text[at] == '[') return at + 1;
    at = text.find(text[at], at + 1);
    if (at == npos) break;
  }
  return npos;
}

std::optional<ExpandedXml> ExpandedXml::of(const SourceFile& file, ReadReport& report) {
  const std::size_t start = find_declarations(file.text);
  if (start == npos) return std::nullopt;
  return Expander(file, read_declarations(file.text, start), report).expand();
}

const ExpandedXml::Stretch& ExpandedXml::stretch_at(std::size_t offset) const {
  return *(std::ranges::upper_bound(stretches_, offset, {}, &Stretch::offset) - 1);
}

std::size_t ExpandedXml::file_offset(std::size_t offset) const {
  const Stretch& stretch = stretch_at(offset);
  return stretch.kind == Stretch::Kind::copied ? std::min(stretch.begin + offset - stretch.offset, stretch.end)
                                               : stretch.begin;
}

std::size_t ExpandedXml::file_end(std::size_t offset) const {
  const Stretch& stretch = stretch_at(offset);
  return stretch.kind == Stretch::Kind::copied || offset == stretch.offset ? file_offset(offset) : stretch.end;
}

bool ExpandedXml::is_default(std::size_t offset) const { return stretch_at(offset).kind == Stretch::Kind::defaults; }

}  // namespace tabard
