// Reads JSON, with comments and trailing commas, through RapidJSON's events. Numbers stay text.
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>

#include "base/text.h"
#include "read/json/json.h"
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
  std::size_t bad_string() const { return bad_string_; }

  bool Null() { return word(NodeKind::null, "null"); }
  bool Bool(bool value) { return word(NodeKind::scalar, value ? "true" : "false"); }
  bool RawNumber(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    builder_.scalar(NodeKind::scalar, {text, size}, {at(text), size}, Style::bare);
    return true;
  }
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    builder_.scalar(NodeKind::scalar, {text, size}, string_at(text, size), Style::quoted);
    return is_whole(text, size);
  }
  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    builder_.key({text, size}, string_at(text, size));
    return is_whole(text, size);
  }
  bool StartObject() { return builder_.open(NodeKind::map, {at(stream_.src_ - 1), 1}, Style::bracketed); }
  bool StartArray() { return builder_.open(NodeKind::list, {at(stream_.src_ - 1), 1}, Style::bracketed); }
  bool EndObject(rapidjson::SizeType /*count*/) { return close(); }
  bool EndArray(rapidjson::SizeType /*count*/) { return close(); }

 private:
  using Style = TreeBuilder::Style;

  Position at(const char* text) const { return file_.at(piece_.file_offset(static_cast<std::size_t>(text - buffer_))); }

  // With its quotes. Escapes only lengthen a string, so it cannot end before `size` bytes.
  Range string_at(const char* text, std::size_t size) const {
    const std::string_view written = file_.text;
    const std::size_t open = piece_.file_offset(static_cast<std::size_t>(text - 1 - buffer_));
    std::size_t close = piece_.file_offset(static_cast<std::size_t>(text + size - buffer_));
    if (close >= written.size() || written[close] != '"' || written[close - 1] == '\\') {
      for (close = open + 1; close < piece_.end && written[close] != '"'; ++close)
        close += written[close] == '\\' ? 1 : 0;
    }
    return {file_.at(open), close + 1 - open};
  }

  bool word(NodeKind kind, std::string_view text) {
    builder_.scalar(kind, text, {at(stream_.src_ - text.size()), text.size()}, Style::bare);
    return true;
  }

  bool close() {
    builder_.close(at(stream_.src_));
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

}  // namespace

ReadReport read_json_piece(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink) {
  std::string buffer;
  piece.assemble(file, buffer);
  if (std::optional<ReadReport> plain = read_plain_json(file, piece, buffer, requests, sink)) return std::move(*plain);
  ReadReport report;
  TreeBuilder builder(requests, TreeBuilder::Texts::lasting, sink, report);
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
  return report;
}

ReadReport read_json_rest(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink) {
  ReadReport report = read_json_piece(file, piece, requests, sink);
  const RecordSink nowhere{[](std::size_t /*request*/, const Node& /*record*/) {}, [] {}};
  if (report.failed && !read_relaxed_json(file, {}, nowhere).failed)
    report.findings[0].help = "if the game reads JSON that is written so, give the source `relaxed: true`";
  return report;
}

ReadReport read_json(const SourceFile& file, Requests requests, const RecordSink& sink) {
  return read_json_rest(file, {0, file.text.size()}, requests, sink);
}

}  // namespace tabard
