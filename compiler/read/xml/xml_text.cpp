#include "read/xml/xml_text.h"

#include <fmt/format.h>

#include <array>
#include <charconv>

#include "base/text.h"
#include "read/xml/xml.h"

namespace tabard {
namespace {

// The character that `&name;` stands for, or 0. Control characters pass, since games' own parsers take them.
char32_t referred_character(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, char>, 5> entities{
      {{"amp", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''}}};
  for (const auto& [entity, character] : entities) {
    if (name == entity) return static_cast<char32_t>(character);
  }
  if (!name.starts_with('#')) return 0;
  const bool is_hexadecimal = name.starts_with("#x");
  name.remove_prefix(is_hexadecimal ? 2 : 1);
  std::uint32_t code = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), code, is_hexadecimal ? 16 : 10);
  const bool is_character = code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  return error == std::errc() && end == name.data() + name.size() && is_character ? code : 0;
}

// In the tag at `offset`, a quote whose value runs on into further attributes or tags.
std::size_t find_unclosed_quote(std::string_view text, std::size_t offset) {
  for (std::size_t at = offset; (at = text.find_first_of("\"'>", at)) != npos && text[at] != '>';) {
    const std::size_t close = text.find(text[at], at + 1);
    if (close == npos) return at;
    const bool ends_well =
        close + 1 == text.size() || is_space(text[close + 1]) || contains("/>?", text.substr(close + 1, 1));
    if (!ends_well && trim(text.substr(at, close - at)).ends_with('=')) return at;
    at = close + 1;
  }
  return npos;
}

}  // namespace

std::string_view reference_at(std::string_view text, std::size_t offset) {
  const std::size_t length = text.substr(offset, 80).find_first_of("; \t\r\n\"'<&", 1);
  return length != npos && text[offset + length] == ';' ? text.substr(offset + 1, length - 1) : std::string_view();
}

std::size_t unescape_xml(std::string_view raw, std::string& text) {
  for (std::size_t at = 0; at < raw.size(); ++at) {
    if (raw[at] == '&') {
      const std::string_view name = reference_at(raw, at);
      const char32_t character = referred_character(name);
      if (character == 0) return at;
      append_character(text, character);
      at += name.size() + 1;
    } else if (raw[at] != '\r') {
      text += raw[at];
    }
  }
  return npos;
}

void fail_bad_reference(const SourceFile& file, std::size_t offset, ReadReport& report) {
  const std::string_view name = reference_at(file.text, offset);
  if (name.empty()) {
    report.fail(built_in::xml, file.at(offset), "a bare `&` is not allowed in XML")
        .with_length(1)
        .with_help("write `&amp;`");
  } else {
    report.fail(built_in::xml, file.at(offset), fmt::format("`&{};` is not a character that XML knows", name))
        .with_length(name.size() + 2)
        .with_help("write the character itself; the named ones are `&amp;`, `&lt;`, `&gt;`, `&quot;` and `&apos;`");
  }
}

std::size_t end_of_markup(std::string_view text, std::size_t offset) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kinds{
      {{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}}};
  for (const auto& [opening, closing] : kinds) {
    if (!text.substr(offset).starts_with(opening)) continue;
    const std::size_t end = text.find(closing, offset + opening.size());
    return end == npos ? npos : end + closing.size();
  }
  for (std::size_t at = offset; (at = text.find_first_of("\"'>", at)) != npos; ++at) {
    if (text[at] == '>') return at + 1;
    at = text.find(text[at], at + 1);
    if (at == npos) break;
  }
  return npos;
}

std::size_t end_of_element(std::string_view text, std::size_t offset) {
  std::size_t depth = 0;
  for (std::size_t end = 0; offset != npos && (end = end_of_markup(text, offset)) != npos;
       offset = text.find('<', end)) {
    if (text[offset + 1] == '!' || text[offset + 1] == '?') continue;
    if (text[offset + 1] == '/') {
      --depth;
    } else if (text[end - 2] != '/') {
      ++depth;
    }
    if (depth == 0) return end;
  }
  return text.size();
}

