#include "project/settings.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/numbers.h"
#include "base/suggest.h"
#include "base/text.h"
#include "read/yaml/yaml_slips.h"

namespace tabard {
namespace {

std::string subject(const Node& node) { return node.name.empty() ? "this" : quote(node.name); }

}  // namespace

Finding& Settings::fail(const Node& node, std::string message) {
  return fail(built_in::bad_setting, node.position, std::move(message));
}

void Settings::fail_unknown(const Node& node, std::string_view what, std::string_view name,
                            const std::vector<std::string>& known) {
  const std::size_t inside = node.text.rfind(name);
  const bool is_inside = inside != npos && node.kind == NodeKind::scalar && !name.empty();
  fail(built_in::unknown_name, is_inside ? Range(positions_in(node)[inside], name.size()) : node.start(),
       fmt::format("there is no {} {}", what, quote(name)))

      .with_help(suggest_or_list(name, known));
}

std::string Settings::quoted_form(const Node& node) const {
  const SourceFile* file = sources_.file_at(node.position);
  return quoted_form_help(file->text, file->offset(node.position));
}

const Node& Settings::entries(const Node* node) {
  static const Node nothing;
  if (!is_given(node)) return nothing;
  if (node->kind == NodeKind::map) return *node;
  fail(*node, subject(*node) + " must be a map of `name: value`");
  return nothing;
}

bool Settings::reports_cut(const Node& entry, const Node& next) {
  if (next.kind != NodeKind::null || !next.text.empty() || entry.kind != NodeKind::scalar || entry.quoted ||
      sources_.locate(next.name_position).line != sources_.locate(entry.position).line)
    return false;
  fail(entry, "inside `{...}`, YAML ends this value at its comma").with_help(quoted_form(entry));
  return true;
}

bool Settings::has_whole_values(const Node* map) {
  for (const Node& entry : entries(map)) {
    if (entry.next != nullptr && reports_cut(entry, *entry.next)) return false;
  }
  return !is_given(map) || map->kind == NodeKind::map;
}

bool Settings::has_only(const Node& node, const std::vector<std::string>& keys, std::string_view what) {
  const std::size_t before = findings_.size();
  const Node* previous = nullptr;
  for (const Node& entry : entries(&node)) {
    if (std::ranges::find(keys, entry.name) != keys.end()) {
      previous = &entry;
    } else if (previous != nullptr && reports_cut(*previous, entry)) {
      break;
    } else {
      fail(built_in::unknown_key, entry.name_position, fmt::format("{} is not a key of {}", quote(entry.name), what))
          .with_help(suggest_or_list(entry.name, keys));
    }
  }
  return findings_.size() == before;
}

const Node* Settings::required(const Node& map, std::string_view key, std::string_view what) {
  const Node* value = map.child(key);
  if (value != nullptr && (is_given(value) || !value->text.empty())) return value;
  fail(built_in::missing_key, map.start(), fmt::format("{} needs {}", what, quote(key)));
  return nullptr;
}

std::vector<const Node*> Settings::items(const Node* node) {
  if (!is_given(node)) return {};
  if (node->kind != NodeKind::list) return {node};
  std::vector<const Node*> items;
  for (const Node& item : *node) items.push_back(&item);
  return items;
}

const Node* Settings::scalar(const Node* node) {
  if (node == nullptr || (node->kind == NodeKind::null && node->text.empty())) return nullptr;
  const SourceFile* file = sources_.file_at(node->position);
  const std::string_view written = std::string_view(file->text).substr(file->offset(node->position));
  if (node->is_container()) {
    const bool is_flow = written.starts_with('{') || written.starts_with('[');
    fail(*node, fmt::format("{} must be text, but YAML reads it as a {}", subject(*node),
                            node->kind == NodeKind::map ? "map" : "list"))
        .with_help(is_flow ? quoted_form(*node) : "");
    return nullptr;
  }
  if (!node->quoted && written.starts_with(node->text) && written.substr(node->text.size()).starts_with(" #{")) {
    fail(*node, "YAML takes the rest of this text, from ` #`, for a comment").with_help(quoted_form(*node));
    return nullptr;
  }
  return node;
}

std::string Settings::text(const Node* node) { return scalar(node) != nullptr ? std::string(node->text) : ""; }

std::vector<std::string> Settings::texts(const Node* node) {
  std::vector<std::string> result;
  for (const Node* item : items(node)) result.push_back(text(item));
  return result;
}

std::optional<bool> Settings::boolean(const Node* node) {
  if (!is_given(node)) return std::nullopt;
  const std::optional<bool> value = parse_boolean(node->text);
  if (!value) fail(*node, subject(*node) + " must be `true` or `false`");
  return value;
}

std::optional<std::size_t> Settings::count(const Node* node) {
  if (!is_given(node)) return std::nullopt;
  if (const auto value = parse_integer(node->text); value && *value >= 0) return static_cast<std::size_t>(*value);
  fail(*node, subject(*node) + " must be a whole number, 0 or more");
  return std::nullopt;
}

std::optional<Path> Settings::path(const Node* node, Path::Use use) {
  if (scalar(node) == nullptr) return std::nullopt;
  Result<Path> path = Path::parse(node->text, use);
  if (path) return std::move(*path);
  fail(*node, quote(node->text) + " is not a path").with_help(path.failure().message);
  return std::nullopt;
}

std::vector<Path> Settings::paths(const Node* node) {
  std::vector<Path> result;
  for (const Node* item : items(node)) {
    if (std::optional<Path> one = path(item)) result.push_back(std::move(*one));
  }
  return result;
}

std::optional<Pattern> Settings::pattern(const Node* node) {
  if (scalar(node) == nullptr) return std::nullopt;
  Result<Pattern> pattern = Pattern::compile(node->text);
  if (pattern) return std::move(*pattern);
  fail(*node, "this is not an RE2 pattern: " + pattern.failure().message);
  return std::nullopt;
}

std::optional<std::size_t> Settings::choose(const Node* node, const std::vector<std::string>& names) {
  if (scalar(node) == nullptr) return std::nullopt;
  const auto found = std::ranges::find(names, node->text);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  fail(*node, fmt::format("{} cannot be {}", subject(*node), quote(node->text)))
      .with_help(suggest_or_list(node->text, names));
  return std::nullopt;
}

// YAML has folded lines and worked out escapes, so each byte is looked for in the file, from the last one on.
std::vector<Position> Settings::positions_in(const Node& scalar) const {
  const SourceFile* file = sources_.file_at(scalar.position);
  const std::string_view text = file->text;
  std::size_t at = file->offset(scalar.position);
  const char opening = scalar.quoted && at < text.size() ? text[at] : ' ';
  if (opening == '|' || opening == '>') at = line_end(text, at);
  if (opening == '"' || opening == '\'') ++at;
  std::vector<Position> positions;
  for (const char byte : scalar.text) {
    while (!is_space(byte) && at < text.size() && is_space(text[at])) ++at;
    positions.push_back(file->at(at));
    if (at >= text.size() || (is_space(byte) && !is_space(text[at]) && text[at] != '\\')) continue;
    const bool is_escape = (opening == '"' && text[at] == '\\') || (opening == '\'' && byte == '\'');
    at = std::min(at + (is_escape ? 2 : 1), text.size());
  }
  positions.push_back(file->at(at));
  return positions;
}

}  // namespace tabard
