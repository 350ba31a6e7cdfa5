#include "edit/edit.h"

#include <algorithm>
#include <deque>

#include "base/file_finder.h"
#include "base/invariant.h"
#include "base/paths.h"
#include "edit/file_editor.h"
#include "load/contributions.h"

namespace tabard {
namespace {

using Status = EditOutcome::Status;

class Planner {
 public:
  Planner(const Database& database, const SourceSet& sources, const FileSystem& files,
          const std::map<std::string, std::string>& refusals)
      : database_(database), sources_(sources), files_(files), refusals_(refusals), checker_(database, sources) {
    FileFinder finder(files);
    std::vector<Contribution> contributions = find_content_files(database.schema, false, finder);
    for (FileOrder& order : order_files(contributions).orders) orders_.emplace(order.path, std::move(order));
    for (const Layer& layer : database.schema.layers) {
      if (!layer.is_pack_data) real_layers_.push_back(files.real_path(layer.folder));
    }
  }

  void add(const EditGroup& group) {
    const std::size_t number = plan_.outcomes.size();
    std::vector<std::pair<File*, const FileEditor::Prepared*>> parts;
    plan_.outcomes.push_back(prepare(group, parts));
    if (plan_.outcomes.back().status != Status::made) return;
    for (const auto& [file, prepared] : parts) {
      file->groups[number].push_back(prepared);
      claims_.insert(claim_of(*file, *prepared));
    }
  }

  EditPlan finish() {
    // A group that one file declines must leave the others too, so those are made again.
    for (bool is_settled = false; !is_settled;) {
      is_settled = true;
      for (auto& [source, file] : files_by_source_) {
        const auto is_declined = [&](const auto& group) {
          return plan_.outcomes[group.first].status == Status::declined;
        };
        if (!file.editor || (std::erase_if(file.groups, is_declined) == 0 && file.made)) continue;
        file.made = (*file.editor)->make(file.groups);
        for (const auto& [number, reason] : file.made->declined) {
          plan_.outcomes[number] = {Status::declined, reason};
          file.groups.erase(number);
          is_settled = false;
        }
      }
    }
    for (auto& [place, file] : files_by_source_) {
      if (!file.made || !file.made->bytes) continue;
      const SourceFile& source = *file.source;
      plan_.files[source.path] = {source.format, source.named_encoding, (*file.editor)->bytes(),
                                  std::move(*file.made->bytes)};
    }
    return std::move(plan_);
  }

 private:
  struct File {
    const SourceFile* source;
    Result<std::unique_ptr<FileEditor>> editor;
    std::map<std::size_t, FileEditor::Batch> groups;
    std::optional<FileEditor::Made> made;
  };
  // A node by its place, which its twins share, and the names that are added under it.
  using Claim = std::tuple<const SourceFile*, Position, std::uint16_t, std::vector<std::string>>;

  static Claim claim_of(const File& file, const FileEditor::Prepared& prepared) {
    const Spot& spot = prepared.target.spot;
    return {file.source, spot.node->column != 0 ? spot.parent->position : spot.node->position, spot.node->column,
            prepared.target.names};
  }

  EditOutcome prepare(const EditGroup& group, std::vector<std::pair<File*, const FileEditor::Prepared*>>& parts) {
    for (const Edit& edit : group) {
      Result<Change> change = checker_.check(edit);
      if (!change) return {Status::declined, change.failure().message};
      if (change->is_needless) continue;
      File& file = file_at(change->anchor);
      if (!file.editor) return {Status::declined, file.editor.failure().message};
      const Result<const FileEditor::Prepared*> prepared =
          (*file.editor)->prepare(changes_.emplace_back(std::move(*change)));
      if (!prepared) return {Status::declined, prepared.failure().message};

      const Claim claim = claim_of(file, **prepared);
      if (std::ranges::any_of(parts, [&](const auto& part) { return claim_of(*part.first, *part.second) == claim; }))
        return {Status::declined, "two of its edits are of one value"};
      // A file that is read in two ways is edited in one of them at a time.
      if (claims_.contains(claim) || edited_as_.emplace(file.source->path, file.source).first->second != file.source)
        return {Status::postponed};
      parts.emplace_back(&file, *prepared);
    }
    if (parts.empty()) return {Status::needless};
    EditOutcome outcome;
    for (const auto& [file, prepared] : parts) outcome.paths.push_back(file->source->path);
    return outcome;
  }

  File& file_at(Position position) {
    const SourceFile* source = sources_.file_at(position);
    ensure(source != nullptr, "a record that is edited was read from a file");
    const std::pair<std::string, Position> place(source->path, source->start);
    const auto found = files_by_source_.find(place);
    return found != files_by_source_.end() ? found->second
                                           : files_by_source_.emplace(place, File{source, open(*source)}).first->second;
  }

  Result<std::unique_ptr<FileEditor>> open(const SourceFile& file) const {
    if (const auto refusal = refusals_.find(file.path); refusal != refusals_.end()) return Failure{refusal->second};
    const auto layer = database_.files.find(file.path);
    if (layer == database_.files.end() || database_.schema.layers[layer->second].is_pack_data)
      return Failure{"the value belongs to a pack or a project file"};
    const std::string real = files_.real_path(file.path);
    if (std::ranges::none_of(real_layers_, [&](const std::string& folder) { return is_inside(folder, real); }))
      return Failure{"the file lies outside the layers"};
    if (files_.status(file.path).is_read_only) return Failure{reason_for(Replacement::file_is_read_only)};

    Result<std::string> bytes = files_.read(file.path);
    for (auto [order, end] = orders_.equal_range(file.path); order != end && bytes; ++order) {
      if (order->second.format == file.format && order->second.encoding() == file.named_encoding)
        return FileEditor::open(file, order->second, database_.schema, std::move(*bytes));
    }
    return Failure{reason_for(Replacement::file_changed)};
  }

  const Database& database_;
  const SourceSet& sources_;
  const FileSystem& files_;
  const std::map<std::string, std::string>& refusals_;
  ChangeChecker checker_;
  std::multimap<std::string, FileOrder> orders_;
  std::vector<std::string> real_layers_;
  std::deque<Change> changes_;
  std::map<std::pair<std::string, Position>, File> files_by_source_;
  std::map<std::string, const SourceFile*> edited_as_;
  std::set<Claim> claims_;
  EditPlan plan_;
};

}  // namespace

EditPlan plan_edits(std::span<const EditGroup> groups, const Database& database, const SourceSet& sources,
                    const FileSystem& files, const std::map<std::string, std::string>& refusals) {
  if (groups.empty()) return {};
  Planner planner(database, sources, files, refusals);
  for (const EditGroup& group : groups) planner.add(group);
  return planner.finish();
}

std::string reason_for(Replacement replacement) {
  ensure(replacement != Replacement::done, "only a file that was left alone has a reason");
  return replacement == Replacement::file_changed ? "the file changed while it was being checked"
                                                  : "the file is read-only";
}

}  // namespace tabard
