#include "read/reader.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"
#include "read/piece.h"

namespace tabard {
namespace {

constexpr std::string_view conflict_end = "\n>>>>>>>";

// Both ends must be there, since a line of `<` alone could be anybody's text.
std::size_t find_merge_conflict(std::string_view text) {
  if (find_rare(text, conflict_end) == npos) return npos;
  if (text.starts_with("<<<<<<<")) return 0;
  const std::size_t line_break = text.find("\n<<<<<<<");
  return line_break == npos ? npos : line_break + 1;
}

// Most files of a program hold nothing that is wanted, and their faults are not ours to report.
bool holds_anything_wanted(const SourceFile& file, Requests requests) {
  bool has_record = false;
  const auto take = [&](std::size_t /*request*/, const Node& /*record*/) { has_record = true; };
  return file.format->read(file, requests, {take, [] {}}).failed || has_record;
}

}  // namespace

Finding& ReadReport::fail(const BuiltIn& kind, Range position, std::string message) {
  failed = is_malformed = true;
  findings.clear();
  return report(findings, kind, position, std::move(message));
}

void ReadReport::fail_too_deep(Position position) {
  fail(built_in::limit, position, fmt::format("nesting is past the limit of {} levels", limits::nesting))
      .with_length(1);
}

ReadReport read_records(const SourceFile& file, Requests requests, const RecordSink& sink) {
  if (!file.format->is_text()) return file.format->read(file, requests, sink);
  // Readers take a NUL for the end. A file with one was refused as it was decoded, yet its outline may be asked for.
  if (contains(file.text, {"\0", 1})) return {.failed = true};
  const std::size_t marker = find_merge_conflict(file.text);
  if (marker == npos) return file.format->read(file, requests, sink);
  if (file.format->is_code() && !holds_anything_wanted(file, requests)) return {};

  ReadReport result;
  result.fail(built_in::merge_conflict, file.at(marker), "this file has an unresolved merge conflict")
      .with_length(7)
      .with_help("keep one side, and delete the lines `<<<<<<<`, `=======` and `>>>>>>>`");
  return result;
}

std::vector<PieceReader> cut_into_pieces(const SourceFile& file, Requests requests, const NextCut& next_cut) {
  if (file.format->cut == nullptr) return {};
  std::vector<PieceReader> readers = file.format->cut(file, requests, next_cut);
  // Each piece is searched as it is read, so that one which an edit left alone is not searched again.
  for (PieceReader& reader : readers) {
    reader.read = [&file, piece = reader.piece, read = std::move(reader.read)](const RecordSink& sink) {
      const std::size_t begin = piece.begin - std::min<std::size_t>(piece.begin, 1);
      const std::string_view text = std::string_view(file.text).substr(begin, piece.end - begin);
      return find_rare(text, conflict_end) == npos ? read(sink) : ReadReport{.failed = true};
    };
  }
  return readers;
}

std::optional<ReadReport> find_fault_from(const SourceFile& file, const Piece& piece, Requests requests) {
  if (file.format->read_rest == nullptr || find_merge_conflict(file.text) != npos) return std::nullopt;
  const RecordSink nowhere{[](std::size_t /*request*/, const Node& /*record*/) {}, [] {}};
  ReadReport rest = file.format->read_rest(file, {piece.begin, file.text.size(), piece.before}, requests, nowhere);
  if (!rest.failed || !rest.is_malformed) return std::nullopt;
  return rest;
}

Node* read_document(const SourceFile& file, Arena& arena, Findings& findings) {
  const Path whole{"."};
  const Request request{.records = &whole, .purpose = Purpose::settings};
  std::vector<Node*> documents;
  const auto take = [&](std::size_t /*request*/, const Node& node) { documents.push_back(copy_tree(node, arena)); };
  ReadReport result = read_records(file, {&request, 1}, {take, [&] { documents.clear(); }});
  if (!result.failed && documents.size() > 1) {
    result.fail(built_in::yaml, documents[1]->position, "a second YAML document starts here")
        .with_help("this file must be one document: check the indentation of its first line, and remove any `---`");
  }
  append(findings, std::move(result.findings));
  if (result.failed) return nullptr;
  return documents.empty() ? arena.make(Node{.position = file.start, .kind = NodeKind::map}) : documents[0];
}

}  // namespace tabard
