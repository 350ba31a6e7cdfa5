#include "generate/names.h"

#include <fmt/format.h>

#include "base/text.h"

namespace tabard {

std::string plain_identifier(std::string_view name) {
  std::string result;
  for (std::size_t at = 0; at < name.size();) {
    const char32_t c = next_character(name, at);
    if (c >= 0x80) {
      result += fmt::format("u{:04x}", static_cast<std::uint32_t>(c));
    } else if (c != '_' && is_word_character(static_cast<char>(c))) {
      result += static_cast<char>(c);
    } else if (!result.empty() && result.back() != '_') {
      result += '_';
    }
  }
  if (result.ends_with('_')) result.pop_back();
  return result.empty() || is_digit(result[0]) ? "n" + result : result;
}

std::string camel_identifier(std::string_view name) {
  const std::string plain = plain_identifier(name);
  std::string result;
  for (const std::string_view word : split(plain, "_")) result += upper(word.substr(0, 1)).append(word.substr(1));
  return result;
}

std::vector<std::string> distinct_identifiers(const std::vector<std::string>& names,
                                              std::string (*spell)(std::string_view), std::set<std::string>& taken) {
  std::vector<std::string> identifiers(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (spell(names[i]) == names[i] && taken.insert(names[i]).second) identifiers[i] = names[i];
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (int attempt = 0; identifiers[i].empty(); ++attempt) {
      std::string candidate = spell(names[i]);
      if (attempt > 0) candidate += "_";
      if (attempt > 1) candidate += std::to_string(attempt);
      if (taken.insert(candidate).second) identifiers[i] = candidate;
    }
  }
  return identifiers;
}

std::vector<std::string> namespace_parts(std::string_view name_space, const std::set<std::string>& reserved) {
  const std::string dotted = replace_all(name_space, "::", ".");
  std::vector<std::string> parts;
  for (const std::string_view part : split(dotted, ".")) {
    if (plain_identifier(part) != part || reserved.contains(std::string(part))) return {};
    parts.emplace_back(part);
  }
  return parts;
}

std::string comment_text(std::string_view doc) {
  std::string result;
  for (std::size_t at = 0; at < doc.size();) {
    const char32_t c = next_character(doc, at);
    const bool is_unsafe = c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) ||
                           (c >= 0x2066 && c <= 0x2069) || c == '\\' || (c == '?' && result.ends_with('?'));
    append_character(result, is_unsafe ? ' ' : c);
  }
  return on_one_line(result);
}

}  // namespace tabard