std::string escape_xml(std::string_view text, char quote) {
  std::string escaped;
  for (const char c : text) {
    if (c == '&') {
      escaped += "&amp;";
    } else if (c == '<') {
      escaped += "&lt;";
    } else if (c == '>' && escaped.ends_with("]]")) {
      escaped += "&gt;";
    } else if (c == quote) {
      escaped += c == '"' ? "&quot;" : "&apos;";
    } else if (c == '\r' || (quote != 0 && (c == '\n' || c == '\t'))) {
      // A parser would turn these into spaces or line feeds.
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else {
      escaped += c;
    }
  }
  return escaped;
}

std::string_view tag_name_at(std::string_view text, std::size_t offset) {
  const std::size_t start = offset + (text.substr(offset).starts_with("</") ? 2 : 1);
  return text.substr(start, text.find_first_of(" \t\r\n/><", start) - start);
}

void fail_unpaired_tag(const SourceFile& file, std::size_t offset, ReadReport& report) {
  const std::string_view text = file.text;
  std::vector<std::size_t> open;
  for (std::size_t at = text.find('<'), end = 0; at != npos && (end = end_of_markup(text, at)) != npos;
       at = text.find('<', end)) {
    if (text[at + 1] == '!' || text[at + 1] == '?' || text[end - 2] == '/') continue;
    if (text[at + 1] != '/') {
      open.push_back(at);
      continue;
    }
    const std::string_view name = tag_name_at(text, at);
    if (open.empty()) {
      report.fail(built_in::xml, file.at(at), fmt::format("`</{}>` closes nothing", name)).with_length(end - at);
      return;
    }
    const std::string_view wanted = tag_name_at(text, open.back());
    if (name != wanted) {
      report.fail(built_in::xml, file.at(at), fmt::format("`</{}>` stands where `<{}>` is still open", name, wanted))
          .with_length(end - at)
          .with_note({file.at(open.back()), wanted.size() + 1}, fmt::format("`<{}>` opens here", wanted))
          .with_help(fmt::format("close it with `</{}>`", wanted));
      return;
    }
    open.pop_back();
  }
  if (open.empty()) return fail_malformed_tag(file, offset, "the tags do not pair up", report);
  const std::string_view name = tag_name_at(text, open.back());
  report.fail(built_in::xml, {file.at(open.back()), name.size() + 1}, fmt::format("`<{}>` is never closed", name))
      .with_help(fmt::format("add `</{}>`, or restore the end of the file if it was cut short", name));
}

void fail_malformed_tag(const SourceFile& file, std::size_t offset, const std::string& error, ReadReport& report) {
  const std::string_view text = file.text;
  std::size_t tag = text.find('<');
  for (std::size_t end = 0;
       tag != npos && (end = end_of_markup(text, tag)) <= offset && text.find('<', end) <= offset;) {
    tag = text.find('<', end);
  }
  const bool is_tag = tag != npos && !text.substr(tag).starts_with("<!");
  if (const std::size_t quote = is_tag ? find_unclosed_quote(text, tag) : npos; quote != npos) {
    report.fail(built_in::xml, file.at(quote), "this quote is never closed").with_length(1);
  } else if (tag != npos && end_of_markup(text, tag) == npos) {
    report.fail(built_in::xml, file.at(tag), "the file ends before this is closed").with_length(2);
  } else {
    report.fail(built_in::xml, file.at(offset), error).with_length(1);
  }
}

std::string_view find_xml_root(std::string_view text) {
  for (std::size_t at = text.find('<'); at != npos && at + 1 < text.size(); at = text.find('<', at + 1)) {
    if (text.substr(at).starts_with("<!--")) at = text.find("-->", at);
    if (at == npos) break;
    if (text[at] == '<' && text[at + 1] != '?' && text[at + 1] != '!')
      return text.substr(at + 1, text.find_first_of(" \t\r\n/>", at) - at - 1);
  }
  return {};
}

}  // namespace tabard
