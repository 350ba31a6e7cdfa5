#include "load/hand_over.h"

#include <utility>

#include "base/parallel.h"
#include "load/merge.h"

namespace tabard {
namespace {

void add_reports(const ReadFile& file, std::span<Contribution* const> contributions, Headers& headers) {
  for (const Range header : file.headers) headers.emplace(header, header);
  contributions[0]->unselected = file.unselected;
  if (file.included) contributions[0]->included.assign(file.included->begin(), file.included->end());
  for (std::size_t i = 0; i < contributions.size(); ++i) {
    contributions[i]->is_incomplete = file.is_incomplete;
    contributions[i]->lost = file.lost;
    contributions[i]->file = file.source;
    contributions[i]->is_foreign = file.is_foreign;
    contributions[i]->has_records = !file.statements[i].empty();
  }
}

// Linking changes records in place, so these are the only ones there are.
void take_files(const FileOrders& wanted, const ReadContext& context, Headers& headers, Findings& findings) {
  std::vector<const FileOrder*> orders;
  orders.reserve(wanted.orders.size());
  for (const FileOrder& order : wanted.orders) orders.push_back(&order);
  std::vector<ReadFile> files = read_files(orders, context);
  for (std::size_t i = 0; i < files.size(); ++i) {
    add_reports(files[i], wanted.contributions[i], headers);
    append(findings, std::move(files[i].findings));
    for (std::size_t k = 0; k < files[i].statements.size(); ++k)
      wanted.contributions[i][k]->statements = std::move(files[i].statements[k]);
  }
}

// Leaves in `kept` just the files that are wanted.
void update_files(const FileOrders& wanted, const ReadContext& context, ReadFiles& kept) {
  ReadFiles unwanted = std::exchange(kept, {});
  std::vector<const FileOrder*> missing;
  for (const FileOrder& order : wanted.orders) {
    if (!kept.insert(unwanted.extract(order)).inserted) missing.push_back(&order);
  }
  for (const auto& [order, file] : unwanted) context.sources.remove(*file.source);
  std::vector<ReadFile> files = read_files(missing, context);
  for (std::size_t i = 0; i < files.size(); ++i) kept.emplace(*missing[i], std::move(files[i]));
}

void copy_files(const FileOrders& wanted, const ReadContext& context, const ReadFiles& kept, Headers& headers,
                Findings& findings) {
  std::vector<std::vector<Statement>*> pieces;
  for (std::size_t i = 0; i < wanted.orders.size(); ++i) {
    const ReadFile& file = kept.at(wanted.orders[i]);
    add_reports(file, wanted.contributions[i], headers);
    findings.insert(findings.end(), file.findings.begin(), file.findings.end());
    for (std::size_t k = 0; k < file.statements.size(); ++k) {
      for (std::vector<Statement>& piece : wanted.contributions[i][k]->statements = file.statements[k])
        pieces.push_back(&piece);
    }
  }
  parallel_for(pieces.size(), static_cast<unsigned>(context.readers.size()), [&](std::size_t i, unsigned worker) {
    for (Statement& statement : *pieces[i]) {
      if (statement.record != nullptr)
        statement.record = copy_record(*statement.record, context.readers[worker].arena());
    }
  });
}

}  // namespace

Headers read_contributions(std::vector<Contribution>& contributions, const ReadContext& context, ReadFiles* kept,
                           Findings& findings) {
  const FileOrders wanted = order_files(contributions);
  Headers headers;
  if (kept == nullptr) {
    take_files(wanted, context, headers, findings);
  } else {
    update_files(wanted, context, *kept);
    copy_files(wanted, context, *kept, headers, findings);
  }
  return headers;
}

}  // namespace tabard
