#include "declare/waiver_reader.h"

#include "base/paths.h"
#include "base/text.h"
#include "project/keys.h"

namespace tabard {

void read_waivers(const Node& project, Schema& schema, Settings& settings) {
  if (const Node* baseline = settings.scalar(project.child("baseline")))
    schema.baseline = resolve_path(schema.folder, baseline->text);
  for (const Node* node : Settings::items(project.child("waivers"))) {
    if (!settings.has_only(*node, keys::waiver, "a waiver")) continue;
    const Node* rule = settings.scalar(settings.required(*node, "rule", "a waiver"));
    const Node* reason = settings.scalar(settings.required(*node, "reason", "a waiver"));
    if (rule == nullptr || reason == nullptr) continue;
    Waiver waiver{std::string(rule->text),
                  settings.text(node->child("table")),
                  {},
                  resolve_path("", settings.text(node->child("file"))),
                  settings.text(node->child("by")),
                  std::string(trim(reason->text)),
                  rule->position};
    if (const Node* key = node->child("key"); is_given(key)) {
      waiver.key = join(settings.texts(key), ",");
      waiver.key_position = key->position;
    }
    const Rule* named = schema.find_rule(waiver.rule);
    if (!schema.has_rule_like(waiver.rule)) {
      settings.fail(built_in::unknown_name, rule->position, "there is no rule " + quote(waiver.rule) + " to waive")
          .with_help(schema.suggest_rule(waiver.rule));
    } else if (waiver.reason.empty()) {
      settings.fail(*reason, "a waiver needs a `reason`");
    } else if (!waiver.table.empty() && find_named(schema.tables, waiver.table) == nullptr) {
      settings.fail_unknown(*node->child("table"), "table", waiver.table, names_of(schema.tables));
    } else if (!waiver.key && waiver.file.empty() && (named == nullptr || named->sweep.subject != nullptr) &&
               !waiver.rule.starts_with("coverage/")) {
      settings.fail(built_in::missing_key, node->position, "a waiver needs a `key` or a `file`")
          .with_help("to switch a rule off everywhere, give it `severity: off`");
    }
    schema.waivers.push_back(std::move(waiver));
  }
}

}  // namespace tabard
