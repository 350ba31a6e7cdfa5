#include "base/pattern.h"

#include <re2/re2.h>

#include <array>

#include "base/text.h"

namespace tabard {

Result<Pattern> Pattern::compile(std::string_view text) {
  re2::RE2::Options options;
  options.set_log_errors(false);
  Pattern pattern;
  pattern.compiled_ = std::make_shared<const re2::RE2>(std::string(text), options);
  if (!pattern.compiled_->ok()) return Failure{pattern.compiled_->error()};
  return pattern;
}

const std::string& Pattern::text() const { return compiled_->pattern(); }

bool Pattern::has_group() const { return compiled_->NumberOfCapturingGroups() > 0; }

bool Pattern::matches(std::string_view text) const {
  return compiled_->Match({text.data(), text.size()}, 0, text.size(), re2::RE2::ANCHOR_BOTH, nullptr, 0);
}

std::optional<std::string_view> Pattern::extract(std::string_view text) const {
  re2::StringPiece group;
  if (!re2::RE2::PartialMatch({text.data(), text.size()}, *compiled_, &group)) return std::nullopt;
  return group.empty() ? text.substr(0, 0) : std::string_view(group.data(), group.size());
}

std::vector<std::string_view> Pattern::find_all(std::string_view text) const {
  std::vector<std::string_view> found;
  std::array<re2::StringPiece, 2> groups;
  const int count = has_group() ? 2 : 1;
  for (std::size_t at = 0; at < text.size() && compiled_->Match({text.data(), text.size()}, at, text.size(),
                                                                re2::RE2::UNANCHORED, groups.data(), count);) {
    const re2::StringPiece& wanted = groups[count - 1];
    if (!wanted.empty()) found.emplace_back(wanted.data(), wanted.size());
    at = static_cast<std::size_t>(groups[0].data() - text.data()) + groups[0].size();
    if (groups[0].empty() && at < text.size()) next_character(text, at);
  }
  return found;
}

std::string Pattern::find_fault(std::string_view form) const {
  std::string fault;
  compiled_->CheckRewriteString({form.data(), form.size()}, &fault);
  return fault;
}

std::optional<std::string> Pattern::rewrite(std::string_view text, std::string_view form) const {
  std::string result;
  if (!re2::RE2::Extract({text.data(), text.size()}, *compiled_, {form.data(), form.size()}, &result))
    return std::nullopt;
  return result;
}

}  // namespace tabard
