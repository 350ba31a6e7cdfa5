#include "editor/field_docs.h"

#include "base/text.h"
#include "print/markdown.h"

namespace tabard {

std::string document_field(const Field& field) {
  std::vector<std::string> facts;
  if (field.min) facts.push_back("at least " + field.min->text);
  if (field.max) facts.push_back("at most " + field.max->text);
  if (field.pattern) facts.push_back("matches " + markdown_code(field.pattern->text()));
  if (field.unique) facts.emplace_back("unique");
  if (field.default_value != nullptr && field.default_value->kind == NodeKind::scalar)
    facts.push_back("by default " + markdown_code(std::string(field.default_value->text)));
  if (field.is_computed()) facts.push_back("computed as " + markdown_code(on_one_line(field.formula->text)));

  std::string doc(trim(field.doc));
  const Type* held = field.type != nullptr ? &field.type->innermost() : nullptr;
  if (doc.empty() && held != nullptr && held->enumeration != nullptr) doc = trim(held->enumeration->doc);
  if (doc.empty() && held != nullptr && held->shape != nullptr) doc = trim(held->shape->doc);
  if (facts.empty()) return doc;
  const std::string sentence = join(facts, "; ") + ".";
  return doc + (doc.empty() ? "" : "\n\n") + upper(sentence.substr(0, 1)) + sentence.substr(1);
}

std::string present_field(const Field& field) {
  const std::string doc = document_field(field);
  return code_block(field.name + (field.type != nullptr ? ": " + field.type->name() : "")) +
         (doc.empty() ? "" : "\n\n" + doc);
}

std::string code_block(std::string_view text) {
  std::string fence = "```";
  while (contains(text, fence)) fence += '`';
  while (text.ends_with('\n')) text.remove_suffix(1);
  return fence + "text\n" + std::string(text) + "\n" + fence;
}

}  // namespace tabard
