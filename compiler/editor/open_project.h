// A project that an editor has open: its workspace, and what the last check made of it.
#pragma once

#include <atomic>

#include "driver/workspace.h"
#include "editor/diagnostics.h"
#include "editor/vocabulary.h"

namespace tabard {

class OpenProject {
 public:
  // `file` is a project file or a pack's, of which only the schema is checked. `files` has the unsaved texts, and
  // `disk` does not. While `called_off` is set, nothing is evaluated.
  OpenProject(std::string file, FileSystem& files, FileSystem& disk, const std::atomic<bool>& called_off);

  const std::string& file() const { return file_; }
  // Whether the last check read it, as content or as a part of the schema.
  bool reads(const std::string& path) const;
  // The text at this path is another now.
  void touch(const std::string& path);
  // False if nothing that it rests on has changed.
  bool look_for_change();

  // Both do nothing where they are up to date. `load` stops short of the rules.
  void load();
  void check();
  bool is_stale() const { return stage_ == Stage::stale; }
  bool is_checked() const { return stage_ == Stage::checked; }
  // The rules took so long that a question should not wait for them.
  bool has_slow_rules() const { return has_slow_rules_; }
  bool is_called_off() const { return called_off_; }
  // Called whenever there is a new one, which is before anything is evaluated.
  std::function<void()> on_vocabulary;

  // Null while there has never been a schema.
  const std::shared_ptr<const Vocabulary>& vocabulary() const { return vocabulary_; }
  // Those of the last whole check.
  const Diagnostics& diagnostics() const { return diagnostics_; }
  // After `load`. Null if the schema is at fault.
  Compilation* compilation() { return has_content() ? &*compilation_ : nullptr; }
  // After `load`, whatever is at fault.
  Compilation* last_check() { return compilation_ ? &*compilation_ : nullptr; }
  const ReadFiles& read_files() const { return workspace_.read_files(); }
  // As that compilation read it; null if it did not.
  const SourceFile* source_of(const std::string& path);

  // Those that the edits are of, by path.
  std::map<std::string, std::string> texts_of(std::span<const TextEdit> edits);
  // Checks the project as it would be with the edits, and shows that to `judge`. False if it could not be done. The
  // compilation that the edits were made from ends here.
  bool try_edits(std::span<const TextEdit> edits, const std::map<std::string, std::string>& texts,
                 const std::function<bool(Compilation&)>& judge);

 private:
  // `cut_short` is loaded, but its evaluation was called off.
  enum class Stage : std::uint8_t { stale, cut_short, loaded, checked };

  bool has_content() const { return compilation_ && has_content_; }
  void start(const std::function<void()>& when_read);
  void take_schema();
  void set_vocabulary(std::shared_ptr<const Vocabulary> vocabulary);

  std::string file_;
  ProjectRequest request_;
  FileSystem& disk_;
  const std::atomic<bool>& called_off_;
  Workspace workspace_;
  std::optional<Compilation> compilation_;
  Stage stage_ = Stage::stale;
  bool has_content_ = false, has_slow_rules_ = false;
  std::shared_ptr<const Vocabulary> vocabulary_;
  Diagnostics diagnostics_;
};

// A question about a place in a file.
struct Question {
  OpenProject& project;
  std::string path;
  std::string_view text;
  // The same, unless it is about a stretch.
  std::size_t begin = 0, end = 0;
};

}  // namespace tabard
