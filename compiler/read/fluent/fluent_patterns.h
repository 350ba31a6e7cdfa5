// Parses the text of a message, by the grammar of Fluent 1.0 and its rules on valid expressions.
#pragma once

#include "read/document.h"

namespace tabard {

class FluentPatternParser : protected DocumentParser {
 public:
  FluentPatternParser(const SourceFile& file, ReadReport& report) : DocumentParser(file, built_in::fluent, report) {}

 protected:
  // It spoils one entry, and the reading goes on with the next.
  struct Fault {
    std::size_t offset = 0;
    std::string message;
  };

  bool refuse(std::size_t offset, std::string message);
  void skip_spaces();
  void skip_blank();
  bool is_at_line_end() const { return peek() == '\n' || peek() == '\0' || (peek() == '\r' && peek(1) == '\n'); }
  std::string_view identifier();
  // The text without its indentation, and with placeables as they are written. Null, perhaps with a fault, if there is
  // none. It stops at the end of the last line that has any.
  Node* pattern();

  std::optional<Fault> fault_;

 private:
  enum class Expression : std::uint8_t {
    invalid,
    literal,
    variable,
    function,
    message,
    term,
    term_attribute,
    placeable
  };

  std::optional<std::size_t> continuation() const;
  bool placeable();
  bool variants();
  Expression expression();
  Expression reference();
  bool arguments();
  bool string_literal();
  bool number_literal();

  std::size_t depth_ = 0;
};

}  // namespace tabard
