#include "infer/globs.h"

#include <algorithm>

#include "base/glob.h"
#include "base/paths.h"
#include "base/text.h"
#include "infer/grouping.h"
#include "infer/words.h"
#include "read/record_finder.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

using Globs = std::vector<std::string>;
using State = SurveyedFile::State;

std::string folder_of(std::string_view path) { return std::string(path.substr(0, path.rfind('/') + 1)); }

bool holds_nothing(const SurveyedFile& file) {
  const auto is_empty_list = [](const Node* root) {
    return root->kind == NodeKind::list && root->first_child == nullptr;
  };
  return file.state == State::malformed || (!file.roots.empty() && std::ranges::all_of(file.roots, is_empty_list));
}

class GlobChooser {
 public:
  GlobChooser(const std::vector<const SurveyedFile*>& files, const Place& place, const Survey& survey)
      : files_(files), own_(files.begin(), files.end()), place_(place), survey_(survey) {
    files_.erase(std::unique(files_.begin(), files_.end()), files_.end());
    std::set<std::string> extensions;
    for (const SurveyedFile* file : files_) {
      paths_.emplace_back(file->path);
      extensions.insert(file->path.substr(file->path.rfind('.') + 1));
    }
    const std::string all = join({extensions.begin(), extensions.end()}, ",");
    ending_ = extensions.size() > 1 ? "*.{" + all + "}" : "*." + all;
    is_selecting_ = !place.records.empty() && place.records != "." && place.records != "*";
    find_others();
  }

  // With what they must exclude.
  std::pair<Globs, Globs> choose() const {
    const std::vector<Globs> candidates = find_candidates();
    for (const std::size_t most : {std::size_t{0}, std::min<std::size_t>(files_.size() / 3, 10)}) {
      for (const Globs& globs : candidates) {
        Globs excluded = matched(globs, others_);
        if (excluded.size() > most) continue;
        for (std::string& path : matched(globs, binaries_)) excluded.push_back(std::move(path));
        for (std::string& path : caches_under(globs[0], survey_)) excluded.push_back(std::move(path));
        return {globs, excluded};
      }
    }
    return {{paths_.begin(), paths_.end()}, {}};
  }

 private:
  bool gives_records(const SurveyedFile& file, const Path& records) const {
    bool gives = false;
    const Request request{.records = &records};
    const RecordSink sink{[&](std::size_t /*request*/, const Node& /*record*/) { gives = true; }, [] {}};
    ReadReport report;
    RecordFinder finder({&request, 1}, place_.format->layout == Format::Layout::markup, sink, report);
    for (const Node* root : file.roots) finder.search(*root);
    return gives;
  }

  // The files that a glob must not match. One among the table's own may be empty, or malformed, which is its to report.
  void find_others() {
    const Result<Path> records = Path::parse(place_.records, Path::Use::records);
    std::set<std::string> folders;
    for (const std::string_view path : paths_) folders.insert(folder_of(path));
    std::set<std::string_view> surveyed;
    for (const SurveyedFile& file : survey_.files) {
      surveyed.insert(file.path);
      if (file.format != place_.format || own_.contains(&file)) continue;
      const bool is_harmless = is_selecting_ ? !records || !gives_records(file, *records)
                                             : holds_nothing(file) && folders.contains(folder_of(file.path));
      if (file.state == State::binary) {
        binaries_.push_back(file.path);
      } else if (!is_harmless) {
        others_.push_back(file.path);
      }
    }
    for (const std::string& path : survey_.paths) {
      if (!is_selecting_ && !surveyed.contains(path) && format_of_file(path) == place_.format) others_.push_back(path);
    }
  }

  static Globs matched(const Globs& globs, const std::vector<std::string_view>& paths) {
    Globs found;
    for (const std::string_view path : paths) {
      if (std::ranges::any_of(globs, [&](const std::string& glob) { return matches_path(glob, path); }))
        found.emplace_back(path);
    }
    return found;
  }

  // Where all files lie that have the same root element, or else the same format.
  std::string family_folder() const {
    const auto root_of = [](const SurveyedFile& file) { return file.roots.empty() ? "" : file.roots[0]->name; };
    std::vector<std::string_view> family;
    for (const SurveyedFile& file : survey_.files) {
      const bool is_alike = !file.roots.empty() && file.roots[0]->kind == files_[0]->roots[0]->kind;
      if (file.format == place_.format && is_alike && root_of(file) == root_of(*files_[0])) family.push_back(file.path);
    }
    family.insert(family.end(), paths_.begin(), paths_.end());
    const std::string folder = common_folder(family);
    // An engine finds its resources anywhere in the project.
    if (place_.format->name == "godot" && folder.starts_with(survey_.resource_root)) return survey_.resource_root;
    const std::size_t assets = ("/" + folder).find("/Assets/");
    return place_.format->name == "unity" && assets != npos ? folder.substr(0, assets) + "Assets/" : folder;
  }

