// What JSON and several other formats have in common: maps in braces, with commas between their entries.
#pragma once

#include "read/speller.h"

namespace tabard {

class BracketSpeller : public Speller {
 public:
  using Speller::Speller;

 protected:
  // `neighbour` is an entry beside the new one, or null.
  virtual std::string spell_name(std::string_view name, const Node* neighbour) const = 0;
  virtual std::string spell_value(const Plain& value, const Node* model) const = 0;
  // What stands between a name and its value.
  virtual std::string_view colon_of(const Node* entry) const;

  Result<Spelling> insert_in_brackets(const Node& map, std::span<const NewEntry> entries) const;
  Result<Spelling> remove_from_brackets(const Spot& spot) const;
  // Why an entry cannot be taken out as one stretch of text.
  std::optional<Failure> check_removal(const Node& entry) const;

 private:
  std::string spell_entries(std::span<const NewEntry> entries, const Node* neighbour,
                            const std::string& separator) const;
};

}  // namespace tabard
