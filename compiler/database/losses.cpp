#include "database/losses.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/suggest.h"
#include "base/text.h"

namespace tabard {
namespace {

// Past this many, each miss would be compared with too many.
constexpr std::size_t most_keys = 1000;

// Each word in the one form that all its spellings share: `Axe` as `axe`, and `0x10` as `16`.
template <class Visit>
void for_each_word(std::string_view text, Visit visit) {
  const auto is_part = [](char c) { return is_word_character(c) || !is_ascii(c); };
  std::string plain;
  for (auto at = std::ranges::find_if(text, is_part); at != text.end();) {
    const auto end = std::find_if_not(at, text.end(), is_part);
    if (is_letter(*at) && std::all_of(at, end, is_ascii)) {
      plain.assign(at, end);
      std::ranges::transform(plain, plain.begin(), ascii_lower);
      visit(plain);
    } else {
      const std::string_view word = trim_padding({at, end});
      const WholeNumber number = parse_whole_number(word);
      visit(number.status == WholeNumber::Status::ok ? std::to_string(number.magnitude) : folded(word));
    }
    at = std::find_if(end, text.end(), is_part);
  }
}

}  // namespace

void Losses::Words::add(std::string_view text) {
  for_each_word(text, [&](std::string_view word) {
    const std::uint64_t hash = hash_text(word);
    const auto fresh = static_cast<std::uint32_t>(hashes.size());
    if (index.find_or_add(hash, fresh, [&](std::uint32_t i) { return hashes[i] == hash; }) == fresh)
      hashes.push_back(hash);
  });
  has_escapes = has_escapes || contains(text, "\\u") || contains(text, "\\x") || contains(text, "&#");
}

bool Losses::Words::may_have(std::string_view word) const {
  const std::uint64_t hash = hash_text(word);
  return index.find(hash, [&](std::uint32_t i) { return hashes[i] == hash; }) != HashIndex::none ||
         (has_escapes && !std::ranges::all_of(word, is_ascii));
}

void Losses::add_text(std::string_view text) {
  if (!is_anything_) words_.add(text);
}

void Losses::add_key(std::string_view written) {
  add_text(written);
  if (keys_.size() < most_keys) keys_.emplace_back(written);
}

bool Losses::may_hold(std::string_view key) const {
  if (is_anything_ || is_empty()) return is_anything_;
  std::call_once(splitting_, [&] {
    for (const std::string_view text : lasting_) lasting_words_.add(text);
  });
  bool has_all = true;
  for_each_word(key, [&](std::string_view word) {
    has_all = has_all && (words_.may_have(word) || lasting_words_.may_have(word));
  });
  if (has_all) return true;
  Suggestion suggestion(key);
  for (const std::string& written : keys_) suggestion.consider(written);
  return !suggestion.best().empty();
}

}  // namespace tabard
