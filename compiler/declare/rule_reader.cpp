#include "declare/rule_reader.h"

#include <algorithm>

#include "base/text.h"
#include "project/keys.h"

namespace tabard {
namespace {

void read_see(const Node* see, Rule& rule, Checker& checker, Settings& settings) {
  for (const Node* item : Settings::items(see)) {
    if (!settings.has_only(*item, keys::see, "an item of `see`")) continue;
    rule.see.push_back({checker.check(settings.required(*item, "at", "an item of `see`")),
                        checker.check_message(item->child("label"))});
  }
}

void read_fixes(const Node* fix, Rule& rule, Checker& checker, Settings& settings) {
  if (!settings.has_whole_values(fix)) return;
  for (const Node& entry : settings.entries(fix)) {
    const Expression* at = checker.check_name(entry);
    const Expression* value = checker.check(&entry);
    if (is_error(at)) continue;
    if (at->operation != Operation::field || at->field->is_computed() || at->field->owner->is_anonymous ||
        at->type->is_collection() || at->type->is(TypeKind::record) || at->type->is(TypeKind::flags)) {
      checker.builder().fail(span_of(at), "a fix writes one plain value of a field that content sets");
      continue;
    }
    // Dice are written as their notation, and a reference as its key.
    const Type* wanted =
        at->type->is(TypeKind::dice) ? checker.builder().type(TypeKind::string) : checker.builder().plain(at)->type;
    if (value->type->is(TypeKind::record)) value = checker.builder().require(value, at->type);
    rule.fixes.push_back({at, value->type->is(TypeKind::record) || value->operation == Operation::dice
                                  ? value
                                  : checker.builder().require(value, wanted)});
  }
}

void read_examples(const Node* examples, Rule& rule, const Schema& schema, Settings& settings) {
  if (!is_given(examples) || !settings.has_only(*examples, keys::examples, "`examples`")) return;
  rule.passing = Settings::items(examples->child("pass"));
  rule.failing = Settings::items(examples->child("fail"));
  for (const auto* list : {&rule.passing, &rule.failing}) {
    for (const Node* example : *list) {
      for (const Node& table : settings.entries(example)) {
        const bool is_params = table.name == "params" && table.kind == NodeKind::map;
        if (!is_params && find_named(schema.tables, table.name) == nullptr)
          settings.fail_unknown(table, "table", table.name, names_of(schema.tables));
        for (const Node& param : settings.entries(is_params ? &table : nullptr)) {
          if (schema.params->find(param.name) == nullptr)
            settings.fail_unknown(param, "param", param.name, names_of(schema.params->fields));
        }
      }
    }
  }
}

}  // namespace

const Shape* read_subject(const Node& node, Definitions& definitions, bool& is_wrong) {
  const Schema& schema = definitions.schema();
  const Node* name = definitions.settings().scalar(node.child("for"));
  is_wrong = name == nullptr && is_given(node.child("for"));
  if (name == nullptr) return nullptr;
  if (const Table* table = find_named(schema.tables, name->text)) return table->shape;
  std::vector<std::string> known = names_of(schema.tables);
  for (const Shape* type : schema.nested_types) {
    if (type->name == name->text) return type;
    known.push_back(type->name);
  }
  is_wrong = true;
  definitions.settings().fail_unknown(*name, schema.nested_types.empty() ? "table" : "table or type", name->text,
                                      known);
  return nullptr;
}

std::optional<Sweep> read_sweep(const Node& node, const Shape* subject, Checker& checker, Settings& settings) {
  Sweep sweep{subject};
  if (subject != nullptr && subject->variant != nullptr)
    sweep.variant =
        checker.own_variant({node.child("for")->position, node.child("for")->position.length, subject->variant->name});
  sweep.loops = checker.bind_loops(node.child("each"));
  if (std::ranges::any_of(sweep.loops, is_error) || !settings.has_whole_values(node.child("let"))) return std::nullopt;
  for (const Node& entry : settings.entries(node.child("let"))) checker.bind_name(entry.name, checker.check(&entry));
  if (node.child("when") != nullptr) sweep.when = checker.check_condition(node.child("when"));
  return sweep;
}

void read_rule(const Node& node, Definitions& definitions) {
  Schema& schema = definitions.schema();
  Settings& settings = definitions.settings();
  const bool is_built_in = find_built_in(node.name) != nullptr;
  if (!settings.has_only(node, is_built_in ? keys::built_in_rule : keys::rule,
                         is_built_in ? "a built-in finding" : "a rule"))
    return;
  const std::optional<Severity> severity = settings.choice<Severity>(node.child("severity"), severity_names());
  if (is_built_in) {
    if (severity) schema.severities.emplace(node.name, *severity);
    return;
  }
  Rule& rule = schema.rules.emplace_back(Rule{std::string(node.name), settings.text(node.child("doc")),
                                              node.name_position, severity.value_or(Severity::error)});
  bool is_wrong = false;
  const Shape* subject = read_subject(node, definitions, is_wrong);
  Checker checker(definitions, subject);
  std::optional<Sweep> sweep = is_wrong ? std::nullopt : read_sweep(node, subject, checker, settings);
  if (!sweep) return;
  rule.sweep = std::move(*sweep);
  rule.require = checker.check_condition(settings.required(node, "require", "a rule"));
  if (const Node* at = settings.scalar(node.child("at"))) {
    const bool is_field = checker.find_own(at->text) != nullptr && !std::ranges::all_of(at->text, is_word_character);
    rule.at = is_field ? checker.check_name({.name = at->text, .name_position = at->position}) : checker.check(at);
  }
  rule.message = checker.check_message(node.child("message"));
  rule.help = checker.check_message(node.child("help"));
  read_see(node.child("see"), rule, checker, settings);
  read_fixes(node.child("fix"), rule, checker, settings);
  read_examples(node.child("examples"), rule, schema, settings);
  rule.sweep.slots = checker.slots();
}

}  // namespace tabard
