#include "declare/type_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/limits.h"
#include "base/text.h"
#include "project/keys.h"

namespace tabard {
namespace {

const std::map<std::string, Type, std::less<>>& plain_types() {
  using enum TypeKind;
  static const std::map<std::string, Type, std::less<>> types{{"int", {integer}},
                                                              {"i8", {integer, false, 8}},
                                                              {"i16", {integer, false, 16}},
                                                              {"i32", {integer, false, 32}},
                                                              {"u8", {integer, false, 8, true}},
                                                              {"u16", {integer, false, 16, true}},
                                                              {"u32", {integer, false, 32, true}},
                                                              {"u64", {integer, false, 64, true}},
                                                              {"real", {real}},
                                                              {"bool", {boolean}},
                                                              {"string", {string}},
                                                              {"dice", {dice}},
                                                              {"coin", {coin}},
                                                              {"asset", {asset}}};
  return types;
}

// What other languages call our types.
std::string_view usual_name(std::string_view name) {
  static const std::map<std::string_view, std::string_view> names{
      {"float", "real"},  {"double", "real"}, {"number", "real"}, {"f32", "real"},     {"f64", "real"},
      {"integer", "int"}, {"i64", "int"},     {"long", "int"},    {"boolean", "bool"}, {"str", "string"},
      {"text", "string"}, {"array", "list"},  {"dict", "map"}};
  const auto found = names.find(name);
  return found != names.end() ? found->second : "";
}

const Shape* find_nested_type(const Schema& schema, std::string_view name) {
  const auto found = std::ranges::find(schema.nested_types, name, &Shape::name);
  return found != schema.nested_types.end() ? *found : nullptr;
}

class TypeParser {
 public:
  TypeParser(const Node& node, bool is_for_function, Schema& schema, Settings& settings)
      : node_(node), is_for_function_(is_for_function), schema_(schema), settings_(settings) {}

  Type parse(std::string_view text, std::size_t depth = 0) {
    text = trim(text);
    const std::size_t open = text.find('<');
    if (open == npos) return named(text);
    if (!text.ends_with('>') || depth > limits::nesting)
      return fail(quote(node_.text) + " is not a type", "a `<` lacks its `>`");
    const std::string_view outer = trim(text.substr(0, open));
    const std::string_view inner = trim(text.substr(open + 1, text.size() - open - 2));
    if (outer == "ref")
      return contains(inner, "|") && find_named(schema_.tables, inner) == nullptr ? either(inner) : reference(inner);
    if (outer != "optional" && outer != "list" && outer != "map")
      return unknown(outer, {"list", "map", "optional", "ref"});
    if (outer == "map" && contains(inner, ","))
      return fail("`map` takes only the type of its values", "give the type of its keys as `keys`");
    Type element = parse(inner, depth + 1);
    if (element.is(TypeKind::error)) return element;
    if (outer == "optional") {
      element.optional = true;
      return element;
    }
    return {.kind = outer == "list" ? TypeKind::list : TypeKind::map,
            .element = schema_.make(element),
            .key = outer == "map" ? schema_.make(TypeKind::string) : nullptr};
  }

 private:
  Type fail(std::string message, std::string help) {
    settings_.fail(node_, std::move(message)).with_help(std::move(help));
    return {};
  }

  Type unknown(std::string_view name, const std::vector<std::string>& known) {
    const std::string_view usual = usual_name(name);
    settings_.fail_unknown(node_, "type", name, usual.empty() ? known : std::vector{std::string(usual)});
    return {};
  }

