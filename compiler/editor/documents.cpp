#include "editor/documents.h"

#include <utility>

#include "source/encoding.h"

namespace tabard {

namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

}  // namespace

std::string as_bytes(std::string_view text) { return std::string(byte_order_mark).append(text); }

void Documents::open(const std::string& path, std::string text) {
  documents_[path] = {std::move(text)};
  note_saved(path);
}

void Documents::edit(const std::string& path, const Splice& splice) {
  Document& document = documents_.at(path);
  document.text.replace(splice.begin, splice.end - splice.begin, splice.text);
  if (document.is_as_saved) {
    document.is_as_saved = files_.write(path, as_bytes(document.text)).has_value();
  } else {
    files_.edit(path, byte_order_mark.size() + splice.begin, splice.end - splice.begin, splice.text);
  }
  changed_.insert(path);
}

// A text that is as it was saved has its own bytes, and so the findings about their encoding.
void Documents::note_saved(const std::string& path) {
  Document& document = documents_.at(path);
  const Result<std::string> saved = disk_.status(path).kind == FileKind::file ? disk_.read(path) : Failure{};
  document.is_as_saved = saved && decode(*saved, "").text == document.text;
  // That fails only for a folder, and each edit must then try again.
  if (files_.write(path, document.is_as_saved ? *saved : as_bytes(document.text))) document.is_as_saved = true;
  changed_.insert(path);
}

void Documents::close(const std::string& path) {
  documents_.erase(path);
  files_.erase(path);
  changed_.insert(path);
}

const std::string* Documents::text_of(const std::string& path) const {
  const auto found = documents_.find(path);
  return found != documents_.end() ? &found->second.text : nullptr;
}

std::vector<std::string> Documents::paths() const {
  std::vector<std::string> paths;
  paths.reserve(documents_.size());
  for (const auto& [path, document] : documents_) paths.push_back(path);
  return paths;
}

}  // namespace tabard
