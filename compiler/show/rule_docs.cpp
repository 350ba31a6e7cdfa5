#include "show/rule_docs.h"

#include <fmt/format.h>

#include "base/glob.h"
#include "base/text.h"
#include "print/terminal.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

std::string flow_text(const Node& node) {
  if (!node.is_container()) return node.kind == NodeKind::null ? "null" : yaml_text(node.text);
  std::vector<std::string> parts;
  for (const Node& child : node)
    parts.push_back((node.kind == NodeKind::map ? yaml_text(child.name) + ": " : "") + flow_text(child));
  return node.kind == NodeKind::map ? "{" + join(parts, ", ") + "}" : "[" + join(parts, ", ") + "]";
}

std::string doc_text(std::string_view doc) { return printable(on_one_line(doc)); }

std::string examples_of(const Rule& rule) {
  std::string text;
  for (const auto& [title, examples] : {std::pair{"fail", &rule.failing}, {"pass", &rule.passing}}) {
    if (!examples->empty()) text += fmt::format("{}:\n", title);
    for (const Node* example : *examples) text += "  - " + printable(flow_text(*example)) + "\n";
  }
  return text;
}

std::string scope_of(const Rule& rule) {
  return fmt::format(
      "{}, {}{}", name_of(rule.severity),
      rule.sweep.subject != nullptr ? "for each of " + quote(rule.sweep.subject->name) : "once for the project",
      rule.fixes.empty() ? "" : "; `check --fix` can mend it");
}

std::string describe(const Rule& rule) {
  std::string text =
      printable(rule.id + ": " + scope_of(rule)) + "\n\n" + (rule.doc.empty() ? "" : doc_text(rule.doc) + "\n\n");
  if (rule.sweep.when != nullptr) text += "when: " + doc_text(rule.sweep.when->written) + "\n";
  return text + "require: " + doc_text(rule.require->written) + "\n" + examples_of(rule);
}

std::string signature(const Function& function) {
  std::vector<std::string> arguments;
  arguments.reserve(function.arguments->fields.size());
  for (const Field& argument : function.arguments->fields)
    arguments.push_back(argument.name +
                        (argument.default_value != nullptr ? " = " + flow_text(*argument.default_value) : ""));
  return fmt::format("{}({})", function.name, join(arguments, ", "));
}

std::string result_of(const Function& function) {
  return function.chain != nullptr ? quoted_list(names_of(function.chain->members), "and")
                                   : quote(function.result->name());
}

std::string table_row(const std::vector<std::string>& cells) {
  std::string row = "|";
  for (const std::string& cell : cells) row += " " + replace_all(doc_text(cell), "|", "\\|") + " |";
  return row + "\n";
}

}  // namespace

Result<std::string> explain_as_text(const Schema& schema, const std::string& rule) {
  if (const Rule* found = schema.find_rule(rule)) return describe(*found);
  if (const BuiltIn* kind = find_built_in(rule))
    return fmt::format("{}: {}, built in\n\n{}\n", kind->id, name_of(kind->severity), kind->doc);
  Grid grid;
  const auto add = [&](std::string_view id, Severity severity, std::string_view doc) {
    if (rule.empty() || matches_name(rule, id))
      grid.rows.push_back({{std::string(id)}, {std::string(name_of(severity))}, {on_one_line(doc)}});
  };
  for (const Rule& one : schema.rules) add(one.id, one.severity, one.doc);
  for (const BuiltIn* kind : built_in_findings()) add(kind->id, kind->severity, kind->doc);
  if (!grid.rows.empty()) return grid.aligned(90);
  const std::string help = schema.suggest_rule(rule).text;
  return Failure{"there is no rule " + quote(rule) + "; " + (help.empty() ? "`tabard explain` lists them" : help)};
}

std::string explain_as_markdown(const Schema& schema) {
  std::string text = "<!-- Written by `tabard explain --format markdown`. -->\n\n";
  if (schema.files.empty()) {
    text +=
        "# Built-in findings\n\nA project changes their severity under `rules`.\n\n| Finding | Severity | Meaning "
        "|\n|---|---|---|\n";
    for (const BuiltIn* kind : built_in_findings())
      text += table_row({quote(kind->id), std::string(name_of(kind->severity)), std::string(kind->doc)});
    return text;
  }
  text += "# Tables, params, functions and rules\n\n" + doc_text(schema.doc) +
          "\n\n## Tables\n\n| Table | Files | Fields | |\n|---|---|---|---|\n";
  for (const Table& table : schema.tables) {
    std::vector<std::string> globs;
    for (const Source& source : table.sources) globs.insert(globs.end(), source.files.begin(), source.files.end());
    const std::vector<std::string> names = table.shape->field_names();
    text += table_row({quote(table.name), quoted_list(globs, "and"),
                       names.size() > 40 ? counted(names.size(), "field") : join(names, ", "), table.shape->doc});
  }
  if (!schema.params->fields.empty()) text += "\n## Params\n\n| Param | Default | |\n|---|---|---|\n";
  for (const Field& param : schema.params->fields)
    text += table_row(
        {quote(param.name), param.default_value != nullptr ? flow_text(*param.default_value) : "", param.doc});
  if (!schema.functions.empty()) text += "\n## Functions\n\n| Function | Gives | |\n|---|---|---|\n";
  for (const Function& function : schema.functions)
    text += table_row({"`" + signature(function) + "`", result_of(function), function.doc});
  text += "\n## Rules\n";
  for (const Rule& rule : schema.rules) {
    text += fmt::format("\n### {}\n\n{} ({})\n", doc_text(rule.id), doc_text(rule.doc), scope_of(rule));
    if (const std::string examples = examples_of(rule); !examples.empty()) text += "\n```yaml\n" + examples + "```\n";
  }
  return text;
}

}  // namespace tabard
