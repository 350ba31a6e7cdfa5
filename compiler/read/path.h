// Source paths such as `attacks/attack[kind=melee]/damage`, which say where in a file records and fields are.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "read/node.h"

namespace tabard {

enum class NameMatch : std::uint8_t {
  exact,
  any_case,
  header  // whatever the case, spaces, `-` and `_`
};

// The form in which two names that match are equal.
std::string comparable_name(std::string_view name, NameMatch match);
bool same_name(std::string_view a, std::string_view b, NameMatch match);

// `[name=value]`, or `[name]` for a child that is merely there. `[$text=value]` tests the node's own text.
struct Selector {
  std::string name;
  std::optional<std::string> value;
  bool operator==(const Selector&) const = default;
  // The child that satisfies it.
  const Node* find(const Node& node, NameMatch match) const;
};

struct Step {
  std::string name;
  bool is_glob = false;
  std::optional<std::size_t> position;
  std::vector<Selector> selectors;
  // Written in backticks, so a sheet's header must be just this.
  bool is_quoted = false;
  // The `#` in its name stands for any digits.
  bool is_numbered = false;

  bool operator==(const Step&) const = default;
  bool is_any_depth() const { return name == "**"; }
  bool matches(std::string_view written, NameMatch match) const;
  // Of a numbered step: the digits in a name that it matches, without leading zeros.
  std::optional<std::string> number_in(std::string_view written, NameMatch match) const;
  bool matches_item(std::size_t item) const { return name == "*" || position == item; }
  bool selects(const Node& node, NameMatch match) const;
};

// What a path that ends in `$row`, `$key` and so on reads.
enum class Special : std::uint8_t { none, row, key, text, file, path };

struct Path {
  enum class Use : std::uint8_t { field, records };

  std::string text;
  std::vector<Step> steps;
  Special special = Special::none;
  // Only in `records`, where `.[type=axe]` chooses among files that are each one record: that step.
  std::optional<Step> whole;

  static Result<Path> parse(std::string_view text, Use use = Use::field);
  // Those by which the last step chooses.
  std::span<const Selector> last_selectors() const;
  // One step that is exactly this name, whatever characters it holds.
  static Path of_name(std::string_view name);
};

// A name as a step of a path: in backticks, if it needs them.
std::string path_step(std::string_view name);

}  // namespace tabard
