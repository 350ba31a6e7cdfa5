#include "load/read_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.h"
#include "base/suggest.h"
#include "base/text.h"
#include "read/text_file.h"
#include "read/unpivot.h"

namespace tabard {
namespace {

// A file may well hold nothing for a table. But a misspelt list, or a lone record, must not be lost in silence.
void explain_no_records(const Table& table, const std::vector<ReadReport::TopName>& top_names, Findings& findings) {
  for (const ReadReport::TopName& top : top_names) {
    const bool is_misspelt = !top.is_scalar && top.name != table.name && is_near_miss(top.name, table.name);
    if (!is_misspelt && !(top.is_scalar && table.single_key() != nullptr && table.single_key()->name == top.name))
      continue;
    report(findings, built_in::no_records, top.position,
           fmt::format("no record of {} is found in this file", quote(table.name)))
        .with_help(is_misspelt ? Help::respelling(top.name, table.name)
                               : "to read a whole file as one record, give the source `records: .`")
        .table = table.name;
    return;
  }
}

void add_field_paths(const Shape& shape, bool may_be_required, Request& request) {
  for (const Field& field : shape.fields) {
    const Type& type = *field.type;
    const bool is_required = may_be_required && !type.optional && field.default_value == nullptr &&
                             !type.is_collection() && !type.is(TypeKind::flags);
    if (!field.is_computed())
      request.fields.push_back(
          {field.from, is_required, type.is_text(), type.is(TypeKind::map) || type.is(TypeKind::record)});
  }
}

class FileJob {
 public:
  FileJob(const FileOrder& order, const ReadContext& context, EarlierParts earlier)
      : order_(order), context_(context), earlier_(std::move(earlier)) {}

  std::size_t count_pieces() const { return pieces_.size(); }

  // Reads the file whole, unless it can be cut.
  void start(RecordReader& reader) {
    if (order_.format == nullptr) {
      report_file(result_.findings, built_in::unreadable, order_.path, context_.sources,
                  "the format of this file cannot be told from its name")
          .with_help("name it in the source, as in `{files: ..., format: yaml}`, or narrow the glob");
    } else {
      file_ = read_text_file(context_.files, order_.path, *order_.format, order_.encoding(), context_.sources,
                             result_.findings);
    }
    result_.source = file_ != nullptr ? file_ : context_.sources.file_at(result_.findings[0].position);
    if (has_other_root()) {
      result_.is_foreign = true;
      return;
    }
    if (file_ == nullptr) return;

    requests_ = order_.requests();
    if (order_.format->is_code())
      requests_[0].find_include = [this](auto... arguments) { return find_include(arguments...); };
    const bool counts_rows = std::ranges::any_of(
        order_.readings, [](const Reading& reading) { return reads_special(*reading.table, Special::row); });
    earlier_.follow_edit(*file_);
    if (!counts_rows && context_.piece_bytes > 0 && file_->text.size() >= context_.piece_bytes * 2) {
      pieces_ = cut_into_pieces(*file_, requests_,
                                [&](std::size_t begin) { return earlier_.next_cut(begin, context_.piece_bytes); });
    }
    parts_.resize(pieces_.size());
    if (pieces_.empty()) read_uncut(earlier_.last_of_opening(), reader);
  }

  void read_piece(std::size_t number, RecordReader& reader) {
    const PieceReader& piece = pieces_[number];
    std::optional<Part> known = earlier_.take(piece.piece, *file_);
    parts_[number] = known ? std::move(*known) : read(piece.read, reader);
    parts_[number].piece = piece.piece;
  }

  // Null if the pieces gave what the whole file would.
  const Piece* first_miscut() const {
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      const PieceReader& piece = pieces_[i];
      const ReadReport& report = parts_[i].report;
      if (report.failed || (piece.is_as_guessed && !piece.is_as_guessed(report))) return &piece.piece;
    }
    return nullptr;
  }

  // What lies before `suspect` is well-formed, so a fault is looked for from there first.
  void read_uncut(const Piece* suspect, RecordReader& reader) {
    std::optional<ReadReport> fault = suspect != nullptr ? find_fault_from(*file_, *suspect, requests_) : std::nullopt;
    spare_ = std::exchange(parts_, {});
    if (fault) {
      parts_.push_back({.report = std::move(*fault)});
    } else {
      parts_.push_back(read([&](const RecordSink& sink) { return read_records(*file_, requests_, sink); }, reader));
    }
  }

