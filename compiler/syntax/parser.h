// Parses expressions and messages into trees. No name is looked up here.
#pragma once

#include <vector>

#include "syntax/lexer.h"

namespace tabard {

struct Syntax {
  enum class Kind : std::uint8_t {
    literal,      // `token` is a number, text, dice, true, false or null
    name,         //
    list,         // the items
    record,       // the fields, each as an `argument`
    unary,        // `token` is the operator
    binary,       // `not in` is `not` around `in`
    conditional,  // condition, then, else
    let,          // `token` is the name: value, body
    roll,         // likewise
    member,       // `token` is the name: the record
    index,        // the collection, then the keys
    call,         // `token` is the function: the arguments
    argument,     // a named one: its value
    each,         // `token` is the variable: list, body, and any condition
    each_nested   // likewise, where the body is a further `each` whose items are the result
  };

  Kind kind = Kind::literal;
  Token token;
  std::vector<Syntax> operands;
  std::size_t begin = 0, end = 0;
  std::size_t height = 1;
};

// Some text, and then the value of an expression if there is one.
struct MessagePart {
  std::string text;
  std::optional<Syntax> value;
  // `.1f`, `.0%` and the like.
  std::string format;
};

std::optional<Syntax> parse_expression(std::string_view text, SyntaxError& error);
std::optional<std::vector<MessagePart>> parse_message(std::string_view text, SyntaxError& error);

}  // namespace tabard
