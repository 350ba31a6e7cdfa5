// Reads JSON, with comments and trailing commas, through RapidJSON's events. Numbers stay text.
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>

#include "base/text.h"
#include "read/formats.h"
#include "read/tree_builder.h"

namespace tabard {
namespace {

// Strings are unescaped in place, so each event's text points at where it was written.
class JsonHandler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonHandler> {
 public:
  JsonHandler(const SourceFile& file, const Piece& piece, std::string& buffer, TreeBuilder& builder)
      : file_(file), piece_(piece), buffer_(buffer.data()), stream_(buffer.data()), builder_(builder) {}

  rapidjson::ParseResult parse() {
    constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseCommentsFlag |
                               rapidjson::kParseTrailingCommasFlag | rapidjson::kParseNumbersAsStringsFlag;
    return rapidjson::Reader().Parse<flags>(stream_, *this);
  }
  const std::vector<std::pair<std::string_view, Position>>& top_keys() const { return top_keys_; }
  std::size_t bad_string() const { return bad_string_; }

  bool Null() { return word(NodeKind::null, "null"); }
  bool Bool(bool value) { return word(NodeKind::scalar, value ? "true" : "false"); }
  bool RawNumber(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    builder_.scalar(NodeKind::scalar, {text, size}, at(text), false, true);
    return true;
  }
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    builder_.scalar(NodeKind::scalar, {text, size}, at(text - 1), true, true);
    return is_whole(text, size);
  }
  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    if (builder_.depth() == 1) top_keys_.emplace_back(std::string_view(text, size), at(text - 1));
    builder_.key({text, size}, at(text - 1), true);
    return is_whole(text, size);
  }
  bool StartObject() { return builder_.open(NodeKind::map, at(stream_.src_ - 1)); }
  bool StartArray() { return builder_.open(NodeKind::list, at(stream_.src_ - 1)); }
  bool EndObject(rapidjson::SizeType /*count*/) { return close(); }
  bool EndArray(rapidjson::SizeType /*count*/) { return close(); }

 private:
  Position at(const char* text) const { return file_.at(piece_.file_offset(static_cast<std::size_t>(text - buffer_))); }

  bool word(NodeKind kind, std::string_view text) {
    builder_.scalar(kind, text, at(stream_.src_ - text.size()), false, true);
    return true;
  }

  bool close() {
    builder_.close();
    return true;
  }

  // RapidJSON lets the second half of a surrogate pair stand alone. Only a string with escapes ends short of its quote.
  bool is_whole(const char* text, std::size_t size) {
    const std::size_t end = piece_.file_offset(static_cast<std::size_t>(text + size - buffer_));
    if (file_.text[end] == '"' || find_invalid_utf8({text, size}) == npos) return true;
    bad_string_ = static_cast<std::size_t>(text - 1 - buffer_);
    return false;
  }

  const SourceFile& file_;
  const Piece& piece_;
  const char* buffer_;
  rapidjson::InsituStringStream stream_;
  TreeBuilder& builder_;
  std::vector<std::pair<std::string_view, Position>> top_keys_;
  std::size_t bad_string_ = npos;
};

std::string describe(rapidjson::ParseErrorCode code) {
  switch (code) {
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket: return "a `,` or `}` is missing before this";
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket: return "a `,` or `]` is missing before this";
    case rapidjson::kParseErrorObjectMissName: return "expected a key in double quotes";
    case rapidjson::kParseErrorObjectMissColon: return "a `:` is missing before this";
    case rapidjson::kParseErrorValueInvalid: return "expected a value; text needs double quotes";
    case rapidjson::kParseErrorDocumentRootNotSingular: return "there is more after the end of the document";
    case rapidjson::kParseErrorStringMissQuotationMark:
    case rapidjson::kParseErrorStringEscapeInvalid:
    case rapidjson::kParseErrorStringInvalidEncoding:
      return "this string is not closed, or holds a line break, a tab or an unknown escape";
    default: return lower(replace_all(rapidjson::GetParseError_En(code), ".", ""));
  }
}

// A list of records: its key in the top-level map, if it has one, and how its first record starts.
struct RecordList {
  std::size_t key_offset, offset;
  std::string key;
  std::string_view first_key;
};

