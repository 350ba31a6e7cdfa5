#include "declare/schema_reader.h"

#include <algorithm>
#include <iterator>

#include "base/text.h"
#include "declare/assignment_reader.h"
#include "declare/audience_checks.h"
#include "declare/chart_reader.h"
#include "declare/function_reader.h"
#include "declare/rule_reader.h"
#include "declare/table_reader.h"
#include "declare/type_reader.h"
#include "declare/variant_reader.h"
#include "declare/waiver_reader.h"
#include "project/keys.h"
#include "schema/circles.h"
#include "schema/reads.h"

namespace tabard {
namespace {

// A param that states no type takes that of its lowest default, so that an overlay cannot change it by accident.
// A whole number may become a fraction, though.
const Type* param_type(const Node& param, const Node* first_default, Schema& schema, Settings& settings) {
  if (is_given(param.child("type"))) return read_type(param.child("type"), false, schema, settings);
  const Node* value = settings.required(param, "default", "a param");
  if (value == nullptr) return schema.make(TypeKind::error);
  const Type* first = infer_type(first_default != nullptr ? *first_default : *value, schema);
  const Type* last = infer_type(*value, schema);
  return first->innermost().is(TypeKind::integer) && last->innermost().is(TypeKind::real) ? last : first;
}

void read_params(const ProjectFiles& project, Schema& schema, Settings& settings) {
  Shape& params = schema.add_shape("params", Position::none);
  schema.params = &params;
  for (const Node& entry : settings.entries(project.merged->child("params"))) {
    Field& param = schema.add_field(params, entry.name, entry.name_position);
    if (!settings.has_only(entry, keys::param, "a param")) continue;
    if (const auto first = project.first_defaults.find(entry.name); first != project.first_defaults.end())
      param.first_default = first->second;
    param.type = param_type(entry, param.first_default, schema, settings);
    read_field(entry, param, schema, settings);
    if (param.default_value == nullptr && !param.type->optional && !param.type->is(TypeKind::error)) {
      settings.fail(built_in::missing_key, param.position, quote(param.name) + " has no value")
          .with_help("give it a `default`, or use `--set`");
    }
  }
}

// Each step leans on the one before, so the first that fails is the last: one mistake gives one message.
void read_declarations(const ProjectFiles& project, Schema& schema, Settings& settings) {
  const auto section = [&](std::string_view name) -> const Node& {
    return settings.entries(project.merged->child(name));
  };
  schema.doc = settings.text(project.merged->child("doc"));
  schema.audiences = settings.texts(project.merged->child("audiences"));
  schema.ignore_files = settings.texts(project.merged->child("ignore_files"));
  for (const Node& node : section("enums")) read_enumeration(node, false, schema, settings);
  for (const Node& node : section("flags")) read_enumeration(node, true, schema, settings);
  std::vector<std::pair<const Node*, Shape*>> shapes;
  for (const Node& node : section("tables")) shapes.emplace_back(&node, declare_table(node, schema, settings).shape);
  for (const Node& node : section("types")) shapes.emplace_back(&node, &declare_type(node, schema, settings));
  for (const auto& [node, holder] : std::vector(shapes))
    std::ranges::copy(declare_variants(*node, *holder, schema, settings), std::back_inserter(shapes));
  if (settings.has_failed()) return;

  for (const auto& [node, shape] : shapes) read_fields(*node, *shape, schema, settings);
  read_params(project, schema, settings);
  for (const Node& node : section("functions")) declare_function(node, schema, settings);
  for (const Node& node : section("chains")) declare_chain(node, schema, settings);
  if (settings.has_failed()) return;

  for (const auto& [node, shape] : shapes) {
    if (shape->table != nullptr) check_table(*node, *shape->table, settings);
  }
  check_containment(schema, settings);
}

void read_expressions(const Node& project, Schema& schema, Settings& settings) {
  Definitions definitions(schema, settings);
  auto function = schema.functions.begin();
  for (const char* section : {"functions", "chains"}) {
    for (const Node& node : settings.entries(project.child(section))) read_function(node, *function++, definitions);
  }
  for (const Field* field : schema.fields) definitions.check_formula(*field);
  for (const Node& node : settings.entries(project.child("rules"))) read_rule(node, definitions);
  for (const Node& node : settings.entries(project.child("charts"))) read_chart(node, definitions);
}

void mark_made_records(Schema& schema) {
  for (Shape& shape : schema.shapes) {
    for (Field& field : shape.fields) {
      if (!field.is_computed() || !field.type->innermost().is_nested_record()) continue;
      const Shape* held = field.type->innermost().shape;
      field.makes_records = held->is_anonymous || reads_of(*field.value.root, schema).made.contains(held);
    }
  }
}

}  // namespace

std::unique_ptr<Schema> read_schema(const ProjectRequest& request, const FileSystem& files, SourceSet& sources,
                                    Findings& findings) {
  auto schema = std::make_unique<Schema>();
  Settings settings(sources, findings);
  const ProjectFiles project = read_project_files(request, files, sources, *schema, findings);
  if (!settings.has_failed()) read_declarations(project, *schema, settings);
  for (Enumeration& enumeration : schema->enumerations) enumeration.index_members();
  if (!settings.has_failed()) read_expressions(*project.merged, *schema, settings);
  if (!settings.has_failed()) read_waivers(*project.merged, *schema, settings);
  if (!settings.has_failed()) mark_made_records(*schema);
  if (!settings.has_failed()) plan_circles(*schema);
  if (!settings.has_failed()) check_audiences(*schema, settings);
  if (settings.has_failed()) return nullptr;
  for (const std::string& setting : request.params) {
    if (is_assignment(setting)) read_assignment(setting, *schema, sources, findings);
  }
  return settings.has_failed() ? nullptr : std::move(schema);
}

std::unique_ptr<Schema> read_draft_schema(const ProjectRequest& request, const FileSystem& files) {
  auto schema = std::make_unique<Schema>();
  SourceSet sources;
  Findings findings;
  Settings settings(sources, findings);
  const ProjectFiles project = read_project_files(request, files, sources, *schema, findings);
  if (!settings.has_failed()) read_declarations(project, *schema, settings);
  if (settings.has_failed()) return nullptr;
  read_expressions(*project.merged, *schema, settings);
  return schema;
}

std::optional<Program> check_expression(std::string_view text, Schema& schema, SourceSet& sources, Findings& findings) {
  Settings settings(sources, findings);
  Definitions definitions(schema, settings);
  Checker checker(definitions, nullptr);
  const Expression* root =
      checker.as_shown(checker.check(&command_line_text("expression", text, sources, schema.arena)));
  return settings.has_failed() ? std::nullopt : std::optional(Program{root, checker.slots()});
}

}  // namespace tabard
