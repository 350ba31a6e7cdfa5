// Makes identifiers of any names, and keeps content's text from becoming code.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tabard {

// What is not a letter or digit becomes `_`, and a character beyond ASCII its number: `equip-1hand` is `equip_1hand`.
std::string plain_identifier(std::string_view name);
// `equip-1hand` is `Equip1hand`.
std::string camel_identifier(std::string_view name);

// One identifier for each name, all different and none of them `taken`, to which they are added. A taken one gets a `_`
// after it, and a second of a kind a number. Names that need no change are served first.
std::vector<std::string> distinct_identifiers(const std::vector<std::string>& names,
                                              std::string (*spell)(std::string_view), std::set<std::string>& taken);

// The parts of `a::b` or `a.b`; none if one is no identifier.
std::vector<std::string> namespace_parts(std::string_view name_space, const std::set<std::string>& reserved);

// On one line, with nothing that could end or extend a comment.
std::string comment_text(std::string_view doc);

}  // namespace tabard
