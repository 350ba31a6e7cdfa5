// A value as `dump` prints it, in which two versions are compared.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tabard {

struct Datum {
  enum class Kind : std::uint8_t { null, boolean, number, text, list, map };

  Kind kind = Kind::null;
  // `name` is its key in a map. A number's text tells it exactly.
  std::string name, text;
  std::vector<Datum> parts;

  bool has_parts() const { return kind == Kind::list || kind == Kind::map; }
  const Datum* find(std::string_view key) const;
  std::optional<double> number() const;
  // On one line, with quotes where they are needed to tell it from another.
  std::string shown() const;
  // Equal for two values exactly if they are the same. The order of a map's entries is no part of it.
  std::string identity() const;
};

// `json` is our own, so it is well-formed, and may nest deeper than content.
Datum parse_datum(const std::string& json);
// Another program's. Nothing if it is malformed, or nests past the limit.
std::optional<Datum> parse_foreign_datum(const std::string& json);

}  // namespace tabard