  ReadFile finish() {
    result_.statements.resize(order_.readings.size());
    if (result_.is_foreign || is_foreign_code()) {
      result_.findings.clear();
      return std::move(result_);
    }

    const bool is_lost = file_ == nullptr || has_failed();
    result_.is_incomplete = is_lost;
    if (is_lost && file_ != nullptr && order_.format->is_text()) result_.lost = {file_->text};
    std::vector<ReadReport::TopName> top_names;
    for (Part& part : parts_) {
      if (!is_lost) take_leftovers(part.report);
      result_.is_incomplete = result_.is_incomplete || part.report.incomplete;
      top_names.insert(top_names.end(), part.report.top_names.begin(), part.report.top_names.end());
      result_.headers.insert(result_.headers.end(), part.report.headers.begin(), part.report.headers.end());
      append(result_.findings, take_from(part, part.report.findings));
      for (std::size_t i = 0; i < requests_.size() && !is_lost; ++i) {
        if (!part.statements[i].empty()) result_.statements[i].push_back(take_from(part, part.statements[i]));
      }
    }
    if (context_.use == ReadContext::Use::kept) keep_parts(is_lost);
    for (std::size_t i = 0; i < requests_.size() && !is_lost; ++i) {
      // With `records`, a file that gives none is what the project asked for.
      if (requests_[i].records == nullptr && !gives_records(*order_.readings[i].table))
        explain_no_records(*order_.readings[i].table, top_names, result_.findings);
    }
    return std::move(result_);
  }

 private:
  // By any of the table's sources.
  bool gives_records(const Table& table) const {
    for (std::size_t i = 0; i < requests_.size(); ++i) {
      if (order_.readings[i].table == &table && !result_.statements[i].empty()) return true;
    }
    return false;
  }

  bool may_outlast_edit(const Part& part) const {
    return context_.use == ReadContext::Use::kept && part.piece && !part.report.failed &&
           order_.format->read_rest != nullptr;
  }

  template <class Member>
  Member take_from(const Part& part, Member& member) const {
    return may_outlast_edit(part) ? Member(member) : std::move(member);
  }

  void keep_parts(bool is_lost) {
    result_.parts = std::move(is_lost ? spare_ : parts_);
    if (is_lost && file_ != nullptr) earlier_.give_rest(*file_, result_.parts);
    for (Part& part : result_.parts) {
      if (!may_outlast_edit(part)) part.piece.reset();
    }
    if (is_lost) std::erase_if(result_.parts, [](const Part& part) { return !part.piece; });
  }

  Part read(const std::function<ReadReport(const RecordSink&)>& piece, RecordReader& reader) const {
    Part part;
    Findings found;
    const auto start_over = [&] {
      part.statements.assign(requests_.size(), {});
      found.clear();
      reader.forget_headers();
    };
    const auto take = [&](std::size_t request, const Node& node) {
      const Reading& reading = order_.readings[request];
      const Origin origin = reading.origin(*order_.format);
      std::vector<Statement>& statements = part.statements[request];
      const auto add = [&](const Node& record) {
        statements.push_back(reader.read(record, origin, statements.size(), found));
      };
      if (origin.is_sheet && !reading.source->sheet.unpivot.empty()) {
        unpivot(node, reading.source->sheet.unpivot, add);
      } else {
        add(node);
      }
    };
    start_over();
    part.report = piece({take, start_over});
    if (!part.report.failed) append(part.report.findings, std::move(found));
    if (context_.use == ReadContext::Use::kept) part.arena.adopt(reader.arena());
    return part;
  }

  void take_leftovers(const ReadReport& report) {
    for (const Range range : report.lost) result_.lost.push_back(file_->text_in(range));
    for (const auto& [name, occurrences] : report.unselected) result_.unselected[name].add(occurrences);
  }

  const IncludedFile* find_include(std::string_view name, bool is_quoted, std::string_view from) {
    const IncludedFile* found = context_.includes.find(name, is_quoted, from);
    if (!result_.included) result_.included.emplace();
    if (found != nullptr) result_.included->insert(found->path);
    return found;
  }

  // Told from the text alone, so that it holds of a malformed file too.
  bool has_other_root() const {
    if (result_.source->format == nullptr || result_.source->format->root_name == nullptr) return false;
    return std::ranges::all_of(order_.readings, [&](const Reading& reading) {
      const std::string& wanted = reading.source->root;
      const NameMatch match = reading.table->ignore_case.names ? NameMatch::any_case : NameMatch::exact;
      return !wanted.empty() && !same_name(order_.format->root_name(result_.source->text), wanted, match);
    });
  }

  bool has_failed() const {
    return std::ranges::any_of(parts_, [](const Part& part) { return part.report.failed; });
  }

