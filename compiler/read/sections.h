// What Godot's resources, TOML and INI have in common: sections that open with `[`, and in them an entry a line.
#pragma once

#include "read/bracket_speller.h"

namespace tabard {

// Where each section and each value lies, in the order of their starts.
std::vector<Range> find_sections(const SourceFile& file);

class SectionSpeller : public BracketSpeller {
 public:
  using BracketSpeller::BracketSpeller;

  Result<Spelling> remove(const Spot& spot) override;

 protected:
  // Each is a name and a value as they are to be written.
  using Lines = std::vector<std::pair<std::string, std::string>>;

  // In the style of `previous`, which they follow. Without one, they open the section.
  Spelling insert_lines(const Node& section, const Node* previous, const Lines& lines) const;
  // With a point if its model has one, since a game may refuse an integer where it reads a float.
  std::string spell_number(const Plain& value, const Node* model) const;
  // Of the entries that are no sections themselves, the last that is not past `follows`.
  static const Node* last_entry(const Node& section, const Node* follows);
};

}  // namespace tabard
