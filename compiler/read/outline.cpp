#include "read/outline.h"

#include <algorithm>

namespace tabard {

Outline::Outline(const SourceFile& file, Requests requests) : file_(file), requests_(requests.begin(), requests.end()) {
  static const Path whole{"."};
  if (!file.format->is_sheet()) requests_ = {Request{.records = &whole}};
  for (Request& request : requests_) request.purpose = Purpose::outline;

  views_.resize(requests_.size());
  const auto take = [&](std::size_t view, const Node& root) { views_[view].push_back(copy_tree(root, arena_)); };
  report_ = read_records(file, requests_, {take, [&] { views_.assign(requests_.size(), {}); }});
}

void Outline::index(const Node& node, const Entry* parent, std::size_t view) const {
  const Entry& entry = entries_.emplace_back(Entry{&node, parent, view});
  const bool is_cell = file_.format->is_sheet() && parent != nullptr;
  const bool is_left_out = node.kind == NodeKind::null && node.text.empty() &&
                           (is_cell ? node.position.length == 0 : node.name_position == Position::none);
  if (!is_left_out) places_.emplace_back(node.position, &entry);
  if (!is_cell && node.name_position != Position::none && node.name_position != node.position.begin)
    places_.emplace_back(node.name_position, &entry);
  for (const Node& child : node) index(child, &entry, view);
}

std::vector<const Outline::Entry*> Outline::at(Position position) const {
  const auto position_of = [](const auto& place) { return place.first; };
  if (entries_.empty()) {
    for (std::size_t view = 0; view < views_.size(); ++view) {
      for (const Node* root : views_[view]) index(*root, nullptr, view);
    }
    std::ranges::stable_sort(places_, {}, position_of);
  }
  std::vector<const Entry*> found;
  for (const auto& place : std::ranges::equal_range(places_, position, {}, position_of)) found.push_back(place.second);
  return found;
}

}  // namespace tabard