  Type named(std::string_view name) {
    if (const auto plain = plain_types().find(name); plain != plain_types().end()) {
      if (name == "coin" && !is_for_function_)
        return fail("content cannot hold a `coin`", "store its chance as a `real`");
      return plain->second;
    }
    if (const Enumeration* enumeration = find_named(schema_.enumerations, name)) {
      return {.kind = enumeration->is_flags ? TypeKind::flags : TypeKind::enumeration, .enumeration = enumeration};
    }
    if (const Shape* shape = find_nested_type(schema_, name)) {
      if (shape->variant == nullptr || is_for_function_) return {.kind = TypeKind::record, .shape = shape};
      return fail(quote(name) + " is a variant, which a field cannot hold by itself",
                  "hold " + quote(shape->variant->owner->name) + ", or declare a type with these fields");
    }
    if (const Table* table = find_named(schema_.tables, name)) {
      if (is_for_function_) return {.kind = TypeKind::record, .shape = table->shape};
      return fail(quote(name) + " is a table, which a field can only refer to", fmt::format("write `ref<{}>`", name));
    }
    if (name.ends_with('?'))
      return fail(quote(name) + " is not a type", fmt::format("write `optional<{}>`", name.substr(0, name.size() - 1)));
    if (name.ends_with("[]"))
      return fail(quote(name) + " is not a type", fmt::format("write `list<{}>`", name.substr(0, name.size() - 2)));
    std::vector<std::string> known = names_of(schema_.enumerations);
    for (const Shape* shape : schema_.nested_types) known.push_back(shape->name);
    for (const auto& [plain, type] : plain_types()) known.push_back(plain);
    return unknown(name, known);
  }

  Type reference(std::string_view target) {
    const std::size_t dot = find_named(schema_.tables, target) != nullptr ? npos : target.find('.');
    const Table* table = find_named(schema_.tables, target.substr(0, dot));
    if (table == nullptr) {
      settings_.fail_unknown(node_, "table", target.substr(0, dot), names_of(schema_.tables));
      return {};
    }
    Type type{.kind = TypeKind::reference, .shape = table->shape};
    if (dot == npos) {
      return table->key.empty() ? fail(quote(table->name) + " has no `key`, so nothing can refer to it", "give it one")
                                : type;
    }
    type.target = table->shape->find(target.substr(dot + 1));
    if (type.target == nullptr) {
      settings_.fail_unknown(node_, "field", target.substr(dot + 1), names_of(table->shape->fields));
      return {};
    }
    if (type.target == table->single_key()) {
      type.target = nullptr;
    } else if (!type.target->unique) {
      return fail(quote(target) + " is not unique, so a reference could mean several records",
                  "give that field `unique: true`");
    }
    return type;
  }

  // All that name the same tables in the same order share one shape, and so are of one type.
  Type either(std::string_view written) {
    std::vector<Type> targets;
    std::vector<std::string> names;
    for (const std::string_view part : split(written, "|")) {
      const Type target = reference(trim(part));
      if (target.is(TypeKind::error)) return target;
      if (std::ranges::count(targets, target.shape, &Type::shape) > 0)
        return fail(quote(target.shape->name) + " is named twice", "name each table once");
      names.push_back(target.shape->name + (target.target != nullptr ? "." + target.target->name : ""));
      targets.push_back(target);
    }

    const std::string name = join(names, "|");
    for (const Shape& shape : schema_.shapes) {
      if (shape.is_either && shape.name == name) return {.kind = TypeKind::either, .shape = &shape};
    }
    Shape& shape = schema_.add_shape(name, node_.position);
    shape.is_either = true;
    for (Type& target : targets) {
      target.optional = true;
      schema_.add_field(shape, target.shape->name, node_.position).type = schema_.make(target);
    }
    return {.kind = TypeKind::either, .shape = &shape};
  }

