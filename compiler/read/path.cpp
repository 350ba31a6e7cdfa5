#include "read/path.h"

#include <algorithm>

#include "base/glob.h"
#include "base/numbers.h"
#include "base/suggest.h"
#include "base/text.h"

namespace tabard {
namespace {

std::string_view unquoted(std::string_view text) {
  text = trim(text);
  const bool quoted = text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
  return quoted ? text.substr(1, text.size() - 2) : text;
}

// Takes one step, and the `/` after it, off `rest`.
Result<Step> take_step(std::string_view& rest) {
  Step step;
  const bool is_quoted = step.is_quoted = rest.starts_with('`');
  const std::size_t close_quote = is_quoted ? rest.find('`', 1) : 0;
  if (close_quote == npos) return Failure{"a backtick is never closed"};
  const std::size_t end = is_quoted ? close_quote + 1 : std::min(rest.find_first_of("/["), rest.size());
  step.name = is_quoted ? rest.substr(1, end - 2) : trim(rest.substr(0, end));
  rest.remove_prefix(end);
  while (rest.starts_with('[')) {
    const std::size_t close = rest.find(']');
    if (close == npos) return Failure{"a `[` is never closed"};
    const std::string_view inside = rest.substr(1, close - 1);
    const std::size_t equals = inside.find('=');
    Selector& selector = step.selectors.emplace_back(Selector{std::string(trim(inside.substr(0, equals))), {}});
    if (equals != npos) selector.value = unquoted(inside.substr(equals + 1));
    if (selector.name.empty()) return Failure{"a selector is written `[name=value]`"};
    if (selector.name[0] == '@') return Failure{"attributes are named without `@`"};
    if (equals == npos && parse_integer(selector.name))
      return Failure{"a list position is a step of its own: `items/0`"};
    rest.remove_prefix(close + 1);
  }
  if (!rest.empty() && rest[0] != '/')
    return Failure{std::string(step.selectors.empty() ? "a name in backticks" : "a selector") + " must end its step"};
  if (step.name.empty() || rest == "/") return Failure{"it has an empty step"};
  if (step.is_any_depth() && !step.selectors.empty())
    return Failure{"`**` takes no selector; write `**/*[name=value]`"};
  if (!rest.empty()) rest.remove_prefix(1);
  if (is_quoted) return step;
  step.is_glob = is_glob(step.name);
  if (std::ranges::all_of(step.name, is_digit)) step.position = parse_integer(step.name);
  return step;
}

}  // namespace

std::string comparable_name(std::string_view name, NameMatch match) {
  std::string result = match == NameMatch::exact ? std::string(name) : folded(name);
  if (match != NameMatch::header) return result;
  result = replace_all(result, "\xC2\xA0", "");
  std::erase_if(result, [](char c) { return is_space(c) || c == '-' || c == '_'; });
  return result;
}

bool same_name(std::string_view a, std::string_view b, NameMatch match) {
  if (match == NameMatch::exact) return a == b;
  return match == NameMatch::any_case ? equal_ignoring_case(a, b)
                                      : comparable_name(a, match) == comparable_name(b, match);
}

const Node* Selector::find(const Node& node, NameMatch match) const {
  if (name == "$text") return !value || same_name(node.text, *value, match) ? &node : nullptr;
  for (const Node& child : node) {
    if (same_name(child.name, name, match) && (!value || same_name(child.text, *value, match))) return &child;
  }
  const bool is_tag = name == tag_name && node.tag != nullptr && (!value || same_name(node.tag->text, *value, match));
  return is_tag ? node.tag : nullptr;
}

std::optional<std::string> Step::number_in(std::string_view written, NameMatch match) const {
  const std::string whole = comparable_name(written, match);
  const std::string before = comparable_name(std::string_view(name).substr(0, name.find('#')), match);
  const std::string after = comparable_name(std::string_view(name).substr(name.find('#') + 1), match);
  if (whole.size() <= before.size() + after.size() || !whole.starts_with(before) || !whole.ends_with(after))
    return std::nullopt;
  const std::string digits = whole.substr(before.size(), whole.size() - before.size() - after.size());
  if (!std::ranges::all_of(digits, is_digit)) return std::nullopt;
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

bool Step::matches(std::string_view written, NameMatch match) const {
  if (is_numbered) return number_in(written, match).has_value();
  if (is_quoted && match == NameMatch::header) return written == name;
  if (!is_glob) return same_name(written, name, match);
  return name == "*" || matches_name(comparable_name(name, match), comparable_name(written, match));
}

bool Step::selects(const Node& node, NameMatch match) const {
  return std::ranges::all_of(selectors, [&](const Selector& one) { return one.find(node, match) != nullptr; });
}

Result<Path> Path::parse(std::string_view text, Use use) {
  static const std::vector<std::string> specials{"$row", "$key", "$text", "$file", "$path"};
  Path path;
  path.text = text;
  std::string_view rest = trim(text);
  if (rest.empty()) return Failure{"it is empty"};
  if (rest.starts_with('/')) rest.remove_prefix(1);
  while (!rest.empty()) {
    Result<Step> step = take_step(rest);
    if (!step) return step.failure();
    if (step->is_quoted || step->name == tag_name || step->name == guid_name) {
      path.steps.push_back(std::move(*step));
      continue;
    }
    if (const auto special = std::ranges::find(specials, step->name); special != specials.end()) {
      if (!rest.empty()) return Failure{quote(step->name) + " must be the last step"};
      path.special = static_cast<Special>(special - specials.begin() + 1);
    } else if (const std::string help = did_you_mean(step->name, specials).text;
               step->name[0] == '$' && !help.empty()) {
      return Failure{help};
    } else if (step->name == "." && !step->selectors.empty()) {
      if (use == Use::field || !rest.empty() || !path.steps.empty())
        return Failure{"`.` takes no selector; select in the source's `records`, or name the child itself"};
      path.whole = std::move(*step);
    } else if (step->name != ".") {
      path.steps.push_back(std::move(*step));
    }
  }
  if (std::ranges::count_if(path.steps, &Step::is_any_depth) > 2) return Failure{"a path takes at most two `**`"};
  return path;
}

std::span<const Selector> Path::last_selectors() const {
  if (whole) return whole->selectors;
  return steps.empty() ? std::span<const Selector>() : steps.back().selectors;
}

std::string path_step(std::string_view name) {
  const bool is_plain =
      name.find_first_of("/[{*") == npos && !name.starts_with('$') && name != "." && trim(name) == name;
  return is_plain ? std::string(name) : "`" + std::string(name) + "`";
}

Path Path::of_name(std::string_view name) { return {std::string(name), {Step{std::string(name)}}}; }

}  // namespace tabard