std::string wanted_key(const Request& request) {
  return request.records == nullptr       ? request.table
         : request.records->steps.empty() ? ""
                                          : request.records->steps[0].name;
}

// For a piece that is not the whole file, `lists` are all that were found, and `open_key` is the one that it ends in.
ReadReport read_piece(const SourceFile& file, const Piece& piece, const std::vector<RecordList>* lists,
                      const std::string& open_key, Requests requests, const RecordSink& sink) {
  ReadReport report;
  std::string buffer;
  piece.assemble(file, buffer);
  TreeBuilder builder(requests, sink, report);
  JsonHandler handler(file, piece, buffer, builder);
  const rapidjson::ParseResult result = handler.parse();
  if (handler.bad_string() != npos) {
    report.fail(built_in::json, file.at(piece.file_offset(handler.bad_string())),
                "this string has half a surrogate pair");
  } else if (result.IsError() && result.Code() != rapidjson::kParseErrorDocumentEmpty && !report.failed) {
    const std::size_t offset = piece.file_offset(result.Offset());
    const std::size_t content_end = file.text.find_last_not_of(" \t\r\n") + 1;
    report
        .fail(built_in::json, file.at(std::min(offset, content_end)),
              offset >= content_end ? "the file ends before its last string or bracket is closed"
                                    : describe(result.Code()))
        .with_length(1);
  }
  if (!open_key.empty() && (handler.top_keys().empty() || handler.top_keys().back().first != open_key))
    report.failed = true;
  // A piece cannot tell that it repeats another's key, so each wanted key must be the one that the cutter found.
  for (const auto& [key, position] : handler.top_keys()) {
    const auto is_found = [&](const RecordList& list) {
      return list.key == key && file.at(list.key_offset) == position;
    };
    const auto is_wanted = [&](const Request& request) { return wanted_key(request) == key; };
    const bool is_own = position != file.at(piece.begin);
    if (lists != nullptr && is_own && std::ranges::any_of(requests, is_wanted) &&
        std::ranges::none_of(*lists, is_found)) {
      report.failed = true;
    }
  }
  return report;
}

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
    if (request.reads_keys || request.match != NameMatch::exact) return std::nullopt;
    if (is_top_level && request.records != nullptr) return std::nullopt;
    if (is_top_level) continue;
    const std::vector<Step> steps =
        request.records != nullptr ? request.records->steps : Path::of_name(request.table).steps;
    if (steps.size() != 1 || steps[0].is_glob || !steps[0].selectors.empty()) return std::nullopt;
    const std::string quoted = '"' + steps[0].name + '"';
    const std::size_t at = text.find(quoted);
    if (at == npos) continue;
    if (const auto list = list_at(text, at, steps[0].name)) lists.push_back(*list);
  }
  std::ranges::sort(lists, {}, &RecordList::offset);
  return lists;
}

}  // namespace

ReadReport read_json(const SourceFile& file, Requests requests, const RecordSink& sink) {
  return read_piece(file, {0, file.text.size()}, nullptr, "", requests, sink);
}

std::vector<PieceReader> cut_json(const SourceFile& file, Requests requests, std::size_t piece_bytes) {
  const std::string_view text = file.text;
  const auto lists = find_lists(text, requests);
  if (!lists) return {};
  std::vector<PieceReader> readers;
  Piece piece;
  const auto add = [&](std::size_t end, std::string after, const std::string& open_key) {
    piece.end = end;
    piece.after = std::move(after);
    readers.emplace_back([&file, requests, piece, lists, open_key](const RecordSink& sink) {
      return read_piece(file, piece, &*lists, open_key, requests, sink);
    });
  };
  for (std::size_t i = 0; i < lists->size(); ++i) {
    const RecordList& list = (*lists)[i];
    const std::string_view stretch = text.substr(0, i + 1 < lists->size() ? (*lists)[i + 1].offset : npos);
    for (std::size_t cut = 0;
         (cut = next_record(stretch, std::max(list.offset + 4, piece.begin + piece_bytes), list)) != npos;) {
      if (cut <= piece.begin) break;
      add(cut, list.key.empty() ? "]" : "]}", list.key);
      piece = {cut, 0, list.key.empty() ? "[" : "{\"" + list.key + "\":["};
    }
  }
  if (!readers.empty()) add(text.size(), "", "");
  return readers;
}

}  // namespace tabard
