#include "evaluate/shared_work.h"

#include <algorithm>

#include "base/limits.h"
#include "database/compare.h"

namespace tabard {

void ItemIndex::add(std::uint32_t item, std::optional<std::uint64_t> hash) {
  if (!hash) return unhashed_.push_back(item);
  const auto link = static_cast<std::uint32_t>(links_.size());
  links_.push_back({item, HashIndex::none});
  const auto fresh = static_cast<std::uint32_t>(buckets_.size());
  const std::uint32_t found =
      index_.find_or_add(*hash, fresh, [&](std::uint32_t i) { return buckets_[i].hash == *hash; });
  if (found == fresh) return buckets_.push_back({*hash, link, link, 1});
  Bucket& bucket = buckets_[found];
  if (links_[bucket.last].item == item) return links_.pop_back();
  bucket.last = links_[bucket.last].next = link;
  ++bucket.count;
}

std::uint32_t ItemIndex::bucket_of(std::uint64_t hash) const {
  return index_.find(hash, [&](std::uint32_t i) { return buckets_[i].hash == hash; });
}

std::size_t ItemIndex::count(std::uint64_t hash) const {
  const std::uint32_t bucket = bucket_of(hash);
  return unhashed_.size() + (bucket == HashIndex::none ? 0 : buckets_[bucket].count);
}

void ItemIndex::add_measures(std::size_t width, std::vector<double> measures) {
  tree_ = BoundsTree(width, std::move(measures));
  std::vector<std::uint32_t> items;
  for (Bucket& bucket : buckets_) {
    items.clear();
    for (std::uint32_t link = bucket.first; link != HashIndex::none; link = links_[link].next)
      items.push_back(links_[link].item);
    bucket.root = tree_.plant(items);
  }
}

void ItemIndex::for_candidates_within(std::uint64_t hash, std::span<const double> bounds,
                                      const std::function<bool(std::uint32_t)>& visit) const {
  const std::uint32_t bucket = bucket_of(hash);
  BoundsTree::Search search(tree_, bucket == HashIndex::none ? BoundsTree::none : buckets_[bucket].root, bounds);
  for (auto unhashed = unhashed_.begin();;) {
    const std::uint32_t item = search.next();
    while (unhashed != unhashed_.end() && *unhashed < item) {
      if (!visit(*unhashed++)) return;
    }
    if (item == BoundsTree::none || !visit(item)) return;
  }
}

SharedWork::SharedWork(const Database& database, Sharing sharing)
    : database_(database),
      sharing_(sharing),
      budget_(limits::work_steps +
              limits::work_steps_per_record * static_cast<std::int64_t>(database.count_records() / 100'000 * 100'000)),
      slots_(database.schema.shared_results + 1) {}

const SharedWork::Answer& SharedWork::store(const Answer& answer) {
  return answers_.emplace_back(Answer{store_.keep(answer.value), answer.failure, answer.assumed, answer.steps});
}

const SharedWork::Answer& SharedWork::keep_answer(std::uint32_t number, const Answer& answer) {
  const std::lock_guard lock(mutex_);
  if (this->answer(number) == nullptr) slots_[number].answer.store(&store(answer), std::memory_order_release);
  return *this->answer(number);
}

const ItemIndex& SharedWork::keep_index(std::uint32_t number, ItemIndex index) {
  const std::lock_guard lock(mutex_);
  if (this->index(number) == nullptr)
    slots_[number].index.store(&indexes_.emplace_back(std::move(index)), std::memory_order_release);
  return *this->index(number);
}

const ItemIndex& SharedWork::map_index(const Value& map) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = map_indexes_.try_emplace(map.list);
  for (std::uint32_t i = 0; is_new && i < map.list->size; i += 2)
    entry->second.add(i, hash_value(map.items()[i], true));
  return entry->second;
}

const SharedWork::Answer* SharedWork::group_answer(std::uint32_t number, const Value& probes) {
  const std::lock_guard lock(mutex_);
  const Slot& slot = slots_[number];
  const std::uint32_t found = slot.group_index.find(hash_value(probes, false).value_or(0), [&](std::uint32_t i) {
    return are_equal(slot.groups[i].first, probes) == true;
  });
  return found == HashIndex::none ? nullptr : slot.groups[found].second;
}

const SharedWork::Answer& SharedWork::keep_group_answer(std::uint32_t number, const Value& probes,
                                                        const Answer& answer) {
  const std::lock_guard lock(mutex_);
  Slot& slot = slots_[number];
  const auto fresh = static_cast<std::uint32_t>(slot.groups.size());
  const std::uint32_t found =
      slot.group_index.find_or_add(hash_value(probes, false).value_or(0), fresh,
                                   [&](std::uint32_t i) { return are_equal(slot.groups[i].first, probes) == true; });
  if (found == fresh) slot.groups.emplace_back(store_.keep(probes), &store(answer));
  return *slot.groups[found].second;
}

}  // namespace tabard
