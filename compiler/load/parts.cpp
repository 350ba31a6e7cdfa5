#include "load/parts.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace tabard {
namespace {

// Moves every position in what it is given. No two statements share a list, a record or a node, so none moves twice.
class Shift {
 public:
  Shift(Position from, Position to) : distance_(static_cast<std::uint32_t>(to) - static_cast<std::uint32_t>(from)) {}

  void operator()(Part& part) const {
    if (distance_ == 0) return;
    for (const std::vector<Statement>& statements : part.statements) {
      for (const Statement& statement : statements) {
        if (statement.record != nullptr) move(*statement.record);
        if (statement.directives != nullptr) move(const_cast<Directives&>(*statement.directives));
      }
    }
    move(part.report);
  }

 private:
  void move(Position& position) const {
    if (position != Position::none) position = Position(static_cast<std::uint32_t>(position) + distance_);
  }

  void move(Record& record) const {
    move(record.position.begin);
    const std::size_t cells = record.shape->fields.size() + (record.shape->by != nullptr ? 1 : 0);
    for (std::size_t i = 0; i < cells; ++i) move(record[i]);
  }

  void move(Value& value) const {
    move(value.position);
    if (value.is(ValueKind::record)) {
      move(*value.record);
    } else if (value.is(ValueKind::pending)) {
      move_nodes(value.unsettled->nodes);
    } else if (value.is_collection()) {
      for (Value& item : value.items()) move(item);
    }
  }

  void move_nodes(const Node* first) const {
    for (auto* node = const_cast<Node*>(first); node != nullptr; node = node->next) {
      move(node->position.begin);
      move(node->name_position.begin);
      move(node->end_position);
      move_nodes(node->tag);
      move_nodes(node->first_child);
    }
  }

  void move(Directives& directives) const {
    for (Value* value : {&directives.merge_if, &directives.deletes, &directives.span_first, &directives.span_last,
                         &directives.parents, &directives.name})
      move(*value);
    move(directives.unread.begin);
  }

  void move(ReadReport& report) const {
    for (Finding& finding : report.findings) {
      move(finding.position.begin);
      move(finding.record);
      for (Note& note : finding.notes) move(note.position.begin);
    }
    for (Range& range : report.lost) move(range.begin);
    for (Range& range : report.headers) move(range.begin);
    for (auto& [name, occurrences] : report.unselected) move(occurrences.first.begin);
    for (ReadReport::TopName& name : report.top_names) move(name.position.begin);
  }

  // It wraps around, for a move backward.
  std::uint32_t distance_;
};

}  // namespace

EarlierParts::EarlierParts(SourceFile file, std::vector<Part> parts) : start_(file.start) {
  for (Part& part : parts) {
    if (part.piece) entries_.push_back({*part.piece, std::move(part)});
  }
  std::ranges::sort(entries_, {}, [](const Entry& entry) { return entry.piece.begin; });
  if (!entries_.empty()) text_ = std::move(file.text);
}

void EarlierParts::follow_edit(const SourceFile& file) {
  const std::string old_text = std::exchange(text_, {});
  const auto lies_at = [&](const Piece& piece, std::size_t begin) {
    const std::size_t size = piece.end - piece.begin;
    // The first and last pieces were read as the start and the end of a document.
    if ((piece.begin == 0) != (begin == 0) || (piece.end == old_text.size()) != (begin + size == file.text.size()))
      return false;
    return begin <= file.text.size() && file.text.compare(begin, size, old_text, piece.begin, size) == 0;
  };
  std::vector<Entry> kept;
  for (Entry& entry : entries_) {
    Piece& piece = entry.piece;
    const std::size_t earliest = kept.empty() ? 0 : kept.back().piece.end;
    const std::size_t moved = piece.begin + file.text.size() - old_text.size();
    const std::size_t begin = lies_at(piece, piece.begin) ? piece.begin : moved;
    if (begin < earliest || (begin == moved && !lies_at(piece, moved))) continue;
    piece.end += begin - piece.begin;
    piece.begin = begin;
    kept.push_back(std::move(entry));
  }
  entries_ = std::move(kept);
}

std::size_t EarlierParts::next_cut(std::size_t begin, std::size_t piece_bytes) const {
  const auto next = std::ranges::lower_bound(entries_, begin, {}, [](const Entry& entry) { return entry.piece.begin; });
  if (next == entries_.end() || next->piece.begin > begin + piece_bytes * 2) return begin + piece_bytes;
  return next->piece.begin == begin ? next->piece.end : next->piece.begin;
}

const Piece* EarlierParts::last_of_opening() const {
  const Piece* last = nullptr;
  for (const Entry& entry : entries_) {
    if (entry.piece.begin != (last != nullptr ? last->end : 0)) break;
    last = &entry.piece;
  }
  return last;
}

std::optional<Part> EarlierParts::take(const Piece& piece, const SourceFile& file) {
  const auto entry =
      std::ranges::lower_bound(entries_, piece.begin, {}, [](const Entry& one) { return one.piece.begin; });
  if (entry == entries_.end() || entry->piece != piece) return std::nullopt;
  std::optional<Part> part = std::exchange(entry->part, std::nullopt);
  if (!part || !part->piece) return std::nullopt;
  Shift(advance(start_, part->piece->begin), file.at(piece.begin))(*part);
  part->piece = piece;
  return part;
}

void EarlierParts::give_rest(const SourceFile& file, std::vector<Part>& parts) {
  for (const Entry& entry : entries_) {
    const auto overlaps = [&](const Part& part) {
      return part.piece && !part.report.failed && part.piece->begin < entry.piece.end &&
             entry.piece.begin < part.piece->end;
    };
    if (std::ranges::any_of(parts, overlaps)) continue;
    if (std::optional<Part> part = take(entry.piece, file)) parts.push_back(std::move(*part));
  }
}

}  // namespace tabard
