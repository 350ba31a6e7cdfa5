#include "infer/plain_type.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "dice/notation.h"
#include "infer/words.h"

namespace tabard {
namespace {

// A sheet's decimal commas are taken as points.
std::string text_of(const Node& node) {
  const bool has_comma =
      node.decimal_mark() == DecimalMark::comma && node.text.find_first_not_of("0123456789,-") == npos;
  return has_comma ? replace_all(node.text, ",", ".") : std::string(trim_padding(node.text));
}

// `007` is a code, and would not survive being a number.
bool is_code(std::string_view text) { return text.size() > 1 && text[0] == '0' && is_digit(text[1]); }
bool is_number(std::string_view text) { return parse_real(text) && !is_code(text); }
bool is_truth(std::string_view text) { return parse_boolean(text) && !is_digit(text[0]); }
bool is_dice(std::string_view text) { return static_cast<bool>(tidy_notation(text)); }

// Games read these where they read a number.
bool is_meant(std::string_view text) {
  return (is_code(text) && parse_real(text)) || is_one_of(text, "inf .inf infneg infinity +infinity nan .nan");
}

using Texts = std::map<std::string, std::size_t>;

std::string number_type(const Texts& texts) {
  const auto all = [&](auto test) {
    return std::ranges::all_of(texts, [&](const auto& entry) { return !is_number(entry.first) || test(entry.first); });
  };
  if (!all([](std::string_view text) {
        return !contains(text, ".") && parse_whole_number(text).status == WholeNumber::Status::ok;
      }))
    return "real";
  if (all([](std::string_view text) { return parse_integer(text).has_value(); })) return "int";
  return all([](std::string_view text) { return text[0] != '-'; }) ? "u64" : "real";
}

}  // namespace

PlainType plain_type_of(const Nodes& nodes) {
  Texts texts;
  for (const Node* node : nodes) ++texts[text_of(*node)];
  const bool has_dice =
      std::ranges::any_of(texts, [](const auto& one) { return contains(one.first, "d") && is_dice(one.first); });

  PlainType result;
  for (const auto fits : {is_truth, is_number, is_dice}) {
    if (texts.empty() || (fits == is_dice && !has_dice)) break;
    std::vector<std::string> others;
    std::size_t odd = 0;
    for (const auto& [text, count] : texts) {
      if (fits(text) ||
          (fits == is_truth && (text == "0" || text == "1") && count * 2 < nodes.size() && texts.size() > 2))
        continue;
      others.push_back(on_one_line(text));
      odd += count;
      if (odd * 4 > nodes.size()) break;
    }
    if (odd * 4 > nodes.size() || others.size() > 3) continue;

    std::string name = fits == is_truth ? "bool" : "dice";
    if (fits == is_number) name = number_type(texts);
    if (odd == 0) return {name};
    // One word that stands there several times has a meaning, such as "none".
    const bool are_faults =
        is_lone(odd, nodes.size()) && odd == others.size() && std::ranges::none_of(others, is_meant);
    if (result.name != "string" || !result.doubt.empty()) continue;
    if (are_faults) result = {name, others};
    if (!are_faults)
      result.doubt = fmt::format("This would be {}, but for {}.", quote(name), quoted_list(others, "and"));
  }
  return result;
}

std::vector<std::string> members_of(const Counts& values, std::vector<std::string>& faults) {
  constexpr std::size_t most_members = 24;
  std::map<std::string, std::pair<std::string_view, std::size_t>> by_folded;
  std::size_t all = 0;
  for (const auto& [value, count] : values) {
    if (!std::ranges::all_of(value, is_word_character) || is_digit(value[0]) || by_folded.size() > most_members)
      return {};
    by_folded.try_emplace(folded(value), value, 0).first->second.second += count;
    all += count;
  }

  std::vector<std::string> members;
  std::vector<std::string> slips;
  for (const auto& [name, rare] : by_folded) {
    const auto is_meant = [&, &text = rare.first](const auto& usual) {
      return usual.second.second >= 4 && is_slip_for(text, usual.second.first);
    };
    std::vector<std::string>& home = rare.second == 1 && std::ranges::any_of(by_folded, is_meant) ? slips : members;
    home.emplace_back(rare.first);
  }
  // Where many values occur just once, the next record is likely to have a new one.
  const auto singles = static_cast<std::size_t>(
      std::ranges::count_if(by_folded, [](const auto& one) { return one.second.second == 1; }));
  if ((singles - slips.size()) * 3 > members.size() || members.size() + slips.size() < 2 ||
      members.size() > most_members || all < members.size() * 3)
    return {};
  faults = std::move(slips);
  return members;
}

}  // namespace tabard
