// What a place in a content file means. The record around it is sketched, or its line mended, and then given to the
// loader's own reader, which is watched: so every form of path that content can be read by is known here too.
#pragma once

#include "load/read_file.h"

namespace tabard {

// One thing that the word at the caret is, or could become.
struct Sighting {
  enum class Kind : std::uint8_t { name, value, parent, deletion };
  // A name that could stand there.
  struct Name {
    std::string text;
    // Null for a name that only leads to fields, or that says something else of the record; `doc` then says what.
    const Field* field = nullptr;
    std::string doc;
    // It is the one that is written there; it is written elsewhere in the record, and may not repeat.
    bool is_written = false, is_taken = false;
  };

  Kind kind = Kind::name;
  const Table* table = nullptr;
  // The word, without its quotes.
  std::size_t begin = 0, end = 0;
  // The quote that it stands in, or 0.
  char quote = 0;
  // A tag cannot be put in quotes.
  bool is_tag = false;

  std::vector<Name> names;
  // What must still be typed after a name, before and after its value.
  std::string_view before_value, after_value;

  // Of a value. The field is null for a map's key.
  const Type* type = nullptr;
  const Field* field = nullptr;
  std::string text;
};

struct CaretView {
  std::vector<Sighting> sightings;
  // Those of the records nearby, which a check does not know while the file is malformed.
  std::vector<std::pair<const Table*, std::string>> keys;
};

// A word that is being typed may still be empty, and may come to be another.
enum class Caret : std::uint8_t { typing, pointing };

CaretView look_at(const FileOrder& order, const Schema& schema, std::string_view text, std::size_t caret, Caret use);

// The letters that stand at the caret in place of what is still to be typed.
inline constexpr std::string_view caret_mark = "zq";

}  // namespace tabard
