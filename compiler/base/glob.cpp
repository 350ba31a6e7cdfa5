#include "base/glob.h"

#include <algorithm>

#include "base/text.h"

namespace tabard {
namespace {

constexpr std::size_t most_alternatives = 4096;

// Wildcard matching with one point to go back to, so that no pattern takes exponential time.
template <class Sequence, class IsStar, class Same>
bool matches_with_stars(const Sequence& pattern, const Sequence& items, IsStar is_star, Same same) {
  std::size_t p = 0;
  std::size_t star = npos;
  std::size_t resume = 0;
  for (std::size_t i = 0; i < items.size();) {
    if (p < pattern.size() && is_star(pattern[p])) {
      star = p++;
      resume = i;
    } else if (p < pattern.size() && same(pattern[p], items[i])) {
      ++p;
      ++i;
    } else if (star != npos) {
      p = star + 1;
      i = ++resume;
    } else {
      return false;
    }
  }
  while (p < pattern.size() && is_star(pattern[p])) ++p;
  return p == pattern.size();
}

bool matches_step(std::string_view pattern, std::string_view name) {
  return matches_with_stars(pattern, name, [](char c) { return c == '*'; }, [](char a, char b) { return a == b; });
}

}  // namespace

std::vector<std::string> expand_braces(std::string_view pattern) {
  std::vector<std::string> done;
  std::vector<std::string> pending{std::string(pattern)};
  while (!pending.empty() && done.size() < most_alternatives) {
    std::string text = std::move(pending.back());
    pending.pop_back();
    const std::size_t close = text.find('}', text.find('{'));
    if (close == npos) {
      done.push_back(std::move(text));
      continue;
    }
    const std::size_t open = text.rfind('{', close);
    const auto choices = split(std::string_view(text).substr(open + 1, close - open - 1), ",");
    for (std::size_t i = choices.size(); i-- > 0;) {
      pending.push_back(text.substr(0, open).append(trim(choices[i])).append(text, close + 1));
    }
  }
  return done;
}

bool matches_name(std::string_view pattern, std::string_view name) {
  if (!contains(pattern, "{")) return matches_step(pattern, name);
  return std::ranges::any_of(expand_braces(pattern), [&](const std::string& one) { return matches_step(one, name); });
}

bool matches_path(std::string_view pattern, std::string_view path) {
  return std::ranges::any_of(expand_braces(pattern), [&](const std::string& one) {
    return matches_with_stars(
        split(one, "/"), split(path, "/"), [](std::string_view step) { return step == "**"; }, matches_step);
  });
}

}  // namespace tabard
