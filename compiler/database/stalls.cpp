#include "database/stalls.h"

#include <fmt/format.h>

#include "base/text.h"
#include "database/cells.h"
#include "database/value_text.h"

namespace tabard {
namespace {

std::string name_of(const Stall& stall) {
  return stall.record != nullptr ? name_in_circle(*stall.record) : on_one_line(stall.shared->written);
}

Range place_of(const Stall& stall) { return stall.record != nullptr ? stall.record->position : stall.shared->range(); }

// With what tells it from one of the same name.
std::string label_of(const Stall& stall, const Stall& waiter) {
  const bool is_same_record = stall.record != nullptr && stall.record == waiter.record && stall.field != waiter.field;
  return is_same_record ? "its " + quote(stall.field->name) : quote(name_of(stall));
}

std::string waits_of(const Stall& stall) {
  std::vector<std::string> labels;
  labels.reserve(stall.waits.size() + 1);
  for (const Stall* wait : stall.waits) labels.push_back(label_of(*wait, stall));
  if (stall.wait_count > labels.size()) labels.push_back(fmt::format("{} more", stall.wait_count - labels.size()));
  const std::string last = labels.back();
  labels.pop_back();
  return "waits for " + (labels.empty() ? last : join(labels, ", ") + " and " + last);
}

std::string circle_from(const Stall& first) {
  std::vector<std::string> names{name_of(first)};
  for (const Stall* at = first.waits[0]; at != &first && names.size() <= most_in_circle; at = at->waits[0])
    names.push_back(name_of(*at));
  return circle_text(std::move(names));
}

std::string describe(const Stall& stall, const std::string& subject) {
  if (stall.waits.empty()) return "nothing gives " + subject;
  if (stall.end != &stall) return subject + " " + waits_of(stall);
  return fmt::format("{} {}, and so for itself: {}", subject, waits_of(stall), circle_from(stall));
}

}  // namespace

std::vector<Note> explain(const Stall& stall) {
  constexpr std::size_t most_steps = 6;
  const Value& start = (*stall.record)[stall.field->index];
  std::vector<Note> notes{
      {place_of(stall), fmt::format("{} of {} stayed {}: {}", quote(stall.field->name), quote(name_of(stall)),
                                    to_text(start, *stall.field->type), describe(stall, "it"))}};
  for (const Stall* at = &stall; at != stall.end;) {
    at = at->waits[0];
    if (notes.size() == most_steps && at->distance > 1) {
      notes.push_back({place_of(*at), fmt::format("{} waits, through {}, for {}", quote(name_of(*at)),
                                                  counted(at->distance - 1, "other"), quote(name_of(*stall.end)))});
      at = stall.end;
    }
    notes.push_back({place_of(*at), describe(*at, quote(name_of(*at)))});
  }
  return notes;
}

std::string name_in_circle(const Record& record) {
  const Record* root = root_of(record);
  if (root == nullptr) return record.shape->name;
  return key_text(*root).value_or(fmt::format("{} {}", root->shape->name, root->row));
}

std::string circle_text(std::vector<std::string> names) {
  if (names.size() > most_in_circle) {
    names.resize(most_in_circle);
    names.emplace_back("...");
  }
  return join(names, " → ") + " → " + names[0];
}

}  // namespace tabard
