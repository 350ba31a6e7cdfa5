#include "load/hand_over.h"

#include <utility>

#include "base/parallel.h"
#include "load/merge.h"

namespace tabard {
namespace {

void add_reports(const ReadFile& file, std::span<Contribution* const> contributions, Headers& headers) {
  for (const Range header : file.headers) headers.emplace(header, header);
  contributions[0]->unselected = file.unselected;
  contributions[0]->included.clear();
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

// Leaves in `kept` just the files that are wanted. Those that are new to it are not read yet.
void match_files(Inventory& inventory, const ReadContext& context, ReadFiles& kept) {
  ReadFiles unwanted = std::exchange(kept, {});
  inventory.kept.reserve(inventory.wanted.orders.size());
  for (const FileOrder& order : inventory.wanted.orders) {
    kept.insert(unwanted.extract(order));
    inventory.kept.push_back(&kept.try_emplace(order, ReadFile{.is_stale = true}).first->second);
  }
  for (const auto& [order, file] : unwanted) context.sources.remove(*file.source);
}

void read_stale_files(const Inventory& inventory, const ReadContext& context) {
  std::vector<const FileOrder*> orders;
  std::vector<ReadFile*> stale;
  std::vector<EarlierParts> earlier;
  for (std::size_t i = 0; i < inventory.kept.size(); ++i) {
    ReadFile& file = *inventory.kept[i];
    if (!file.is_stale) continue;
    orders.push_back(&inventory.wanted.orders[i]);
    stale.push_back(&file);
    earlier.emplace_back();
    if (file.source != nullptr) earlier.back() = {context.sources.remove(*file.source), std::move(file.parts)};
  }
  std::vector<ReadFile> files = read_files(orders, context, std::move(earlier));
  for (std::size_t i = 0; i < files.size(); ++i) *stale[i] = std::move(files[i]);
}

void copy_files(const Inventory& inventory, const ReadContext& context, Headers& headers, Findings& findings) {
  const FileOrders& wanted = inventory.wanted;
  std::vector<std::vector<Statement>*> pieces;
  for (std::size_t i = 0; i < wanted.orders.size(); ++i) {
    if (i + 8 < wanted.orders.size()) {
      prefetch(inventory.kept[i + 8]);
      prefetch(inventory.kept[i + 4]->statements.data());
      prefetch(wanted.contributions[i + 8][0]);
    }
    const ReadFile& file = *inventory.kept[i];
    add_reports(file, wanted.contributions[i], headers);
    findings.insert(findings.end(), file.findings.begin(), file.findings.end());
    for (std::size_t k = 0; k < file.statements.size(); ++k) {
      for (std::vector<Statement>& piece : wanted.contributions[i][k]->statements = file.statements[k])
        pieces.push_back(&piece);
    }
  }
  parallel_for(pieces.size(), static_cast<unsigned>(context.readers.size()), [&](std::size_t i, unsigned worker) {
    // They have left the cache since the last check, and the waits for them can overlap.
    for (const Statement& statement : *pieces[i]) {
      if (statement.record != nullptr) prefetch(statement.record);
    }
    for (Statement& statement : *pieces[i]) {
      if (statement.record != nullptr)
        statement.record = copy_record(*statement.record, context.readers[worker].arena());
    }
  });
}

}  // namespace

Headers read_contributions(Inventory& inventory, const ReadContext& context, ReadFiles* kept, Findings& findings) {
  Headers headers;
  if (kept == nullptr) {
    take_files(inventory.wanted, context, headers, findings);
  } else {
    if (inventory.kept.empty()) match_files(inventory, context, *kept);
    read_stale_files(inventory, context);
    copy_files(inventory, context, headers, findings);
  }
  return headers;
}

}  // namespace tabard
