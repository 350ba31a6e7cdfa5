// Finds a game's translations, which the pack `translations` is to read.
#pragma once

#include "infer/draft.h"

namespace tabard {

struct Messages {
  // The language that content's references are checked against, and its ids.
  std::string language;
  std::set<std::string_view> ids;
};

// Fills in the draft's `messages` and `message_files`.
Messages find_messages(const Survey& survey, Draft& draft);

}  // namespace tabard