  // `*/data/*/recipes/**/`, for files under several folders of one name. Empty if there is no such name.
  Globs under_shared_name() const {
    const std::string_view name = shared_folder_name(files_);
    std::map<std::size_t, std::vector<std::string_view>> by_depth;
    for (const std::string_view path : name.empty() ? std::vector<std::string_view>() : paths_) {
      std::vector<std::string_view> steps = split(path, "/");
      steps.pop_back();
      while (steps.back() != name) steps.pop_back();
      std::vector<std::string_view>& pattern = by_depth.try_emplace(steps.size(), steps).first->second;
      for (std::size_t i = 0; i < steps.size(); ++i) pattern[i] = pattern[i] == steps[i] ? steps[i] : "*";
    }
    Globs globs;
    for (const auto& [depth, steps] : by_depth)
      globs.push_back(join({steps.begin(), steps.end()}, "/") + "/**/" + ending_);
    return globs;
  }

  // The widest first.
  std::vector<Globs> find_candidates() const {
    const std::string base = common_folder(paths_);
    const bool names_its_records = place_.format->layout == Format::Layout::markup || contains(place_.records, "[");
    std::vector<Globs> candidates;
    if (names_its_records) candidates.push_back({family_folder() + "**/" + ending_});
    // The next file beside `data/items.csv` is more likely another table.
    if (files_.size() == 1 && !names_its_records && is_general_folder(parent_path(paths_[0]))) return {};
    if (Globs globs = under_shared_name(); !globs.empty()) candidates.push_back(std::move(globs));

    std::set<std::string> beside;
    std::set<std::string> below;
    for (const std::string_view path : paths_) {
      beside.insert(folder_of(path) + ending_);
      const std::size_t slash = path.find('/', base.size());
      below.insert(slash == npos ? base + ending_ : std::string(path.substr(0, slash)) + "/**/" + ending_);
    }
    candidates.emplace_back(below.begin(), below.end());
    candidates.emplace_back(beside.begin(), beside.end());
    if (const std::string stem = shared_stem(files_); stem.size() >= 3 && files_.size() > 1)
      candidates.push_back({base + (beside.size() > 1 ? "**/" : "") + stem + ending_});
    return candidates;
  }

  std::vector<const SurveyedFile*> files_;
  std::set<const SurveyedFile*> own_;
  const Place& place_;
  const Survey& survey_;
  std::vector<std::string_view> paths_, others_, binaries_;
  std::string ending_;
  // A file with nothing at that path does no harm.
  bool is_selecting_ = false;
};

}  // namespace

std::string common_folder(const std::vector<std::string_view>& paths) {
  std::string start(paths[0]);
  for (const std::string_view path : paths) start.erase(std::ranges::mismatch(start, path).in1, start.end());
  return folder_of(start);
}

std::vector<std::string> caches_under(const std::string& glob, const Survey& survey) {
  const std::string folders = glob.substr(0, glob.rfind('/') + 1) + "*";
  Globs reached;
  for (const std::string& cache : survey.caches) {
    if (matches_path(folders, cache + "/x")) reached.push_back(cache);
  }
  return reached;
}

std::string yaml_texts(const std::vector<std::string>& texts) {
  std::vector<std::string> items;
  items.reserve(texts.size());
  for (const std::string& text : texts) items.push_back(yaml_text(text));
  return items.size() == 1 ? items[0] : "[" + join(items, ", ") + "]";
}

DraftOptions draft_source(const std::vector<const SurveyedFile*>& files, const Place& place, const Survey& survey) {
  const auto [globs, excluded] = GlobChooser(files, place, survey).choose();
  DraftOptions source{{"files", yaml_texts(globs)}};
  if (!place.records.empty()) source.emplace_back("records", yaml_text(place.records));
  if (!place.sheet.empty()) source.emplace_back("sheet", yaml_text(place.sheet));
  if (std::ranges::any_of(files, &SurveyedFile::has_comment_rows)) source.emplace_back("comment", R"("#")");
  if (place.skip > 0) source.emplace_back("skip", std::to_string(place.skip));
  if (place.format->name == "json" && std::ranges::any_of(survey.files, &SurveyedFile::is_relaxed))
    source.emplace_back("relaxed", "true");
  if (!excluded.empty()) source.emplace_back("exclude", yaml_texts(excluded));
  return source;
}

}  // namespace tabard
