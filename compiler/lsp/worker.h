// The thread that has the projects: it follows the texts and the disk, publishes findings, and answers queries.
#pragma once

#include "editor/projects.h"
#include "lsp/channel.h"
#include "lsp/mailbox.h"

namespace tabard {

class Worker {
 public:
  Worker(FileSystem& disk, Channel& channel, Mailbox& mailbox);

  // Until the mailbox is closed and empty.
  void run();

 private:
  using Clock = std::chrono::steady_clock;
  struct OpenText {
    std::string uri;
    std::int64_t version = 0;
    // Its findings have been published for this version.
    bool is_told = false;
  };

  void take(Event& event);
  void take(const Query& query);
  void take(const Abilities& abilities) { abilities_ = abilities; }
  void answer(const Query& query);
  void look_at_disk();
  void load();
  void check();
  void share_vocabularies(bool are_whole);
  void publish();
  void publish(const std::string& path, const std::vector<Diagnostic>& diagnostics);

  Channel& channel_;
  Mailbox& mailbox_;
  Projects projects_;
  UriOf uri_of_;
  Abilities abilities_;
  std::map<std::string, OpenText> open_;
  Diagnostics published_;
  // Something has happened since the findings were last published.
  bool has_news_ = false;
  Clock::time_point next_look_;
  Clock::duration last_look_took_{};
};

}  // namespace tabard
