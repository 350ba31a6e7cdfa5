// Writes values in INI files and Java's properties.
#include <fmt/format.h>

#include "base/text.h"
#include "read/ini/ini.h"
#include "read/sections.h"

namespace tabard {
namespace {

// All but ASCII is escaped, since that is read alike in either of the encodings that Java has used.
std::string with_java_escapes(std::string_view text, std::string_view also) {
  std::string escaped;
  for (std::size_t at = 0; at < text.size();) {
    const bool is_first = at == 0;
    const char32_t c = next_character(text, at);
    if (c == '\n') {
      escaped += "\\n";
    } else if (c > 0xFFFF) {
      escaped += fmt::format("\\u{:04x}\\u{:04x}", 0xD800 + ((c - 0x10000) >> 10U), 0xDC00 + (c & 0x3FFU));
    } else if (c < ' ' || c > '~') {
      escaped += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(c));
    } else {
      if (c == '\\' || also.find(static_cast<char>(c)) != npos || (is_first && (c == ' ' || c == '=' || c == ':')))
        escaped += '\\';
      escaped += static_cast<char>(c);
    }
  }
  return escaped;
}

class IniSpeller final : public SectionSpeller {
 public:
  using SectionSpeller::SectionSpeller;

  Result<Spelling> set(const Spot& spot, const Plain& value, const Node* model) override {
    if (const std::optional<Failure> failure = check(value)) return *failure;
    const Node& node = *spot.node;
    std::string text = spell_value(value, model);
    if (node.position.begin == node.name_position.end()) return replacing(node.position, "=" + text);
    const std::size_t at = offset(node.position);
    if (node.position.length == 0 && !is_space(text_[at - 1]) && is_space(text_[at - 2])) text.insert(0, " ");
    return replacing(node.position, text);
  }

  Result<Spelling> insert(const Spot& container, std::span<const NewEntry> entries) override {
    Lines lines;
    for (const NewEntry& entry : entries) {
      if (!entry.inner.empty()) return Failure{"an INI file has no nested values"};
      if (const std::optional<Failure> failure = check(entry.value)) return *failure;
      lines.emplace_back(spell_name(entry.name, nullptr), spell_value(entry.value, entry.model));
    }
    return insert_lines(*container.node, last_entry(*container.node, entries[0].follows), lines);
  }

 private:
  std::optional<Failure> check(const Plain& value) const {
    if (is_properties_file(file_) || value.text.find_first_of("\r\n") == npos) return std::nullopt;
    return Failure{"a value in an INI file cannot hold a line break"};
  }

  std::string spell_name(std::string_view name, const Node* /*neighbour*/) const override {
    return is_properties_file(file_) ? with_java_escapes(name, "=: #!") : std::string(name);
  }

  std::string spell_value(const Plain& value, const Node* model) const override {
    if (is_properties_file(file_)) return with_java_escapes(value.text, "");
    const bool needs_quotes = trim(value.text) != value.text || value.text.starts_with(';') ||
                              contains(value.text, " ;") || contains(value.text, "\t;");
    const bool had_quotes = model != nullptr && model->quoted && !contains(value.text, "\"");
    return needs_quotes || had_quotes ? '"' + value.text + '"' : value.text;
  }
};

}  // namespace

std::unique_ptr<Speller> make_ini_speller(const SourceFile& file, Requests /*requests*/, std::string_view line_break) {
  return std::make_unique<IniSpeller>(file, line_break);
}

}  // namespace tabard
