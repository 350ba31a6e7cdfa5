// All that changes a user's file. An edit is spelt by the file's format, and the result is read again: each edited
// value must be what was meant, and every other value of the file, read by a field or not, unchanged. An edit for which
// that cannot be shown is declined alone.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/file_system.h"
#include "database/database.h"
#include "read/format.h"

namespace tabard {

struct Edit {
  // `set` also writes a value that is empty, and inserts one that is absent.
  enum class Kind : std::uint8_t { set, remove };

  // A table's record or a nested one, and a field of it that content gives one plain value.
  const Record* record = nullptr;
  const Field* field = nullptr;
  // As content would write it.
  std::string value;
  Kind kind = Kind::set;
  // Where the field is a list or a map: the plain value in it that is meant.
  const Value* item = nullptr;
  // The table's record that holds a nested one. It need be named only if it is abstract.
  const Record* root = nullptr;
  // An inherited value is no obstacle: the record gets one of its own.
  bool overrides = false;

  const Type& type() const { return item != nullptr ? field->type->innermost() : *field->type; }
};

// These are all made, or none is.
using EditGroup = std::vector<Edit>;

struct EditOutcome {
  enum class Status : std::uint8_t {
    made,
    needless,   // the values are so already
    postponed,  // an earlier group changes one of them
    declined
  };

  Status status = Status::made;
  // Why it is declined.
  std::string reason;
  // Of the files that it changes.
  std::vector<std::string> paths;
};

struct EditedFile {
  const Format* format = nullptr;
  std::string named_encoding;
  // Its bytes.
  std::string before, after;
};

struct EditPlan {
  // One for each group.
  std::vector<EditOutcome> outcomes;
  // By path. Nothing has been written; `FileSystem::replace` does that.
  std::map<std::string, EditedFile> files;
};

// `refusals` has, by path, the reason for each file that is to be left alone.
EditPlan plan_edits(std::span<const EditGroup> groups, const Database& database, const SourceSet& sources,
                    const FileSystem& files, const std::map<std::string, std::string>& refusals = {});

// Why a file was left as it is.
std::string reason_for(Replacement replacement);

}  // namespace tabard
