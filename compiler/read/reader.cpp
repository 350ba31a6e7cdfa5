#include "read/reader.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "base/text.h"
#include "read/formats.h"
#include "read/piece.h"

namespace tabard {
namespace {

// Both ends must be there, since a line of `<` alone could be anybody's text.
std::size_t find_merge_conflict(std::string_view text) {
  if (find_rare(text, "\n>>>>>>>") == npos) return npos;
  if (text.starts_with("<<<<<<<")) return 0;
  const std::size_t line_break = text.find("\n<<<<<<<");
  return line_break == npos ? npos : line_break + 1;
}

}  // namespace

Finding& ReadReport::fail(const BuiltIn& kind, Position position, std::string message) {
  failed = true;
  findings.clear();
  return report(findings, kind, position, std::move(message));
}

void ReadReport::fail_too_deep(Position position) {
  fail(built_in::limit, position, fmt::format("nesting is past the limit of {} levels", limits::nesting))
      .with_length(1);
}

ReadReport read_records(const SourceFile& file, Requests requests, const RecordSink& sink) {
  if (file.format == Format::xlsx) return read_xlsx(file, requests, sink);
  if (const std::size_t marker = find_merge_conflict(file.text); marker != npos) {
    // Most files of a mudlib hold nothing that is wanted, and their faults are not ours to report.
    bool is_wanted = file.format != Format::lpc;
    if (!is_wanted &&
        !read_lpc(file, requests, [&](std::size_t /*request*/, const Node& /*record*/) { is_wanted = true; }).failed &&
        !is_wanted)
      return {};
    ReadReport result;
    result.fail(built_in::merge_conflict, file.at(marker), "this file has an unresolved merge conflict")
        .with_length(7)
        .with_help("keep one side, and delete the lines `<<<<<<<`, `=======` and `>>>>>>>`");
    return result;
  }
  switch (file.format) {
    case Format::xml: return read_xml(file, requests, sink);
    case Format::json: return read_json(file, requests, sink);
    case Format::csv: return read_csv(file, requests, sink);
    case Format::lpc: return read_lpc(file, requests, sink);
    default: return read_yaml(file, requests, sink);
  }
}

std::vector<PieceReader> cut_into_pieces(const SourceFile& file, Requests requests, std::size_t piece_bytes) {
  if (file.text.size() < piece_bytes * 2 || find_merge_conflict(file.text) != npos) return {};
  switch (file.format) {
    case Format::xml: return cut_xml(file, requests, piece_bytes);
    case Format::json: return cut_json(file, requests, piece_bytes);
    case Format::csv: return cut_csv(file, requests, piece_bytes);
    case Format::yaml: return cut_yaml(file, requests, piece_bytes);
    default: return {};
  }
}

Node* read_document(const SourceFile& file, Arena& arena, Findings& findings) {
  const Path whole{"."};
  const Request request{.records = &whole};
  std::vector<Node*> documents;
  ReadReport result = read_records(file, {&request, 1}, [&](std::size_t /*request*/, const Node& node) {
    documents.push_back(copy_tree(node, arena));
  });
  if (!result.failed && documents.size() > 1) {
    result.fail(built_in::yaml, documents[1]->position, "a second YAML document starts here")
        .with_help("this file must be one document: check the indentation of its first line, and remove any `---`");
  }
  append(findings, std::move(result.findings));
  if (result.failed) return nullptr;
  return documents.empty() ? arena.make(Node{.position = file.start, .kind = NodeKind::map}) : documents[0];
}

}  // namespace tabard
