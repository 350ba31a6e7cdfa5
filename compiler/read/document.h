// For formats whose records rest on the whole of their file, so that it is parsed into one tree before any is found.
#pragma once

#include "read/reader.h"

namespace tabard {

// Holds the nodes. A method that gives null or false has failed the report.
class DocumentParser {
 public:
  DocumentParser(const SourceFile& file, const BuiltIn& fault, ReadReport& report)
      : file_(file), text_(file.text), report_(report), fault_(fault) {}

 protected:
  Range range(std::size_t begin, std::size_t end) const { return {file_.at(begin), end - begin}; }
  // `text` must last: it is the file's, or the arena's.
  Node* make(NodeKind kind, Range position, std::string_view text = {});
  static Node* named(Node* node, std::string_view name, Range position = {});
  // 0 past the end, which no text holds.
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool take(char wanted);
  std::nullptr_t fail(std::size_t offset, std::string message, std::string help = "");

  const SourceFile& file_;
  std::string_view text_;
  ReadReport& report_;
  Arena arena_;
  std::size_t at_ = 0;

 private:
  const BuiltIn& fault_;
};

// Marks what the format adds to a record, or keeps for itself. A field may read it, and none has to.
Node* as_incidental(Node* node);

// Hands over the records in each of `roots`. `usual` says where they are for a request that does not.
void find_records(std::span<const Node* const> roots, Requests requests, const Path& usual, const RecordSink& sink,
                  ReadReport& report);

}  // namespace tabard
