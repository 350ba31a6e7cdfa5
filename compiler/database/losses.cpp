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
  for (auto at = std::ranges::find_if(text, is_part); at != text.end();) {
    const auto end = std::find_if_not(at, text.end(), is_part);
    const std::string_view word = trim_padding({at, end});
    const WholeNumber number = parse_whole_number(word);
    visit(number.status == WholeNumber::Status::ok ? std::to_string(number.magnitude) : folded(word));
    at = std::find_if(end, text.end(), is_part);
  }
}

}  // namespace

void Losses::add_text(std::string_view text) {
  if (is_anything_) return;
  for_each_word(text, [&](std::string word) { words_.insert(std::move(word)); });
  has_escapes_ = has_escapes_ || contains(text, "\\u") || contains(text, "\\x") || contains(text, "&#");
}

void Losses::add_key(std::string_view written) {
  add_text(written);
  if (keys_.size() < most_keys) keys_.emplace_back(written);
}

bool Losses::may_hold(std::string_view key) const {
  if (is_anything_ || is_empty()) return is_anything_;
  bool has_all = true;
  for_each_word(key, [&](const std::string& word) {
    has_all = has_all && (words_.contains(word) || (has_escapes_ && !std::ranges::all_of(word, is_ascii)));
  });
  if (has_all) return true;
  Suggestion suggestion(key);
  for (const std::string& written : keys_) suggestion.consider(written);
  return !suggestion.best().empty();
}

}  // namespace tabard
