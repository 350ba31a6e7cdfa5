#include "load/content_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/parallel.h"
#include "base/suggest.h"
#include "base/text.h"
#include "read/text_file.h"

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
        .with_help(is_misspelt ? "did you mean " + quote(table.name) + "?"
                               : "to read a whole file as one record, give the source `records: .`")
        .table = table.name;
    return;
  }
}

// One reading of one file, for all the tables that want it.
struct FileJob {
  struct Part {
    ReadReport report;
    // By request.
    std::vector<std::vector<Statement>> statements;
  };

  std::vector<Contribution*> contributions;
  std::optional<Format> format;
  const SourceFile* file = nullptr;
  std::vector<Request> requests;
  std::vector<PieceReader> pieces;
  std::vector<Part> parts;
  Findings findings;

  void open(const FileSystem& files, SourceSet& sources, std::size_t piece_bytes) {
    const Contribution& first = *contributions[0];
    if (!format) {
      report_file(findings, built_in::unreadable, first.path, sources,
                  "the format of this file cannot be told from its name")
          .with_help("name it in the source, as in `{files: ..., format: yaml}`, or narrow the glob");
      return;
    }
    file = read_text_file(files, first.path, *format, first.source->encoding, sources, findings);
    bool counts_rows = false;
    for (const Contribution* contribution : contributions) {
      const Table& table = *contribution->table;
      const Source& source = *contribution->source;
      requests.push_back({table.name, source.records ? &*source.records : nullptr, &source.sheet,
                          table.ignore_case.names ? NameMatch::any_case : NameMatch::exact,
                          reads_special(table, Special::key),
                          [&table](std::string_view name) { return knows_column(table, name); },
                          contribution->path_in_layer, is_sheet(*format) && needs_header(table)});
      counts_rows = counts_rows || reads_special(table, Special::row);
    }
    if (file != nullptr && !counts_rows && piece_bytes > 0) pieces = cut_into_pieces(*file, requests, piece_bytes);
    parts.resize(pieces.size());
  }

  Part read(const PieceReader& piece, RecordReader& reader) const {
    Part part{{}, std::vector<std::vector<Statement>>(requests.size())};
    Findings found;
    reader.forget_headers();
    part.report = piece([&](std::size_t request, const Node& node) {
      const Origin origin{contributions[request]->table, contributions[request]->path_in_layer, is_sheet(*format),
                          false, format == Format::lpc};
      part.statements[request].push_back(reader.read(node, origin, part.statements[request].size(), found));
    });
    if (!part.report.failed) append(part.report.findings, std::move(found));
    return part;
  }

  void read_whole(RecordReader& reader) {
    parts.clear();
    parts.push_back(read([&](const RecordSink& sink) { return read_records(*file, requests, sink); }, reader));
  }

  bool has_failed() const {
    return std::ranges::any_of(parts, [](const Part& part) { return part.report.failed; });
  }

  void hand_over(std::set<Position>& headers, Findings& all_findings) {
    // Source code that sets up nothing for any table is not content, whatever its encoding.
    const bool is_encoding_fault = !findings.empty() && contains(findings[0].rule, "encoding");
    const auto is_empty = [](const auto& statements) { return statements.empty(); };
    if (format == Format::lpc && is_encoding_fault && !has_failed() &&
        (file == nullptr || std::ranges::all_of(parts[0].statements, is_empty)))
      return;
    const bool is_lost = file == nullptr || has_failed();
    bool is_incomplete = is_lost;
    std::vector<bool> has_records(contributions.size());
    std::vector<ReadReport::TopName> top_names;
    for (Part& part : parts) {
      is_incomplete = is_incomplete || part.report.incomplete;
      top_names.insert(top_names.end(), part.report.top_names.begin(), part.report.top_names.end());
      headers.insert(part.report.headers.begin(), part.report.headers.end());
      append(findings, std::move(part.report.findings));
      for (std::size_t i = 0; i < contributions.size() && !is_lost; ++i) {
        has_records[i] = has_records[i] || !part.statements[i].empty();
        contributions[i]->statements.push_back(std::move(part.statements[i]));
      }
    }
    for (Contribution* contribution : contributions) contribution->is_incomplete = is_incomplete;
    for (std::size_t i = 0; i < requests.size() && !is_lost; ++i) {
      // With `records`, a file that gives none is what the project asked for.
      if (!has_records[i] && requests[i].records == nullptr)
        explain_no_records(*contributions[i]->table, top_names, findings);
    }
    append(all_findings, std::move(findings));
  }
};

}  // namespace

std::set<Position> read_content_files(std::vector<Contribution>& contributions, const LoadOptions& options,
                                      const FileSystem& files, SourceSet& sources, std::deque<RecordReader>& readers,
                                      Findings& findings) {
  std::deque<FileJob> jobs;
  std::map<std::tuple<std::string_view, std::optional<Format>, std::string_view>, FileJob*> job_of;
  for (Contribution& contribution : contributions) {
    const std::optional<Format> format =
        contribution.source->format ? contribution.source->format : format_of_file(contribution.path);
    FileJob*& job = job_of[{contribution.path, format, contribution.source->encoding}];
    if (job == nullptr) job = &jobs.emplace_back();
    job->format = format;
    job->contributions.push_back(&contribution);
  }
  parallel_for(jobs.size(), options.jobs, [&](std::size_t i, unsigned worker) {
    jobs[i].open(files, sources, options.piece_bytes);
    if (jobs[i].file != nullptr && jobs[i].pieces.empty()) jobs[i].read_whole(readers[worker]);
  });

  std::vector<std::pair<FileJob*, std::size_t>> pieces;
  for (FileJob& job : jobs) {
    for (std::size_t i = 0; i < job.pieces.size(); ++i) pieces.emplace_back(&job, i);
  }
  parallel_for(pieces.size(), options.jobs, [&](std::size_t i, unsigned worker) {
    const auto [job, piece] = pieces[i];
    job->parts[piece] = job->read(job->pieces[piece], readers[worker]);
  });

  std::vector<FileJob*> miscut;
  for (FileJob& job : jobs) {
    if (!job.pieces.empty() && job.has_failed()) miscut.push_back(&job);
  }
  parallel_for(miscut.size(), options.jobs,
               [&](std::size_t i, unsigned worker) { miscut[i]->read_whole(readers[worker]); });

  std::set<Position> headers;
  for (FileJob& job : jobs) job.hand_over(headers, findings);
  return headers;
}

}  // namespace tabard
