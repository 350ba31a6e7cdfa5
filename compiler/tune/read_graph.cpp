#include "tune/read_graph.h"

#include <algorithm>

namespace tabard {

using Id = ReadGraph::Id;

ReadGraph::ReadGraph(const Database& database) : database_(database), fields_(database.schema.fields.size()) {}

Id ReadGraph::add(const Node& node) {
  nodes_.push_back(node);
  return static_cast<Id>(nodes_.size() - 1);
}

Id ReadGraph::cell(Record& record, const Field& field) {
  OfField& known = fields_[field.id];
  const Table* table = record.is_abstract ? nullptr : field.owner->table;
  if (table != nullptr && known.by_row.empty()) known.by_row.resize(database_[*table].records.size(), none);
  Id& id =
      table != nullptr ? known.by_row[record.row] : nested_cells_.try_emplace(&record[field.index], none).first->second;
  if (id != none) return id;
  id = add({.kind = field.is_computed() ? Kind::computed : Kind::stored, .record = &record, .field = &field});
  known.cells.push_back(id);
  return id;
}

Id ReadGraph::column(const Field& field) {
  Id& id = fields_[field.id].column;
  if (id == none) id = add({.kind = Kind::column, .field = &field});
  return id;
}

void ReadGraph::set_sources(Id reader, std::span<const Id> sources) {
  const std::span<const Id> old = sources_of(reader);
  if (std::ranges::equal(old, sources)) return;
  Node& node = nodes_[reader];
  for (const Id source : sources) {
    if (std::ranges::binary_search(old, source)) continue;
    std::uint32_t& first = node.kind == Kind::check ? nodes_[source].checks : nodes_[source].other_readers;
    links_.push_back({reader, first});
    first = static_cast<std::uint32_t>(links_.size() - 1);
  }
  node.first_source = static_cast<std::uint32_t>(sources_.size());
  node.source_count = static_cast<std::uint32_t>(sources.size());
  sources_.insert(sources_.end(), sources.begin(), sources.end());
}

}  // namespace tabard
