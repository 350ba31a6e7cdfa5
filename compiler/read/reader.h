// The readers' one interface: a file's text goes in, and its records come out one at a time.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "diagnostics/finding.h"
#include "read/format.h"
#include "read/node.h"
#include "read/path.h"
#include "source/source_set.h"

namespace tabard {

struct SheetOptions {
  // A glob of sheet names.
  std::string sheet;
  // The header's row, from 1; 0 if there is none. Left out, it is the row that names most fields.
  std::optional<std::size_t> header;
  // The rows above that one, in a header of several.
  std::vector<std::size_t> upper_header;
  // How many rows under the header are no records.
  std::size_t skip = 0;
  bool is_continued = false, is_transposed = false;
  std::vector<std::string> columns;
  // If there are any, each cell under another column is a record, with those of its row under these.
  std::vector<std::string> unpivot;
  std::optional<char> delimiter;
  std::optional<DecimalMark> decimal;
  // Rows that start with this are passed over.
  std::string comment;
};

enum class Purpose : std::uint8_t {
  content,
  settings,  // a project file or a pack, which only yaml-cpp reads
  outline    // all that is written, with where it ends; see read/outline.h
};

// A file that code includes.
struct IncludedFile {
  std::string path, text;
};
// Gets the name as it is written, whether that is in quotes, and the including file's path. Null if there is none.
using IncludeFinder = std::function<const IncludedFile*(std::string_view name, bool is_quoted, std::string_view from)>;

// What a reader of code needs to know of a field, since code does much that is no content.
struct FieldPaths {
  std::span<const Path> from;
  bool is_required = false, is_text = false, has_named_parts = false;
};

// What one table wants of a file. Several tables share one reading of it.
struct Request {
  std::string table;
  // Null for the format's own idea of where the records are.
  const Path* records = nullptr;
  const SheetOptions* sheet = nullptr;
  NameMatch match = NameMatch::exact;
  // The table reads `$key`, so a map's entries are its records.
  bool reads_keys = false;
  // Whether a field reads a column of this name.
  std::function<bool(std::string_view)> knows;
  // The file's path in its layer.
  std::string_view path;
  // The table cannot do without a column that `knows` would name.
  bool needs_header = false;
  // Whether a field could read a column of this name, by a wildcard or a position too.
  std::function<bool(std::string_view)> may_read;
  // Whether a column such as `stats.speed` is a path into a group of columns.
  std::function<bool(std::string_view)> is_path;
  // Whether a part of the key is read from the column of this name or, where columns have none, of this position.
  std::function<bool(std::string_view, std::size_t)> is_key;
  // For code only.
  std::vector<FieldPaths> fields;
  IncludeFinder find_include;
  Purpose purpose = Purpose::content;
};

// What stands beside records, and no request takes: a name, or the value of a selector.
struct Unselected {
  enum class By : std::uint8_t { name, selector, missing_selector, remark, object };
  By by = By::name;
  std::string name, selector;
  auto operator<=>(const Unselected&) const = default;
};
struct Occurrences {
  Range first;
  std::size_t count = 0;
  void add(const Occurrences& later) {
    if (count == 0) first = later.first;
    count += later.count;
  }
};
using UnselectedNames = std::map<Unselected, Occurrences>;

// What a reading leaves besides the records.
struct ReadReport {
  Findings findings;
  // The file is malformed: `findings` is just that, and the records that were handed over must be dropped.
  bool failed = false;
  // It failed for a fault that `findings` names, and not because a piece cannot tell what it needs.
  bool is_malformed = false;
  // Some records could not be read.
  bool incomplete = false;
  // Their text, where it is known.
  std::vector<Range> lost;
  UnselectedNames unselected;
  // Where its values end is not known for sure, so it cannot be edited.
  bool is_inexact = false;
  // The first names at the top of the file, which tell why no record was found in it.
  struct TopName {
    std::string name;
    Range position;
    bool is_scalar;
  };
  static constexpr std::size_t most_top_names = 64;
  std::vector<TopName> top_names;
  std::vector<Range> headers;

  Finding& fail(const BuiltIn& kind, Range position, std::string message);
  void fail_too_deep(Position position);
};

struct RecordSink {
  // Gets the request's index and the record, which lives only as long as the call. In a sheet, the rows that continue a
  // record follow it through `next`.
  std::function<void(std::size_t, const Node&)> take;
  // Drops all that it has taken, since another parser is about to read the same text.
  std::function<void()> start_over;
};

ReadReport read_records(const SourceFile& file, Requests requests, const RecordSink& sink);

// Cuts a large file into pieces that can be read on several threads; none if it cannot. Cuts are guesses, which the
// reading proves: if no piece fails and each is as guessed, the pieces gave exactly what read_records would have.
// Otherwise they must all be dropped for read_records.
std::vector<PieceReader> cut_into_pieces(const SourceFile& file, Requests requests, const NextCut& next_cut);
// Why the file is malformed, if that shows from the start of `piece` on. All before it must have been read well.
std::optional<ReadReport> find_fault_from(const SourceFile& file, const Piece& piece, Requests requests);

// A file that must hold one YAML document, such as a project file. Null, with a finding, if it is malformed.
Node* read_document(const SourceFile& file, Arena& arena, Findings& findings);

}  // namespace tabard
