// Reads the values of a project file's keys, reporting those of the wrong form. A key that is absent or wrong gives
// nothing, so that callers need no error paths.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/pattern.h"
#include "read/reader.h"

namespace tabard {

class Settings {
 public:
  Settings(const SourceSet& sources, Findings& findings) : sources_(sources), findings_(findings) {}

  Finding& fail(const BuiltIn& kind, Range position, std::string message) {
    return report(findings_, kind, position, std::move(message));
  }
  Finding& fail(const Node& node, std::string message);
  void fail_unknown(const Node& node, std::string_view what, std::string_view name,
                    const std::vector<std::string>& known);
  bool has_failed() const { return has_errors(findings_); }
  const SourceSet& sources() const { return sources_; }

  // The entries of a map, or none.
  const Node& entries(const Node* node);
  // Whether `node` is a map that has only these keys. `what` is "a table" or the like.
  bool has_only(const Node& node, const std::vector<std::string>& keys, std::string_view what);
  const Node* required(const Node& map, std::string_view key, std::string_view what);
  // The items of a list, or the node itself.
  static std::vector<const Node*> items(const Node* node);

  // The node, if it is text. Anything else is taken for text that needs quotes.
  const Node* scalar(const Node* node);
  std::string text(const Node* node);
  std::vector<std::string> texts(const Node* node);
  std::optional<bool> boolean(const Node* node);
  std::optional<std::size_t> count(const Node* node);
  std::optional<Path> path(const Node* node, Path::Use use = Path::Use::field);
  std::vector<Path> paths(const Node* node);
  std::optional<Pattern> pattern(const Node* node);

  template <class Choice>
  std::optional<Choice> choice(const Node* node, const std::vector<std::string>& names) {
    const std::optional<std::size_t> index = choose(node, names);
    return index ? std::optional(static_cast<Choice>(*index)) : std::nullopt;
  }

  // For each byte of a scalar's text, and for its end, where that stands in the file.
  std::vector<Position> positions_in(const Node& scalar) const;

  // For a map of names of the user's own. False, having said so, if YAML has cut a value at its comma.
  bool has_whole_values(const Node* map);

 private:
  // Whether `next` is no entry, but the rest of `entry`'s value.
  bool reports_cut(const Node& entry, const Node& next);
  std::optional<std::size_t> choose(const Node* node, const std::vector<std::string>& names);
  std::string quoted_form(const Node& node) const;

  const SourceSet& sources_;
  Findings& findings_;
};

inline bool is_given(const Node* node) { return node != nullptr && node->kind != NodeKind::null; }

}  // namespace tabard
