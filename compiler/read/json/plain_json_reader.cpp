// Reads the JSON that programs write, twice as fast as RapidJSON and into the same events. At a comment, an escape, an
// exponent or a fault, it gives up.
#include <cstring>

#include "base/text.h"
#include "read/json/json.h"
#include "read/tree_builder.h"

namespace tabard {
namespace {

using Style = TreeBuilder::Style;

// Whether any of its bytes is a quote or a control character.
bool may_end_string(std::uint64_t word) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  const auto has_under = [](std::uint64_t bytes, std::uint64_t limit) {
    return (bytes - ones * limit) & ~bytes & ones * 0x80;
  };
  return (has_under(word ^ (ones * '"'), 1) | has_under(word, ' ')) != 0;
}

// The document has no backslash. It is followed by a NUL, at which every scan stops.
class PlainJsonReader {
 public:
  PlainJsonReader(const SourceFile& file, const Piece& piece, const std::string& document, TreeBuilder& builder)
      : file_(file),
        piece_(piece),
        begin_(document.data()),
        end_(begin_ + document.size()),
        at_(begin_),
        builder_(builder) {}

  bool read() {
    if (!value()) return false;
    skip_spaces();
    return at_ == end_;
  }

 private:
  Position position_of(const char* place) const {
    return file_.at(piece_.file_offset(static_cast<std::size_t>(place - begin_)));
  }

  void skip_spaces() {
    while (*at_ == ' ' || *at_ == '\n' || *at_ == '\r' || *at_ == '\t') ++at_;
  }

  bool take(char wanted) {
    if (*at_ != wanted) skip_spaces();
    if (*at_ != wanted) return false;
    ++at_;
    return true;
  }

  // From past its opening quote, to past its closing one.
  bool string(std::string_view& text, Range& range) {
    const char* past = at_;
    for (std::uint64_t word = 0; end_ - past >= 8; past += 8) {
      std::memcpy(&word, past, sizeof word);
      if (may_end_string(word)) break;
    }
    while (*past != '"' && static_cast<unsigned char>(*past) >= ' ') ++past;
    text = {at_, past};
    range = {position_of(at_ - 1), text.size() + 2};
    at_ = past + 1;
    return *past == '"';
  }

  bool digits() {
    const char* const start = at_;
    while (is_digit(*at_)) ++at_;
    return at_ != start;
  }

  // RapidJSON refuses what is too large for a double, so all that could be is left to it.
  bool number() {
    constexpr std::ptrdiff_t longest = 100;
    const char* const start = at_;
    if (*at_ == '-') ++at_;
    if ((*at_ == '0' && is_digit(at_[1])) || !digits()) return false;
    if (*at_ == '.') {
      ++at_;
      if (!digits()) return false;
    }
    return at_ - start < longest && word(NodeKind::scalar, {start, at_});
  }

  bool word(NodeKind kind, std::string_view text) {
    builder_.scalar(kind, text, {position_of(text.data()), text.size()}, Style::bare);
    at_ = text.data() + text.size();
    return true;
  }

  bool container(NodeKind kind, char closing) {
    if (!builder_.open(kind, {position_of(at_++), 1}, Style::bracketed)) return false;
    while (!take(closing)) {
      if (kind == NodeKind::map) {
        std::string_view name;
        Range range;
        if (!take('"') || !string(name, range) || !take(':')) return false;
        builder_.key(name, range);
      }
      if (!value() || (!take(',') && *at_ != closing)) return false;
    }
    builder_.close(position_of(at_));
    return true;
  }

  bool value() {
    if (take('"')) {
      std::string_view text;
      Range range;
      if (!string(text, range)) return false;
      builder_.scalar(NodeKind::scalar, text, range, Style::quoted);
      return true;
    }
    if (*at_ == '{') return container(NodeKind::map, '}');
    if (*at_ == '[') return container(NodeKind::list, ']');
    if (is_digit(*at_) || *at_ == '-') return number();
    const std::string_view rest(at_, end_);
    if (rest.starts_with("false")) return word(NodeKind::scalar, rest.substr(0, 5));
    if (rest.starts_with("true")) return word(NodeKind::scalar, rest.substr(0, 4));
    return rest.starts_with("null") && word(NodeKind::null, rest.substr(0, 4));
  }

  const SourceFile& file_;
  const Piece& piece_;
  const char* begin_;
  const char* end_;
  const char* at_;
  TreeBuilder& builder_;
};

}  // namespace

std::optional<ReadReport> read_plain_json(const SourceFile& file, const Piece& piece, const std::string& document,
                                          Requests requests, const RecordSink& sink) {
  if (contains(document, "\\")) return std::nullopt;
  ReadReport report;
  TreeBuilder builder(requests, TreeBuilder::Texts::lasting, sink, report);
  if (PlainJsonReader(file, piece, document, builder).read()) return report;
  sink.start_over();
  return std::nullopt;
}

}  // namespace tabard
