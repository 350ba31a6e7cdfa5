// Regular expressions. RE2 takes linear time whatever the pattern, and this keeps its header out of ours.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace re2 {
class RE2;
}

namespace tabard {

class Pattern {
 public:
  static Result<Pattern> compile(std::string_view text);

  const std::string& text() const;
  bool has_group() const;
  // The whole of `text` must match.
  bool matches(std::string_view text) const;
  // The first group of the first match.
  std::optional<std::string_view> extract(std::string_view text) const;
  // Of each match in turn: its first group, or all of it if the pattern has none. Those that are empty are left out.
  std::vector<std::string_view> find_all(std::string_view text) const;
  // Why `form` cannot be used in `rewrite`; empty if it can.
  std::string find_fault(std::string_view form) const;
  // `form`, with the groups of the first match in place of `\1` to `\9`.
  std::optional<std::string> rewrite(std::string_view text, std::string_view form) const;

 private:
  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace tabard
