// Makes the changes to one file, and proves them by reading the result.
#pragma once

#include <memory>
#include <set>

#include "edit/locator.h"
#include "edit/proof.h"
#include "source/encoding.h"

namespace tabard {

class FileEditor {
 public:
  // A change that has its place and its words.
  struct Prepared {
    const Change* change = nullptr;
    EditTarget target;
    Plain value;
  };
  using Batch = std::vector<const Prepared*>;

  struct Made {
    // Empty if no change is left.
    std::optional<std::string> bytes;
    // Why, by the number of the group.
    std::map<std::size_t, std::string> declined;
  };

  // `bytes` are the file's. Fails where no edit of it could be proved.
  static Result<std::unique_ptr<FileEditor>> open(const SourceFile& file, const FileOrder& order, const Schema& schema,
                                                  std::string bytes);

  const std::string& bytes() const { return bytes_; }
  // It lives as long as this.
  Result<const Prepared*> prepare(const Change& change);
  // Makes each group that can be proved, whole. No two changes may have one target.
  Made make(const std::map<std::size_t, Batch>& groups) const;

 private:
  // The file as some bytes have it, apart from the project.
  struct Version {
    Version(const FileOrder& order, const Schema& schema, std::string_view bytes);

    SourceSet sources;
    ReadFile statements;
    // Empty if the bytes are no file of the format.
    std::optional<Outline> outline;
  };
  struct Attempt {
    std::optional<std::string> bytes;
    // Otherwise why not, and the changes that are known to be at fault, each with its own reason.
    std::string failure;
    std::map<const Prepared*, std::string> culprits;
  };
  // By the container that gains them.
  using Insertions = std::map<const Node*, std::vector<NewEntry>>;

  FileEditor(const SourceFile& file, const FileOrder& order, const Schema& schema, std::string bytes);

  std::unique_ptr<Speller> make_speller() const;
  Result<std::string> write(const Batch& batch, const Insertions& insertions) const;
  Attempt attempt(const Batch& batch) const;
  void check_values(const Batch& batch, const Counterparts& counterparts, const Version& after, Attempt& attempt) const;

  const SourceFile& file_;
  const FileOrder& order_;
  const Schema& schema_;
  std::string bytes_;
  // With the lone carriage returns that a source file's text has lost.
  DecodedText decoded_;
  Version before_;
  std::optional<Locator> locator_;
  // Only asked whether a change can be spelt.
  std::unique_ptr<Speller> probe_;
  std::deque<Prepared> prepared_;
};

}  // namespace tabard
