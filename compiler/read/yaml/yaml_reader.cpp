// Reads YAML content with libyaml, and with yaml-cpp what that refuses, and project files.
#include "base/text.h"
#include "read/yaml/yaml.h"
#include "read/yaml/yaml_events.h"
#include "read/yaml/yaml_text.h"

namespace tabard {

ReadReport read_yaml_piece(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink) {
  if (requests.empty() || requests[0].purpose != Purpose::settings) {
    ReadReport report;
    YamlEvents events(file, requests, sink, report);
    if (parse_with_libyaml(file, piece, events)) return report;
    sink.start_over();
  }
  ReadReport report{.is_inexact = true};
  YamlEvents events(file, requests, sink, report);
  parse_with_yaml_cpp(file, piece, events, report);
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