  const Node& node_;
  bool is_for_function_;
  Schema& schema_;
  Settings& settings_;
};

std::optional<Enumeration::Member> read_member(const Node& node, bool is_listed, std::int64_t next, bool is_flags,
                                               Settings& settings) {
  if (is_listed)
    return settings.scalar(&node) != nullptr ? std::optional(Enumeration::Member{std::string(node.text), next})
                                             : std::nullopt;
  const Node* value = node.kind == NodeKind::map ? node.child("value") : &node;
  Enumeration::Member member{std::string(node.name), next, settings.text(node.child("doc"))};
  if (node.kind == NodeKind::map) settings.has_only(node, keys::member, "a member");
  if (!is_given(value)) return member;
  const WholeNumber number = parse_whole_number(value->text);
  if (number.status != WholeNumber::Status::ok || (is_flags ? number.negative : !number.fits_signed())) {
    settings.fail(*value,
                  "the value of " + quote(node.name) + " must be a whole number" + (is_flags ? ", 0 or more" : ""));
  }
  member.value = number.bits();
  return member;
}

}  // namespace

void check_type_name(const Node& declaration, const Schema& schema, Settings& settings) {
  const std::string_view name = declaration.name;
  if (plain_types().contains(name) || find_named(schema.enumerations, name) != nullptr ||
      find_nested_type(schema, name) != nullptr) {
    settings.fail(built_in::duplicate_name, declaration.name_position, "there is already a type " + quote(name));
  }
}

void read_enumeration(const Node& node, bool is_flags, Schema& schema, Settings& settings) {
  check_type_name(node, schema, settings);
  settings.has_only(node, keys::enumeration, is_flags ? "a set of flags" : "an enum");
  Enumeration& enumeration =
      schema.enumerations.emplace_back(Enumeration{std::string(node.name), settings.text(node.child("doc")), is_flags});
  const Node& members = *node.child("members");
  if (members.first_child == nullptr)
    settings.fail(built_in::bad_setting, node.start(), quote(node.name) + " needs members: `[a, b]` or `{a: 1, b: 4}`");
  std::map<std::string, Range> seen;
  std::uint64_t next = is_flags ? 1 : 0;
  for (const Node& item : members) {
    const auto member =
        read_member(item, members.kind == NodeKind::list, static_cast<std::int64_t>(next), is_flags, settings);
    if (!member) continue;
    if (is_flags && next == 0 && members.kind == NodeKind::list) settings.fail(item, "a set of flags holds at most 64");
    if (const auto [first, is_new] = seen.emplace(lower(member->name), item.start()); !is_new) {
      settings
          .fail(built_in::duplicate_name, item.start(),
                quote(member->name) + " is a member twice; content may write members in any case")
          .with_note(first->second, "first here");
    }
    const auto value = static_cast<std::uint64_t>(member->value);
    next = is_flags && value != 0 ? value << 1 : value + 1;
    enumeration.members.push_back(*member);
  }
}

const Type* read_type(const Node* node, bool is_for_function, Schema& schema, Settings& settings) {
  if (node != nullptr && node->kind == NodeKind::list) {
    settings.fail(*node, "a type is a name, not a list")
        .with_help("write `list<T>`, or declare these choices under `enums`");
    return schema.make(TypeKind::error);
  }
  if (settings.scalar(node) == nullptr) return schema.make(TypeKind::error);
  return schema.make(TypeParser(*node, is_for_function, schema, settings).parse(node->text));
}

const Type* infer_type(const Node& literal, Schema& schema) {
  if (literal.is_container()) {
    const Type* element = nullptr;
    for (const Node& item : literal) {
      const Type* type = infer_type(item, schema);
      if (element == nullptr || (element->is(TypeKind::integer) && type->is(TypeKind::real)) ||
          type->is(TypeKind::string))
        element = type;
    }
    if (element == nullptr) element = schema.make(TypeKind::string);
    if (literal.kind == NodeKind::list) return schema.list_of(element);
    return schema.make(Type{.kind = TypeKind::map, .element = element, .key = schema.make(TypeKind::string)});
  }
  if (literal.quoted) return schema.make(TypeKind::string);
  if (equal_ignoring_case(literal.text, "true") || equal_ignoring_case(literal.text, "false"))
    return schema.make(TypeKind::boolean);
  const bool looks_real = !contains(literal.text, "x") && literal.text.find_first_of(".eE") != npos;
  if (!looks_real && parse_integer(literal.text)) return schema.make(TypeKind::integer);
  return schema.make(parse_real(literal.text) ? TypeKind::real : TypeKind::string);
}

}  // namespace tabard
