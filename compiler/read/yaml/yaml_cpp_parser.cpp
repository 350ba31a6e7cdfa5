// Reads YAML through yaml-cpp's events, which mark only where things start.
#include <yaml-cpp/anchor.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <istream>

#include "base/text.h"
#include "read/yaml/yaml_events.h"
#include "read/yaml/yaml_slips.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

using Anchor = YamlEvents::Anchor;
using Kind = YamlEvents::Event::Kind;
using Style = TreeBuilder::Style;

// yaml-cpp can only be stopped by an exception.
struct Stop : std::exception {};

// The file's text, and then a comment: without one, an unclosed quote swallows the rest of the file in silence.
class TextStream : public std::streambuf {
 public:
  explicit TextStream(const std::string& text) : ending_(text.empty() || text.ends_with('\n') ? "#" : "\n#") {
    char* begin = const_cast<char*>(text.data());
    setg(begin, begin, begin + text.size());
    if (text.size() < 4) {
      // yaml-cpp puts its first bytes back after looking for a byte order mark, which cannot cross buffers.
      ending_.insert(0, text);
      setg(begin, begin, begin);
    }
  }

 protected:
  int_type underflow() override {
    if (eback() == ending_.data()) return traits_type::eof();
    setg(ending_.data(), ending_.data(), ending_.data() + ending_.size());
    return traits_type::to_int_type(ending_[0]);
  }

 private:
  std::string ending_;
};

class Handler final : public YAML::EventHandler {
 public:
  Handler(const SourceFile& file, const Piece& piece, YamlEvents& events, ReadReport& report)
      : file_(file), text_(file.text), piece_(piece), events_(events), report_(report) {}

  void parse() {
    std::string assembled;
    if (!piece_.is_whole(file_)) piece_.assemble(file_, assembled);
    TextStream buffer(assembled.empty() ? file_.text : assembled);
    std::istream stream(&buffer);
    try {
      YAML::Parser parser(stream);
      while (parser.HandleNextDocument(*this)) continue;
    } catch (const YAML::Exception& error) {
      explain_yaml_error(file_, offset_of(error.mark), events_.last_offset(), error.msg, report_);
    } catch (const Stop&) {
      report_.failed = true;
    }
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    const std::size_t offset = offset_of(mark);
    // Text that yaml-cpp cannot place starts one more document, or endlessly many.
    if (has_document_ && !is_document_start(text_, events_.last_offset(), offset)) {
      explain_yaml_error(file_, offset, events_.last_offset(), "this does not belong to what stands above it", report_);
      throw Stop();
    }
    has_document_ = true;
    events_.start_document(offset);
  }

  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // An empty value is marked at the next token, which may be anything.
    const std::size_t start = offset_of(mark);
    const std::size_t offset = anchor != YAML::NullAnchor ? skip_properties(text_, start) : start;
    const std::string_view word = null_word_at(text_, offset);
    if (!word.empty() && (events_.expects_key() || !is_key_end(text_, offset + word.size())))
      return stop_unless(events_.scalar({Kind::null, offset, offset + word.size(), word}, start, Anchor{anchor}));
    stop_unless(events_.scalar({Kind::null, start, events_.expects_key() ? start : 0}, start, Anchor{anchor}));
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const std::size_t offset = skip_properties(text_, offset_of(mark));
    const bool is_bare = tag == "?";
    const YamlEvents::Event event{Kind::scalar, offset, end_of_scalar(text_, offset, value),
                                  is_bare ? value : mended(value), is_bare ? Style::bare : Style::quoted};
    // Without a tag of its own, a scalar has `?` or, in quotes, `!`.
    stop_unless(tag.size() > 1 ? events_.tagged_scalar(event, tag, offset_of(mark), Anchor{anchor})
                               : events_.scalar(event, offset_of(mark), Anchor{anchor}));
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(Kind::list, mark, tag, anchor, style);
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(Kind::map, mark, tag, anchor, style);
  }

  // A closing bracket has no mark.
  void OnSequenceEnd() override { stop_unless(events_.close(events_.last_offset())); }
  void OnMapEnd() override { stop_unless(events_.close(events_.last_offset())); }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::size_t offset = offset_of(mark);
    const std::size_t end = std::min(text_.find_first_of(" \t\r\n,]}", offset), text_.size());
    stop_unless(events_.alias(offset, end, Anchor{anchor}));
  }

 private:
  static void stop_unless(bool goes_on) {
    if (!goes_on) throw Stop();
  }

  std::size_t offset_of(const YAML::Mark& mark) const {
    return mark.pos < 0 ? events_.last_offset() : piece_.file_offset(static_cast<std::size_t>(mark.pos));
  }

  void open(Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    const std::size_t offset = offset_of(mark);
    stop_unless(
        events_.open({kind, offset, offset + 1, "", style == YAML::EmitterStyle::Flow ? Style::bracketed : Style::bare},
                     tag, Anchor{anchor}));
  }

  // yaml-cpp writes `\_` and `\N` as single bytes.
  std::string_view mended(std::string_view value) {
    if (find_invalid_utf8(value) == npos) return value;
    mended_.clear();
    std::string_view rest = value;
    for (std::size_t at = 0; (at = find_invalid_utf8(rest)) != npos; rest.remove_prefix(at + 1)) {
      append_character(mended_.append(rest.substr(0, at)), static_cast<unsigned char>(rest[at]));
    }
    return mended_.append(rest);
  }

  const SourceFile& file_;
  std::string_view text_;
  const Piece& piece_;
  YamlEvents& events_;
  ReadReport& report_;
  bool has_document_ = false;
  std::string mended_;
};

}  // namespace

void parse_with_yaml_cpp(const SourceFile& file, const Piece& piece, YamlEvents& events, ReadReport& report) {
  Handler(file, piece, events, report).parse();
}

}  // namespace tabard
