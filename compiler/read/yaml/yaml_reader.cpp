// Reads YAML through yaml-cpp's events, adding the strictness and the merge keys that it lacks.
#include <fmt/core.h>
#include <yaml-cpp/anchor.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <istream>
#include <map>

#include "base/limits.h"
#include "base/text.h"
#include "read/formats.h"
#include "read/piece.h"
#include "read/tree_builder.h"
#include "read/yaml/yaml_slips.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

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

struct Event {
  enum class Kind : std::uint8_t { scalar, null, map, list, close };
  Kind kind;
  std::size_t offset = 0;
  std::string_view text;
  bool quoted = false;
};

class YamlReader final : public YAML::EventHandler {
 public:
  YamlReader(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink, ReadReport& report)
      : file_(file), piece_(piece), report_(report), builder_(requests, sink, report) {}

  void read() {
    std::string assembled;
    if (!piece_.is_whole(file_)) piece_.assemble(file_, assembled);
    TextStream buffer(assembled.empty() ? file_.text : assembled);
    std::istream stream(&buffer);
    try {
      YAML::Parser parser(stream);
      while (parser.HandleNextDocument(*this)) anchors_.clear();
    } catch (const YAML::Exception& error) {
      explain_yaml_error(file_, offset_of(error.mark), last_offset_, error.msg, report_);
    } catch (const Stop&) {
      report_.failed = true;
    }
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    const std::size_t offset = offset_of(mark);
    // Text that yaml-cpp cannot place starts one more document, or endlessly many.
    if (has_document_ && !is_document_start(file_.text, last_offset_, offset)) {
      explain_yaml_error(file_, offset, last_offset_, "this does not belong to what stands above it", report_);
      throw Stop();
    }
    has_document_ = true;
    last_offset_ = offset + 1;
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // An empty value is marked at the next token, which may be anything.
    const std::size_t offset = offset_of(mark);
    const std::string_view word = null_word_at(file_.text, offset);
    const bool is_written = !word.empty() && (expects_key() || !is_key_end(file_.text, offset + word.size()));
    handle({Event::Kind::null, is_written || expects_key() ? offset : last_offset_, is_written ? word : ""}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const std::size_t offset = skip_properties(file_.text, offset_of(mark));
    const bool quoted = tag != "?";
    if (quoted && is_runaway_quote(file_.text, offset, brackets_.empty() ? offset_of(mark) : brackets_[0])) {
      fail_unclosed_quote(file_, offset, report_);
      throw Stop();
    }
    handle({Event::Kind::scalar, offset, quoted ? mended(value) : value, quoted}, anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    if (style == YAML::EmitterStyle::Flow || !brackets_.empty()) brackets_.push_back(offset_of(mark));
    handle({Event::Kind::list, offset_of(mark)}, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    if (style == YAML::EmitterStyle::Flow || !brackets_.empty()) brackets_.push_back(offset_of(mark));
    handle({Event::Kind::map, offset_of(mark)}, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::size_t offset = offset_of(mark);
    const auto [begin, end] = anchors_[anchor];
    if (end == 0) stop(built_in::yaml, offset, "this alias stands inside the value that it repeats");
    for (std::size_t i = begin; i < end; ++i) {
      const Event event = recorded_[i];
      expanded_ += event.text.size() + 8;
      if (expanded_ > limits::alias_expansion * std::max<std::size_t>(file_.text.size(), 10'000) ||
          expanded_ > limits::alias_bytes) {
        stop(built_in::limit, offset,
             fmt::format("aliases expand past the limit of {} times the file's size, or {} MiB",
                         limits::alias_expansion, limits::alias_bytes >> 20));
      }
      handle(event, YAML::NullAnchor);
    }
    last_offset_ = offset;
  }

 private:
  enum class Expecting : std::uint8_t { item, key, value };

  std::size_t offset_of(const YAML::Mark& mark) const {
    return mark.pos < 0 ? last_offset_ : piece_.file_offset(static_cast<std::size_t>(mark.pos));
  }
  bool expects_key() const { return !open_.empty() && open_.back() == Expecting::key; }

  void close() {
    if (!brackets_.empty()) brackets_.pop_back();
    handle({Event::Kind::close}, YAML::NullAnchor);
  }

  [[noreturn]] void stop(const BuiltIn& kind, std::size_t offset, std::string message) {
    report_.fail(kind, file_.at(offset), std::move(message));
    throw Stop();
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

  // Keeps the events of anchored values, for their aliases to replay.
  void record(const Event& event, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      anchors_[anchor] = {recorded_.size(), 0};
      recording_.emplace_back(anchor, open_.size());
    }
    if (recording_.empty()) return;
    recorded_.push_back({event.kind, event.offset, recorded_texts_.copy(event.text), event.quoted});
    const bool opens = event.kind == Event::Kind::map || event.kind == Event::Kind::list;
    if (!opens && recording_.back().second == open_.size() - (event.kind == Event::Kind::close ? 1 : 0)) {
      anchors_[recording_.back().first].second = recorded_.size();
      recording_.pop_back();
    }
  }

  void handle(const Event& event, YAML::anchor_t anchor) {
    record(event, anchor);
    if (event.kind == Event::Kind::close) {
      open_.pop_back();
      return builder_.close();
    }
    const Position position = file_.at(event.offset);
    const bool is_scalar = event.kind == Event::Kind::scalar || event.kind == Event::Kind::null;
    last_offset_ = event.offset;
    if (expects_key()) {
      if (!is_scalar) {
        explain_yaml_error(file_, event.offset, event.offset, "a key must be plain text", report_);
        throw Stop();
      }
      open_.back() = Expecting::value;
      return builder_.key(event.text, position, false, event.text == "<<" && !event.quoted);
    }
    if (!open_.empty() && open_.back() == Expecting::value) open_.back() = Expecting::key;
    if (is_scalar) {
      const NodeKind kind = event.kind == Event::Kind::null ? NodeKind::null : NodeKind::scalar;
      return builder_.scalar(kind, event.text, position, event.quoted, false);
    }
    const bool is_map = event.kind == Event::Kind::map;
    if (!builder_.open(is_map ? NodeKind::map : NodeKind::list, position)) throw Stop();
    open_.push_back(is_map ? Expecting::key : Expecting::item);
  }

  const SourceFile& file_;
  const Piece& piece_;
  ReadReport& report_;
  TreeBuilder builder_;
  std::vector<Expecting> open_;
  // Where the open flow collections start.
  std::vector<std::size_t> brackets_;
  bool has_document_ = false;
  std::size_t last_offset_ = 0;
  std::string mended_;

  std::vector<Event> recorded_;
  Arena recorded_texts_;
  // Each anchor's range in `recorded_`, which ends at 0 while it is open.
  std::map<YAML::anchor_t, std::pair<std::size_t, std::size_t>> anchors_;
  std::vector<std::pair<YAML::anchor_t, std::size_t>> recording_;
  std::size_t expanded_ = 0;
};

}  // namespace

ReadReport read_yaml_piece(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink) {
  ReadReport report;
  YamlReader(file, piece, requests, sink, report).read();
  return report;
}

ReadReport read_yaml(const SourceFile& file, Requests requests, const RecordSink& sink) {
  const std::size_t offset = find_deep_flow(file.text);
  if (offset == npos) return read_yaml_piece(file, {0, file.text.size()}, requests, sink);
  ReadReport report;
  report.fail_too_deep(file.at(offset));
  return report;
}

}  // namespace tabard