  // Of a file that was refused for its bytes.
  bool would_give_records() const {
    SourceFile readable = *result_.source;
    std::ranges::replace(readable.text, '\0', ' ');
    bool has_record = false;
    const auto take = [&](std::size_t /*request*/, const Node& /*record*/) { has_record = true; };
    read_records(readable, order_.requests(), {take, [] {}});
    return has_record;
  }

  // Source code that sets up nothing for any table is not content, whatever its encoding.
  bool is_foreign_code() const {
    if (order_.format == nullptr || !order_.format->is_code() || result_.findings.empty() || has_failed()) return false;
    const std::string& rule = result_.findings[0].rule;
    const auto is_empty = [](const auto& statements) { return statements.empty(); };
    return (rule == built_in::encoding.id || rule == built_in::assumed_encoding.id) &&
           (file_ == nullptr ? !would_give_records() : std::ranges::all_of(parts_[0].statements, is_empty));
  }

  const FileOrder& order_;
  const ReadContext& context_;
  // Null if it could not be read.
  const SourceFile* file_ = nullptr;
  std::vector<Request> requests_;
  std::vector<PieceReader> pieces_;
  EarlierParts earlier_;
  // `spare_` has those of the pieces, where the file was then read uncut.
  std::vector<Part> parts_, spare_;
  ReadFile result_;
};

}  // namespace

Origin Reading::origin(const Format& format) const {
  return {.table = table,
          .path = path_in_layer,
          .is_sheet = format.is_sheet(),
          .is_code = format.is_code(),
          .is_continued = format.is_sheet() && source->sheet.is_continued,
          .packs_numbers = format.packs_numbers};
}

std::vector<Request> FileOrder::requests() const {
  std::vector<Request> requests;
  for (const Reading& reading : readings) {
    const Table& table = *reading.table;
    const bool is_unpivoted = !reading.source->sheet.unpivot.empty();
    requests.push_back({.table = table.name,
                        .records = reading.source->records ? &*reading.source->records : nullptr,
                        .sheet = &reading.source->sheet,
                        .match = table.ignore_case.names ? NameMatch::any_case : NameMatch::exact,
                        .reads_keys = reads_special(table, Special::key),
                        .path = reading.path_in_layer,
                        .needs_header = format->is_sheet() && needs_header(table),
                        .is_key = [&table](std::string_view name, std::size_t position) {
                          return is_key_column(table, name, position);
                        }});
    if (format->is_sheet()) {
      const auto columns = std::make_shared<const ColumnNames>(table);
      requests.back().knows = [columns](std::string_view name) { return columns->knows(name); };
      requests.back().may_read = [columns, is_unpivoted](std::string_view name) {
        return is_unpivoted || columns->may_read(name);
      };
      requests.back().is_path = [columns](std::string_view name) { return columns->is_path(name); };
    }
    if (!format->is_code()) continue;
    add_field_paths(*table.shape, !table.missing_is_zero, requests.back());
    for (const Field& variant : table.shape->variants) add_field_paths(*variant.type->shape, false, requests.back());
  }
  return requests;
}

std::vector<ReadFile> read_files(std::span<const FileOrder* const> orders, const ReadContext& context,
                                 std::vector<EarlierParts> earlier) {
  std::deque<FileJob> jobs;
  for (std::size_t i = 0; i < orders.size(); ++i)
    jobs.emplace_back(*orders[i], context, earlier.empty() ? EarlierParts() : std::move(earlier[i]));
  std::deque<RecordReader>& readers = context.readers;
  const auto threads = static_cast<unsigned>(readers.size());
  parallel_for(jobs.size(), threads, [&](std::size_t i, unsigned worker) { jobs[i].start(readers[worker]); });

  std::vector<std::pair<FileJob*, std::size_t>> pieces;
  for (FileJob& job : jobs) {
    for (std::size_t i = 0; i < job.count_pieces(); ++i) pieces.emplace_back(&job, i);
  }
  parallel_for(pieces.size(), threads,
               [&](std::size_t i, unsigned worker) { pieces[i].first->read_piece(pieces[i].second, readers[worker]); });

  std::vector<FileJob*> miscut;
  for (FileJob& job : jobs) {
    if (job.first_miscut() != nullptr) miscut.push_back(&job);
  }
  parallel_for(miscut.size(), threads, [&](std::size_t i, unsigned worker) {
    miscut[i]->read_uncut(miscut[i]->first_miscut(), readers[worker]);
  });

  std::vector<ReadFile> results;
  results.reserve(jobs.size());
  for (; !jobs.empty(); jobs.pop_front()) results.push_back(jobs.front().finish());
  return results;
}

}  // namespace tabard
