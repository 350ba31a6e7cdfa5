// Reads YAML content with the fastest of three parsers that takes it, and project files with yaml-cpp.
#include "base/text.h"
#include "read/yaml/yaml.h"
#include "read/yaml/yaml_events.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

std::size_t find_stripped(std::string_view text) {
  for (std::size_t at = text.find("--- !u!"); at != npos; at = text.find("--- !u!", next_line(text, at))) {
    const std::size_t word = text.substr(at, line_end(text, at) - at).find(" stripped");
    if (word != npos) return at + word + 1;
  }
  return npos;
}

}  // namespace

ReadReport read_yaml_piece(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink) {
  if (requests.empty() || requests[0].purpose != Purpose::settings) {
    std::string assembled;
    // yaml-cpp is given a last line break too, which a block of text at the end keeps.
    if (!piece.is_whole(file) || !file.text.ends_with('\n')) {
      piece.assemble(file, assembled);
      if (!assembled.ends_with('\n')) assembled += '\n';
    }
    for (const auto& [parse, texts] : {std::pair(&parse_plain_yaml, TreeBuilder::Texts::lasting),
                                       std::pair(&parse_with_libyaml, TreeBuilder::Texts::passing)}) {
      ReadReport report;
      YamlEvents events(file, requests, sink, report, texts);
      if (parse(assembled.empty() ? file.text : assembled, piece, events)) return report;
      sink.start_over();
    }
  }
  ReadReport report{.is_inexact = true};
  YamlEvents events(file, requests, sink, report);
  parse_with_yaml_cpp(file, piece, events, report);
  return report;
}

ReadReport read_yaml_rest(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink) {
  ReadReport report;
  if (const std::size_t offset = find_deep_flow(file.text); offset != npos) {
    report.fail_too_deep(file.at(offset));
    return report;
  }
  report = read_yaml_piece(file, piece, requests, sink);
  if (const std::size_t word = report.failed ? find_stripped(file.text) : npos; word != npos) {
    report.fail(built_in::yaml, {file.at(word), 8}, "Unity writes `stripped` here, which is not YAML")
        .with_help("give the source `format: unity`");
  }
  return report;
}

ReadReport read_yaml(const SourceFile& file, Requests requests, const RecordSink& sink) {
  return read_yaml_rest(file, {0, file.text.size()}, requests, sink);
}

}  // namespace tabard
