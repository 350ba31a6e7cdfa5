// What an editor shows beside the text: on hover, and as hints.
#pragma once

#include "editor/open_project.h"

namespace tabard {

struct Hover {
  // Markdown.
  std::string text;
  // The bytes that it is about; equal where that is not known.
  std::size_t begin = 0, end = 0;
};
std::optional<Hover> find_hover(const Question& question);

// A computed field's value.
struct Hint {
  TextPlace place;
  std::string label, doc;
};
// For each record whose key lies in the question's stretch, at the end of that line.
std::vector<Hint> find_hints(const Question& question);

}  // namespace tabard
