// A project as `init` infers it, before it is cut to a readable size and printed.
#pragma once

#include <memory>

#include "infer/record_sets.h"

namespace tabard {

struct DraftShape;
struct DraftTable;

// Keys of a field or a source, with their values as YAML.
using DraftOptions = std::vector<std::pair<std::string, std::string>>;

struct DraftReference {
  std::vector<const DraftTable*> tables;
  // Where it is not the key.
  std::string field;
};

// It is the first that it has of a shape, a reference whose tables are all written, an enum and a plain type.
struct DraftType {
  // `list`, `map` and `optional`, from the outside in.
  std::vector<std::string_view> wrappers;
  std::shared_ptr<DraftShape> shape;
  DraftReference reference;
  std::vector<std::string> members;
  std::string plain = "string";
  // Of the outermost map.
  DraftReference keys;
  // Those that come with the plain type, and those that come with any.
  DraftOptions plain_options, options;
  std::string comment;
};

// A weight is how much of the content something covers. What is light is left out first.
inline constexpr double essential = 1e18;
// What a record of a table, and a value in it, weighs beside one that lies deeper.
inline constexpr double table_weight = 4;

struct DraftField {
  std::string name;
  // The names in content that it reads.
  std::vector<std::string> reads;
  DraftType type;
  double weight = 0;
};

struct DraftVariant {
  std::string name, written;
  std::shared_ptr<DraftShape> shape;
  double weight = 0;
};

struct DraftShape {
  std::vector<DraftField> fields;
  // Names whose form varies too much for one type.
  std::vector<std::string> irregular;
  std::vector<std::string> comments;
  // The field that tells the variant, where it is read from, and the variant of a record that names none.
  std::string by, by_from, by_default;
  std::vector<DraftVariant> variants;
};

struct DraftTable {
  std::string name;
  Place place;
  Nodes records;
  // The file of each record.
  std::vector<const SurveyedFile*> files;
  std::vector<DraftOptions> sources;

  // The name in content of its key, which may be `$key`, `$file`, `$path` or `$guid`, and that of each record.
  std::string key;
  std::vector<std::string_view> keys;
  // They make keys such as `mod:tools/axe` of its files' paths.
  DraftOptions key_options;
  // Where an abstract record has its key instead, as in `abstract: base_axe`.
  std::string abstract_key;
  // `span`, `inherit` and so on, and the names in content that those read.
  DraftOptions options;
  std::vector<std::string> directives;
  bool inherits = false;
  std::vector<bool> is_abstract;
  // Besides the key: the names in content by whose values others could refer to it.
  std::vector<std::string> unique;

  DraftShape shape;
  // What its records weigh beside those of other tables.
  double importance = 1;
  double weight = 0;
};

struct Draft {
  std::deque<DraftTable> tables;
  // What lays the content's messages over the pack `translations`, if it has any: the lines under the table's name.
  std::string messages;
  std::set<const SurveyedFile*> message_files;
  // The source of the table of all of Unity's files, and the guids that are referred to but are not among those.
  DraftOptions unity_files;
  std::set<std::string> foreign_guids;
  // By table, the globs of the keys that belong to another namespace than its own.
  std::map<const DraftTable*, std::set<std::string>> foreign_spaces;
};

}  // namespace tabard
