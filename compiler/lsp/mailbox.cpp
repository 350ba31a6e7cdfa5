#include "lsp/mailbox.h"

#include <algorithm>

namespace tabard {
namespace {

constexpr std::chrono::milliseconds wait_for_latest{40};
constexpr std::chrono::seconds wait_for_first{10};

bool is_event(const Letter& letter, Event::Kind kind) {
  const Event* event = std::get_if<Event>(&letter);
  return event != nullptr && event->kind == kind;
}

}  // namespace

bool Mailbox::has_edit() const {
  return is_dropped_ ||
         std::ranges::any_of(letters_, [&](const Letter& letter) { return is_event(letter, Event::Kind::edit); });
}

void Mailbox::post(Letter letter) {
  const std::lock_guard lock(mutex_);
  if (std::holds_alternative<Event>(letter)) ++posted_;
  if (is_event(letter, Event::Kind::edit) || is_event(letter, Event::Kind::open)) called_off_ = true;
  letters_.push_back(std::move(letter));
  changed_.notify_all();
}

bool Mailbox::withdraw(const Datum& id) {
  const std::lock_guard lock(mutex_);
  return std::erase_if(letters_, [&](const Letter& letter) {
           const Query* query = std::get_if<Query>(&letter);
           return query != nullptr && query->id.identity() == id.identity();
         }) > 0;
}

std::vector<Query> Mailbox::close(std::chrono::seconds patience) {
  std::unique_lock lock(mutex_);
  is_closed_ = true;
  changed_.notify_all();
  changed_.wait_for(lock, patience, [&] { return has_ended_; });
  std::vector<Query> untaken;
  for (Letter& letter : letters_) {
    if (Query* query = std::get_if<Query>(&letter)) untaken.push_back(std::move(*query));
  }
  letters_.clear();
  called_off_ = is_dropped_ = true;
  changed_.wait(lock, [&] { return has_ended_; });
  return untaken;
}

void Mailbox::note_end() {
  const std::lock_guard lock(mutex_);
  has_ended_ = true;
  changed_.notify_all();
}

std::shared_ptr<const Vocabulary> Mailbox::vocabulary_for(const std::string& path) {
  std::unique_lock lock(mutex_);
  const auto is_latest = [&] { return shared_ == posted_; };
  if (vocabularies_.contains(path)) {
    changed_.wait_for(lock, wait_for_latest, is_latest);
  } else {
    changed_.wait_for(lock, wait_for_first, [&] { return is_latest() || vocabularies_.contains(path); });
  }
  const auto found = vocabularies_.find(path);
  return found != vocabularies_.end() ? found->second : nullptr;
}

std::optional<Letter> Mailbox::take(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, patience, [&] { return !letters_.empty() || is_closed_; });
  if (letters_.empty()) return std::nullopt;
  Letter letter = std::move(letters_.front());
  letters_.pop_front();
  if (std::holds_alternative<Event>(letter)) ++taken_;
  called_off_ = has_edit();
  return letter;
}

bool Mailbox::is_closed() {
  const std::lock_guard lock(mutex_);
  return is_closed_;
}

bool Mailbox::is_empty() {
  const std::lock_guard lock(mutex_);
  return letters_.empty();
}

bool Mailbox::carry_on() {
  const std::lock_guard lock(mutex_);
  called_off_ = has_edit();
  return !called_off_;
}

void Mailbox::share(Vocabularies vocabularies, bool are_whole) {
  const std::lock_guard lock(mutex_);
  if (!are_whole) std::erase_if(vocabularies, [](const auto& entry) { return entry.second == nullptr; });
  vocabularies_.swap(vocabularies);
  if (are_whole) shared_ = taken_;
  changed_.notify_all();
}

}  // namespace tabard
