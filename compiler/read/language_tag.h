// Tells the language of a file of messages from where it lies.
#pragma once

#include <string_view>

namespace tabard {

// `de`, `pt-BR`, `zh_cn` or `sr@latin`: a code of ISO 639-1 with any further parts, or three letters with a region.
bool is_language_tag(std::string_view name);
// The step of the path, its file's stem among them, that names a language. Empty if none does.
std::string_view language_in_path(std::string_view path);

}  // namespace tabard
