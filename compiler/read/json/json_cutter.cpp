// Cuts a large JSON file between the records of its lists: the top-level one, or those under top-level keys.
#include <algorithm>

#include "base/text.h"
#include "read/json/json.h"

namespace tabard {
namespace {

// A list of records: its key in the top-level map, if it has one, and how its first record starts.
struct RecordList {
  std::size_t key_offset, offset;
  std::string key;
  std::string_view first_key;
};

std::optional<RecordList> list_at(std::string_view text, std::size_t key_offset, const std::string& key) {
  std::size_t offset = key.empty() ? 0 : key_offset + key.size() + 2;
  for (const char wanted : std::string_view(key.empty() ? "[{" : ":[{")) {
    offset = text.find_first_not_of(" \t\r\n", offset);
    if (offset == npos || text[offset] != wanted) return std::nullopt;
    ++offset;
  }
  const std::size_t open = text.find_first_not_of(" \t\r\n", offset);
  if (open == npos || text[open] != '"') return std::nullopt;
  return RecordList{key_offset, offset, key, text.substr(open, text.find('"', open + 1) + 1 - open)};
}

// The first `{` from `offset` on that follows `},` and starts as the list's first record does.
std::size_t next_record(std::string_view text, std::size_t offset, const RecordList& list) {
  for (; (offset = text.find(list.first_key, offset)) != npos; ++offset) {
    const std::size_t brace = text.find_last_not_of(" \t\r\n", offset - 1);
    const std::size_t comma = text.find_last_not_of(" \t\r\n", brace - 1);
    if (text[brace] == '{' && text[comma] == ',' && text[text.find_last_not_of(" \t\r\n", comma - 1)] == '}')
      return brace;
  }
  return npos;
}

std::optional<std::vector<RecordList>> find_lists(std::string_view text, Requests requests) {
  std::vector<RecordList> lists;
  if (const auto top = list_at(text, 0, "")) lists.push_back(*top);
  const bool is_top_level = !lists.empty();
  for (const Request& request : requests) {
    const std::optional<std::string> key = list_key(request);
    if (!key || request.match != NameMatch::exact || (is_top_level && request.records != nullptr)) return std::nullopt;
    if (is_top_level) continue;
    const std::size_t at = text.find('"' + *key + '"');
    if (at == npos) continue;
    if (const auto list = list_at(text, at, *key)) lists.push_back(*list);
  }
  std::ranges::sort(lists, {}, &RecordList::offset);
  return lists;
}

// Whether the piece read what the cutter took it for. It ends in the list of `open_key`, if there is one. A piece
// cannot tell that it repeats another's key, so each wanted key must be the one that the cutter found.
bool is_as_guessed(const ReadReport& report, const SourceFile& file, const Piece& piece,
                   const std::vector<RecordList>& lists, const std::string& open_key, Requests requests) {
  const std::vector<ReadReport::TopName>& keys = report.top_names;
  if (keys.size() == ReadReport::most_top_names ||
      (!open_key.empty() && (keys.empty() || keys.back().name != open_key)))
    return false;
  return std::ranges::all_of(keys, [&](const ReadReport::TopName& key) {
    const auto is_found = [&](const RecordList& list) {
      return list.key == key.name && file.at(list.key_offset) == key.position.begin;
    };
    const auto is_wanted = [&](const Request& request) { return list_key(request) == key.name; };
    return key.position == file.at(piece.begin) || std::ranges::none_of(requests, is_wanted) ||
           std::ranges::any_of(lists, is_found);
  });
}

}  // namespace

std::vector<PieceReader> cut_json(const SourceFile& file, Requests requests, const NextCut& next_cut) {
  const std::string_view text = file.text;
  const auto lists = find_lists(text, requests);
  if (!lists) return {};
  std::vector<PieceReader> readers;
  Piece piece;
  const auto add = [&](std::size_t end, std::string after, const std::string& open_key) {
    piece.end = end;
    piece.after = std::move(after);
    readers.push_back(
        {piece,
         [&file, requests, piece](const RecordSink& sink) { return read_json_piece(file, piece, requests, sink); },
         [&file, requests, piece, lists, open_key](const ReadReport& report) {
           return is_as_guessed(report, file, piece, *lists, open_key, requests);
         }});
  };
  for (std::size_t i = 0; i < lists->size(); ++i) {
    const RecordList& list = (*lists)[i];
    const std::string_view stretch = text.substr(0, i + 1 < lists->size() ? (*lists)[i + 1].offset : npos);
    for (std::size_t cut = 0;
         (cut = next_record(stretch, std::max(list.offset + 4, next_cut(piece.begin)), list)) != npos;) {
      if (cut <= piece.begin) break;
      add(cut, list.key.empty() ? "]" : "]}", list.key);
      piece = {cut, 0, list.key.empty() ? "[" : "{\"" + list.key + "\":["};
    }
  }
  if (!readers.empty()) add(text.size(), "", "");
  return readers;
}

}  // namespace tabard
