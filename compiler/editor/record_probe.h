// Reads the record that holds the caret, and notes what the reader made of the name or value there.
#pragma once

#include <set>

#include "editor/caret.h"

namespace tabard {

class RecordProbe final : public ReadingWatcher {
 public:
  RecordProbe(const Schema& schema, const SourceFile& file, std::size_t caret, Caret use)
      : file_(file), caret_(file.at(caret)), use_(use), reader_(schema, this) {}

  // With `has_further_rows`, in those that follow it too.
  bool holds_caret(const Node& record, bool has_further_rows = false) const;
  void read(const Node& record, const Origin& origin);
  std::optional<std::string> key_of(const Node& record, const Origin& origin);
  // For markup, where a record has a name too: the elements that `records` leads through.
  void see_elements(const Node& parent, Requests requests, std::size_t depth = 0);

  // For what is no record yet, since it lacks the `type: entity` that `records` chooses by.
  void see_choice(const Node& node, std::span<const Selector> selectors, NameMatch match);

  std::vector<Sighting> take_sightings() { return std::move(sightings_); }

  void see_names(const Node& node, const PlanNode& plan, NameMatch match) override;
  void see_value(const Node& node, const Type& type, const Field& field) override;

 private:
  bool covers(Range range) const {
    return range.begin != Position::none && range.begin <= caret_ && caret_ < range.end();
  }
  // The child whose name the caret is in, if any.
  const Node* named_at_caret(const Node& node) const;
  Node* find_valueless(Node& node) const;
  void read_once(const Node& record, const Origin& origin);
  void read_unsettled(const Value& value);
  void see_selectors(const Node& item, std::string_view name, const PlanNode& plan, NameMatch match);
  Sighting& add(Sighting::Kind kind, Range range);
  Sighting& add_name(const Node& named);

  const SourceFile& file_;
  Position caret_;
  Caret use_;
  RecordReader reader_;
  const Table* table_ = nullptr;
  std::vector<Sighting> sightings_;
  // Every row of a sheet has the same header.
  std::set<const PlanNode*> seen_;
  std::set<const Table*> has_seen_header_;
};

}  // namespace tabard
