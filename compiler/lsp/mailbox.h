// All that the server's two threads share. One reads the editor's messages, and answers completion at once; the other
// checks, and answers the rest in their order.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <variant>

#include "editor/vocabulary.h"
#include "lsp/protocol.h"

namespace tabard {

struct Method;

struct Event {
  enum class Kind : std::uint8_t { open, edit, save, close, add_folder, remove_folder, disk_changed };

  Kind kind = Kind::disk_changed;
  std::string path;
  // As the editor spells it.
  std::string uri;
  std::int64_t version = 0;
  // In order. Of a text that is opened, one that is all of it.
  std::vector<Splice> splices;
};

struct Query {
  Datum id;
  const Method* method = nullptr;
  Datum params;
};

using Letter = std::variant<Abilities, Event, Query>;

class Mailbox {
 public:
  // By the path of each open text; null where no project has it.
  using Vocabularies = std::map<std::string, std::shared_ptr<const Vocabulary>>;

  // For the thread that reads.
  void post(Letter letter);
  // False if it is not waiting.
  bool withdraw(const Datum& id);
  // Returns once the other thread has ended. What it has not done within `patience` is called off, and the queries that
  // it has not taken come back.
  std::vector<Query> close(std::chrono::seconds patience);
  // It waits a moment for the latest text to be read, and longer for a text's first.
  std::shared_ptr<const Vocabulary> vocabulary_for(const std::string& path);

  // For the thread that checks. Nothing if none comes in time.
  std::optional<Letter> take(std::chrono::milliseconds patience);
  bool is_closed();
  bool is_empty();
  void note_end();
  // Set while a newer text waits, so that work on the older is in vain.
  const std::atomic<bool>& called_off() const { return called_off_; }
  // Clears that, unless what waits is an edit; a text that is only opened changes nothing. False if it stays set.
  bool carry_on();
  // Unless they are `whole`, they are of some projects only, and others may follow.
  void share(Vocabularies vocabularies, bool are_whole);

 private:
  bool has_edit() const;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Letter> letters_;
  bool is_closed_ = false, is_dropped_ = false, has_ended_ = false;
  std::atomic<bool> called_off_ = false;
  Vocabularies vocabularies_;
  // Counts of events.
  std::uint64_t posted_ = 0, taken_ = 0, shared_ = 0;
};

}  // namespace tabard
