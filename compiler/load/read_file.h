// The first step of loading: each file is read once, for all the tables that want it, into statements that rest on no
// other file. The second, in load.cpp, makes a database of those.
#pragma once

#include <deque>
#include <map>
#include <span>

#include "base/file_system.h"
#include "load/includes.h"
#include "load/parts.h"

namespace tabard {

// What one source of one table wants of a file.
struct Reading {
  const Table* table = nullptr;
  const Source* source = nullptr;
  std::string path_in_layer;

  auto operator<=>(const Reading&) const = default;
  // It points into this.
  Origin origin(const Format& format) const;
};

// All that decides what a file is read into, besides its bytes.
struct FileOrder {
  std::string path;
  // Null if it cannot be told.
  const Format* format = nullptr;
  // They name one encoding.
  std::vector<Reading> readings;

  auto operator<=>(const FileOrder&) const = default;
  const std::string& encoding() const { return readings[0].source->encoding; }
  // One for each reading. They point into this.
  std::vector<Request> requests() const;
};

// Nothing changes one that is kept: it is linked by copying.
struct ReadFile {
  // Its text, or what stands in for a file that could not be read.
  const SourceFile* source = nullptr;
  // By reading, and then by piece of the file.
  std::vector<std::vector<std::vector<Statement>>> statements;
  Findings findings;
  std::vector<Range> headers;
  // Some or all of its records could not be read.
  bool is_incomplete = false;
  // Their text, where that is known.
  std::vector<std::string_view> lost;
  UnselectedNames unselected;
  // The files that it includes, if it names any: the one thing besides its bytes that it rests on.
  std::optional<std::set<std::string>> included;
  // It is not of the kind that its sources want, so nothing is said of it.
  bool is_foreign = false;
  // If it is to be kept: what holds the statements. Those of a malformed file wait for it to be mended.
  std::vector<Part> parts;
  // Its file has changed since, so only its parts are of use.
  bool is_stale = false;
};

using ReadFiles = std::map<FileOrder, ReadFile>;

struct ReadContext {
  // The records of a file that is used once stay in the readers' arenas, where small files share blocks.
  enum class Use : std::uint8_t { once, kept };

  const FileSystem& files;
  SourceSet& sources;
  Includes& includes;
  // One for each thread.
  std::deque<RecordReader>& readers;
  // Large files are read in pieces of about this size; 0 reads each whole.
  std::size_t piece_bytes = 0;
  Use use = Use::once;
};

// In the order of `orders`. `earlier` is empty, or has for each what it was read into before it changed.
std::vector<ReadFile> read_files(std::span<const FileOrder* const> orders, const ReadContext& context,
                                 std::vector<EarlierParts> earlier = {});

}  // namespace tabard
