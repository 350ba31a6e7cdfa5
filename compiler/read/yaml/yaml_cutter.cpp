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

// The start of a line, from `at` to about `limit`, before which none starts with anything but a space or an item.
std::size_t skip_inner_lines(std::string_view text, std::size_t at, std::size_t limit) {
  constexpr std::size_t block = 256;
  std::size_t end = at - 1;
  for (; end + block + 2 < std::min(limit, text.size()); end += block) {
    const char* const bytes = text.data() + end;
    std::uint8_t has_outer = 0;
    for (std::size_t i = 0; i < block; ++i) {
      const int is_item = static_cast<int>(bytes[i + 1] == '-') & static_cast<int>(bytes[i + 2] == ' ');
      has_outer |= static_cast<std::uint8_t>(static_cast<int>(bytes[i] == '\n') &
                                             static_cast<int>(bytes[i + 1] != ' ') & ~is_item);
    }
    if (has_outer != 0) break;
  }
  return line_start(text, std::max(end, at));
}

// Each piece's `before` is the key of the list that it starts in. None if the file is laid out in any other way.
std::vector<Piece> find_pieces(std::string_view text, const NextCut& next_cut) {
  std::vector<Piece> pieces(1);
  std::set<std::string_view> keys;
  std::string_view key;
  std::size_t cut = next_cut(0);
  // The lines of a block that could not be skipped are taken one by one.
  std::size_t skips_from = 0;
  // Of the items of the current list; npos in any other value; nothing until its first line.
  std::optional<std::size_t> items_at;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    if (items_at && at >= skips_from) {
      at = skip_inner_lines(text, at, cut);
      skips_from = at + 256;
    }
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
    } else if (is_item && first == items_at && at >= cut) {
      cut = next_cut(at);
      pieces.back().end = at;
      pieces.push_back({at, 0, key.empty() ? "" : std::string(key) + ":\n"});
    }
  }
  pieces.back().end = text.size();
  return pieces;
}

}  // namespace

std::vector<PieceReader> cut_yaml(const SourceFile& file, Requests requests, const NextCut& next_cut) {
  if (!std::ranges::all_of(requests, [](const Request& request) { return list_key(request).has_value(); }) ||
      may_have_anchor(file.text))
    return {};
  const std::vector<Piece> pieces = find_pieces(file.text, next_cut);
  std::vector<PieceReader> readers;
  for (std::size_t i = 0; i < pieces.size() && pieces.size() > 1; ++i) {
    const std::string next = i + 1 < pieces.size() ? pieces[i + 1].before : "";
    const auto read = [&file, requests, piece = pieces[i]](const RecordSink& sink) {
      if (find_deep_flow(std::string_view(file.text).substr(piece.begin, piece.end - piece.begin)) != npos)
        return ReadReport{.failed = true};
      return read_yaml_piece(file, piece, requests, sink);
    };
    const auto ends_under_next = [next](const ReadReport& report) {
      const std::vector<ReadReport::TopName>& names = report.top_names;
      return next.empty() ||
             (!names.empty() && names.size() < ReadReport::most_top_names && names.back().name + ":\n" == next);
    };
    readers.push_back({pieces[i], read, ends_under_next});
  }
  return readers;
}

}  // namespace tabard
