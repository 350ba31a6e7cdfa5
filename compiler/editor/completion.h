// What may be typed at a place. It needs only the text and a vocabulary, so it never waits for a check.
#pragma once

#include "base/file_system.h"
#include "editor/vocabulary.h"

namespace tabard {

struct Offer {
  enum class Kind : std::uint8_t {
    field,
    member,
    variant,
    record,
    file,
    folder,
    variable,
    param,
    table,
    function,
    word
  };

  Kind kind = Kind::field;
  // `doc` is Markdown.
  std::string label, detail, doc;
  // It takes the place of the bytes from `begin` to `end`, which lie on the caret's line. The caret then comes to
  // stand between the two texts.
  std::size_t begin = 0, end = 0;
  std::string text, text_after;
};

struct Offers {
  std::vector<Offer> items;
  // There are more, which further letters would bring out.
  bool is_cut = false;
};

Offers complete(const Vocabulary& vocabulary, const FileSystem& disk, const std::string& path, std::string_view text,
                std::size_t caret);

}  // namespace tabard
