// What lasts from one check of a project to the next, for `--watch`, `--fix` and an editor: the files as they were
// read, the folders' listings, and the last good schema. Reading is most of a check, so only that is kept, and the rest
// is done again. A check on a workspace gives what a cold one would.
#pragma once

#include <memory>

#include "base/file_journal.h"
#include "load/inventory.h"
#include "project/project_files.h"

namespace tabard {

class Workspace {
 public:
  // When it looks at all the files that it rests on, which for thousands takes as long as the rest of a check.
  enum class Looks : std::uint8_t { before_each_check, when_asked };

  explicit Workspace(FileSystem& files, Looks looks = Looks::before_each_check)
      : unsaved_(&files), journal_(unsaved_), looks_(looks) {}

  // From the next check on, the file holds these bytes, whatever is saved.
  void set_unsaved(const std::string& path, std::string_view bytes);
  void drop_unsaved(const std::string& path);

  // Whether something that a check looked at has changed since this was last asked, or the check began.
  bool look_for_change();
  // The same, of one file and the folders above it.
  bool look_for_change(const std::string& path);
  // Returns once something that a check looked at has changed, and has then stayed as it is for a moment.
  void wait_for_change();

  // Null until one has been read. It stays while the project file is broken.
  std::shared_ptr<const Schema> last_good_schema() const { return schema_; }
  // As the last load left them: each record as its own file states it.
  const ReadFiles& read_files() const { return kept_.files; }

 private:
  // One at a time works on a workspace, since the next gives the positions of changed files away.
  friend class Compilation;

  bool note(const FileQuestions& changes);
  void begin_check();
  void end_check() { is_in_use_ = false; }
  // Null if it must be read again; `keep_schema` then takes it, if that goes well.
  std::shared_ptr<Schema> recall_schema(const ProjectRequest& request, Findings& findings);
  void keep_schema(const ProjectRequest& request, std::shared_ptr<Schema> schema, const Findings& findings);
  std::vector<const SourceFile*> kept_sources() const;

  MemoryFileSystem unsaved_;
  FileJournal journal_;
  Looks looks_;
  // Seen, but not yet acted on.
  FileQuestions changes_;
  SourceSet sources_;
  bool is_in_use_ = false;

  std::shared_ptr<Schema> schema_;
  // Empty if the schema is out of date.
  std::optional<ProjectRequest> schema_request_;
  FileQuestions schema_questions_;
  Findings schema_findings_;
  std::set<const SourceFile*> schema_sources_;
  // They point into the schema.
  KeptFiles kept_;
};

}  // namespace tabard
