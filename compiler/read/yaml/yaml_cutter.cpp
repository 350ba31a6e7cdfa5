// Cuts a large YAML file between the items of its block lists: the top-level one, or those under top-level keys.
//
// A line that only looks like an item lies inside quotes or brackets, which a cut there leaves unclosed. One that only
// looks like a key shows in the key that its piece really ends under.
#include <algorithm>
#include <set>

#include "base/text.h"
#include "read/yaml/yaml.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

// What aliases may expand to is counted over the whole file.
bool may_have_anchor(std::string_view text) {
  for (std::size_t at = text.find('&'); at != npos; at = text.find('&', at + 1)) {
    if (at + 1 < text.size() && !is_space(text[at + 1]) && (at == 0 || !is_word_character(text[at - 1]))) return true;
  }
  return false;
}

// Empty unless the line starts with a plain word and its colon.
std::string_view key_of(std::string_view line) {
  const std::string_view key = line.substr(0, line.find(':'));
  const bool ends_well = key.size() + 1 < line.size() && is_space(line[key.size() + 1]);
  return ends_well && std::ranges::all_of(key, [](char c) { return is_word_character(c) || c == '-'; }) ? key : "";
}

// Each piece's `before` is the key of the list that it starts in. None if the file is laid out in any other way.
std::vector<Piece> find_pieces(std::string_view text, std::size_t piece_bytes) {
  std::vector<Piece> pieces(1);
  std::set<std::string_view> keys;
  std::string_view key;
  // Of the items of the current list; npos in any other value; nothing until its first line.
  std::optional<std::size_t> items_at;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    end = next_line(text, at);
    const std::string_view line = text.substr(at, end - at);
    const std::size_t first = line.find_first_not_of(' ');
    if (trim(line).empty() || line[first] == '#' || (keys.empty() && !items_at && trim(line) == "---")) continue;
    const bool is_item = line.substr(first).starts_with("- ");
    if (first == 0 && !is_item) {
      if (keys.empty() && items_at) return {};
      key = key_of(line);
      if (key.empty() || !keys.insert(key).second) return {};
      const std::string_view value = trim(line.substr(key.size() + 1));
      items_at = value.empty() || value[0] == '#' ? std::nullopt : std::optional(npos);
    } else if (!items_at) {
      items_at = is_item ? first : npos;
    } else if (is_item && first == items_at && at - pieces.back().begin >= piece_bytes) {
      pieces.back().end = at;
      pieces.push_back({at, 0, key.empty() ? "" : std::string(key) + ":\n"});
    }
  }
  pieces.back().end = text.size();
  return pieces;
}

}  // namespace

std::vector<PieceReader> cut_yaml(const SourceFile& file, Requests requests, std::size_t piece_bytes) {
  if (!std::ranges::all_of(requests, [](const Request& request) { return list_key(request).has_value(); }) ||
      may_have_anchor(file.text) || find_deep_flow(file.text) != npos)
    return {};
  const std::vector<Piece> pieces = find_pieces(file.text, piece_bytes);
  std::vector<PieceReader> readers;
  for (std::size_t i = 0; i < pieces.size() && pieces.size() > 1; ++i) {
    const std::string next = i + 1 < pieces.size() ? pieces[i + 1].before : "";
    readers.emplace_back([&file, requests, piece = pieces[i], next](const RecordSink& sink) {
      ReadReport report = read_yaml_piece(file, piece, requests, sink);
      const std::vector<ReadReport::TopName>& names = report.top_names;
      if (!next.empty() &&
          (names.empty() || names.size() == ReadReport::most_top_names || names.back().name + ":\n" != next))
        report.failed = true;
      return report;
    });
  }
  return readers;
}

}  // namespace tabard
