#include "read/document.h"

#include "read/record_finder.h"

namespace tabard {

Node* DocumentParser::make(NodeKind kind, Range position, std::string_view text) {
  return arena_.make(Node{.text = text, .position = position, .end_position = position.end(), .kind = kind});
}

Node* DocumentParser::named(Node* node, std::string_view name, Range position) {
  node->name = name;
  node->name_position = position;
  return node;
}

bool DocumentParser::take(char wanted) {
  if (peek() != wanted) return false;
  ++at_;
  return true;
}

std::nullptr_t DocumentParser::fail(std::size_t offset, std::string message, std::string help) {
  const std::size_t content_end = text_.find_last_not_of(" \t\r\n") + 1;
  report_.fail(fault_, {file_.at(std::min(offset, content_end)), 1}, std::move(message)).with_help(std::move(help));
  return nullptr;
}

Node* as_incidental(Node* node) {
  node->is_implied = node->is_attribute = true;
  return node;
}

void find_records(std::span<const Node* const> roots, Requests requests, const Path& usual, const RecordSink& sink,
                  ReadReport& report) {
  std::vector<Request> placed(requests.begin(), requests.end());
  for (Request& request : placed) {
    if (request.records == nullptr) request.records = &usual;
  }
  RecordFinder finder(placed, false, sink, report);
  for (const Node* root : roots) finder.search(*root);
}

}  // namespace tabard
