#include "declare/function_reader.h"

#include "base/text.h"
#include "declare/type_reader.h"
#include "project/keys.h"

namespace tabard {
namespace {

Shape& declare_arguments(const Node& node, Schema& schema, Settings& settings) {
  Shape& arguments = schema.add_shape(node.name, node.name_position);
  for (const Node& entry : settings.entries(node.child("args"))) {
    Field& argument = schema.add_field(arguments, entry.name, entry.name_position);
    const bool is_valid = settings.has_only(entry, keys::argument, "an argument");
    argument.doc = settings.text(entry.child("doc"));
    argument.default_value = entry.child("default");
    argument.type =
        read_type(is_valid ? settings.required(entry, "type", "an argument") : nullptr, true, schema, settings);
    const Type& held = argument.type->innermost();
    if (is_given(argument.default_value) && held.is(TypeKind::record) && held.shape->variant != nullptr)
      settings.fail(*argument.default_value, "a variant has no literal without its holder");
    if (argument.default_value != nullptr && !is_given(argument.default_value))
      argument.type = schema.with_optional(argument.type, true);
  }
  return arguments;
}

}  // namespace

void declare_function(const Node& node, Schema& schema, Settings& settings) {
  if (!settings.has_only(node, keys::function, "a function")) return;
  Function& function = schema.functions.emplace_back(
      Function{std::string(node.name), settings.text(node.child("doc")), node.name_position});
  function.formula = settings.required(node, "value", "a function");
  if (is_given(node.child("returns"))) function.result = read_type(node.child("returns"), true, schema, settings);
  function.arguments = &declare_arguments(node, schema, settings);
}

void declare_chain(const Node& node, Schema& schema, Settings& settings) {
  if (const Function* other = find_named(schema.functions, node.name)) {
    settings.fail(built_in::duplicate_name, node.name_position, quote(node.name) + " is both a chain and a function")
        .with_note(other->position, "the function is here");
  }
  if (!settings.has_only(node, keys::chain, "a chain")) return;
  Function& function = schema.functions.emplace_back(
      Function{std::string(node.name), settings.text(node.child("doc")), node.name_position});
  function.chain = &schema.chains.emplace_back(Chain{&node});
  for (const char* key : {"step", "until"}) settings.required(node, key, "a chain");
  const Node* start = settings.required(node, "start", "a chain");
  if (start != nullptr && (start->kind != NodeKind::map || start->first_child == nullptr)) {
    settings.fail(*start, "`start` names each number of the state").with_help("write it as in `start: {level: 0}`");
    return;
  }
  for (const char* key : {"start", "results", "totals"}) settings.has_whole_values(node.child(key));
  for (const Node& entry : settings.entries(start)) function.chain->state.emplace_back(entry.name);

  Shape& arguments = declare_arguments(node, schema, settings);
  if (const Field* taken = arguments.find("limit")) {
    settings.fail(built_in::duplicate_name, taken->position, "every chain takes `limit` already")
        .with_help("give this argument another name");
  }
  schema.add_field(arguments, "limit", node.name_position).type = schema.make(TypeKind::integer, true);
  arguments.chain = &function;
  function.arguments = &arguments;
  function.result = schema.make(Type{.kind = TypeKind::record, .shape = &arguments});
}

void read_function(const Node& node, Function& function, Definitions& definitions) {
  if (function.chain != nullptr) definitions.check_chain(function);
  definitions.result_of(function);
  for (const Node* example : Settings::items(node.child("examples"))) {
    Checker checker(definitions, nullptr);
    const Expression* claim = checker.builder().require(checker.check(example), TypeKind::boolean);
    function.examples.push_back({claim, checker.slots()});
  }
}

}  // namespace tabard
