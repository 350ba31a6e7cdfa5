#include "infer/words.h"

#include "base/paths.h"
#include "base/suggest.h"
#include "base/text.h"
#include "read/path.h"

namespace tabard {

std::string identifier(std::string_view name) {
  std::string result;
  for (const char c : name) {
    if (is_word_character(c) || !is_ascii(c)) {
      result += c;
    } else if (!result.empty() && result.back() != '_') {
      result += '_';
    }
  }
  while (result.ends_with('_')) result.pop_back();
  return result.empty() || is_digit(result[0]) ? "_" + result : result;
}

std::string snake_case(std::string_view name) {
  std::string parted;
  for (const char c : name) {
    if (c != ascii_lower(c) && !parted.empty() && parted.back() >= 'a' && parted.back() <= 'z') parted += '_';
    parted += c;
  }
  return lower(identifier(parted));
}

std::string plural(std::string_view name) {
  std::string word = snake_case(name);
  if (word.size() > 1 && word.ends_with('y') && !contains("aeiou", word.substr(word.size() - 2, 1)))
    return word.substr(0, word.size() - 1) + "ies";
  if (word.ends_with('x') || word.ends_with("ch") || word.ends_with("sh") || word.ends_with("ss") ||
      word.ends_with("hero"))
    return word + "es";
  return word.ends_with('s') || word.ends_with("data") ? word : word + "s";
}

std::string unique_name(const std::string& wanted, std::set<std::string>& taken) {
  std::string name = wanted;
  for (int n = 2; !taken.insert(name).second; ++n) name = wanted + "_" + std::to_string(n);
  return name;
}

bool is_one_of(std::string_view name, std::string_view words) {
  const std::string wanted = comparable_name(name, NameMatch::header);
  return std::ranges::count(split(words, " "), wanted) > 0;
}

bool is_general_folder(std::string_view path) {
  return path.empty() || is_one_of(file_name(path),
                                   "data gamedata content assets resources res config configs db database tables defs "
                                   "json jsons yaml xml csv src base core game");
}

bool is_slip_for(std::string_view written, std::string_view known) {
  const auto digits_of = [](std::string_view text) {
    std::string digits(text);
    std::erase_if(digits, [](char c) { return !is_digit(c); });
    return digits;
  };
  const bool is_plural = std::string(written) + "s" == known || std::string(known) + "s" == written;
  // `filling` is another word than `milling`: a slip is seldom in the first letter.
  const auto [own, other] = std::ranges::mismatch(written, known);
  const bool starts_word = own == written.begin() || !is_letter(own[-1]);
  if (starts_word && written.size() == known.size() && !equal_ignoring_case(written, known) &&
      (own == written.end() || std::equal(own + 1, written.end(), other + 1)))
    return false;
  return written != known && is_near_miss(written, known) && is_within_one_edit(written, known) && !is_plural &&
         digits_of(written) == digits_of(known);
}

}  // namespace tabard
