#include "editor/expression_names.h"

#include <algorithm>
#include <set>

#include "base/paths.h"
#include "base/text.h"
#include "editor/caret.h"

namespace tabard {

bool is_schema_file(const std::string& path, const Schema& schema) {
  return std::ranges::count(schema.files, path) > 0 || file_name(path) == "tabard.yaml" ||
         file_name(path) == "pack.yaml";
}

Offers complete_expression(const Schema& schema, std::string_view text, std::size_t caret) {
  const std::optional<ExpressionSite> site =
      find_expression(schema, std::string(text).insert(caret, caret_mark), caret);
  if (!site) return {};
  ExpressionScope scope(schema, *site);
  const Token* word = scope.word_at(caret - site->begin);
  if (word == nullptr) return {};

  Offers offers;
  std::set<std::string> labels;
  const auto is_plain = [](char c) { return is_word_character(c) || !is_ascii(c); };
  for (const ScopeName& name : scope.names_for(*word)) {
    if (contains(name.name, caret_mark) && name.kind == Offer::Kind::variable) continue;
    if (!labels.insert(name.name).second) continue;
    const bool needs_backticks = !site->is_subject && !std::ranges::all_of(name.name, is_plain);
    offers.items.push_back({name.kind, name.name, name.heading, name.doc, site->begin + word->begin,
                            site->begin + word->end - caret_mark.size(),
                            needs_backticks ? "`" + name.name + "`" : name.name});
  }
  return offers;
}

std::optional<NameInExpression> name_in_expression(const Schema& schema, std::string_view text, std::size_t caret) {
  const std::optional<ExpressionSite> site = find_expression(schema, std::string(text), caret);
  if (!site) return std::nullopt;
  ExpressionScope scope(schema, *site);
  const Token* word = scope.word_at(caret - site->begin);
  if (word == nullptr) return std::nullopt;
  std::vector<ScopeName> names = scope.names_for(*word);
  const auto found = std::ranges::find(names, word->text, &ScopeName::name);
  if (found == names.end()) return std::nullopt;
  // Its type may be the scope's own.
  found->type = nullptr;
  return NameInExpression{std::move(*found), site->begin + word->begin, site->begin + word->end};
}

}  // namespace tabard
