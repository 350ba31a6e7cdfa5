#include "schema/type.h"

#include <algorithm>

#include <unordered_map>

#include "base/near_names.h"
#include "base/text.h"
#include "schema/schema.h"

namespace tabard {

struct Enumeration::Index {
  // The first member of each, by position.
  std::unordered_map<std::string, std::size_t> by_name, by_folded_name;
  std::unordered_map<std::int64_t, std::size_t> by_value;
  NearNames names;
};

void Enumeration::index_members() {
  constexpr std::size_t least_indexed = 32;
  if (members.size() < least_indexed) return;
  Index made{.names = NearNames(names())};
  for (std::size_t i = 0; i < members.size(); ++i) {
    made.by_name.emplace(members[i].name, i);
    made.by_folded_name.emplace(folded(members[i].name), i);
    made.by_value.emplace(members[i].value, i);
  }
  index = std::make_shared<const Index>(std::move(made));
}

Help Enumeration::suggest_or_list(std::string_view written) const {
  if (!index) return tabard::suggest_or_list(written, names());
  Suggestion suggestion(written);
  index->names.offer(written, suggestion);
  return suggestion.best().empty() ? Help("use " + quoted_list(index->names.all())) : suggestion.help();
}

const Enumeration::Member* Enumeration::find(std::string_view member_name) const {
  if (index) {
    if (const auto found = index->by_name.find(std::string(member_name)); found != index->by_name.end())
      return &members[found->second];
    const auto found = index->by_folded_name.find(folded(member_name));
    return found != index->by_folded_name.end() ? &members[found->second] : nullptr;
  }
  for (const Member& member : members) {
    if (member.name == member_name) return &member;
  }
  for (const Member& member : members) {
    if (equal_ignoring_case(member.name, member_name)) return &member;
  }
  return nullptr;
}

const Enumeration::Member* Enumeration::find(std::int64_t value) const {
  const auto position = static_cast<std::size_t>(value);
  if (names_variants && position < members.size()) return &members[position];
  if (index) {
    const auto found = index->by_value.find(value);
    return found != index->by_value.end() ? &members[found->second] : nullptr;
  }
  for (const Member& member : members) {
    if (member.value == value) return &member;
  }
  return nullptr;
}

std::vector<std::string> Enumeration::names() const { return names_of(members); }

std::vector<const Enumeration::Member*> Enumeration::members_in(std::int64_t bits) const {
  std::vector<const Member*> found;
  for (const Member& member : members) {
    if (member.value != 0 && (bits & member.value) == member.value) found.push_back(&member);
  }
  return found;
}

bool Type::is_nested_record() const { return is(TypeKind::record) && shape->table == nullptr; }

bool Type::is_anonymous_record() const { return is(TypeKind::record) && shape->is_anonymous; }

std::string Type::name() const {
  if (optional && !is(TypeKind::null)) {
    Type required = *this;
    required.optional = false;
    return "optional<" + required.name() + ">";
  }
  switch (kind) {
    case TypeKind::error:
    case TypeKind::null: return "null";
    case TypeKind::boolean: return "bool";
    case TypeKind::integer:
      if (bits == 64 && !is_unsigned) return "int";
      return (is_unsigned ? "u" : "i") + std::to_string(bits);
    case TypeKind::real: return "real";
    case TypeKind::string: return "string";
    case TypeKind::dice: return "dice";
    case TypeKind::coin: return "coin";
    case TypeKind::asset: return "asset";
    case TypeKind::enumeration:
    case TypeKind::flags: return enumeration->name;
    case TypeKind::record: return shape->name;
    case TypeKind::reference: return "ref<" + shape->name + (target != nullptr ? "." + target->name : "") + ">";
    case TypeKind::either: return "ref<" + shape->name + ">";
    case TypeKind::list: return "list<" + element->name() + ">";
    case TypeKind::map: return "map<" + element->name() + ">";
  }
  return "";
}

const Type* written_type(const Type& reference) {
  if (reference.is(TypeKind::either)) {
    static const Type integer{TypeKind::integer};
    const auto has_number = [](const Field& target) {
      const Type* written = written_type(*target.type);
      return written != nullptr && written->is(TypeKind::integer);
    };
    return std::ranges::all_of(reference.shape->fields, has_number) ? &integer : nullptr;
  }
  const Field* field = reference.target != nullptr ? reference.target : reference.shape->table->single_key();
  if (field == nullptr) return nullptr;
  return field->type->is(TypeKind::reference) ? written_type(*field->type) : field->type;
}

bool ignores_case(const Type& reference) {
  if (reference.is(TypeKind::either))
    return std::ranges::any_of(reference.shape->fields, [](const Field& target) { return ignores_case(*target.type); });
  const Field* field = reference.target != nullptr ? reference.target : reference.shape->table->single_key();
  return reference.shape->table->ignore_case.keys ||
         (field != nullptr && field->type->is(TypeKind::reference) && ignores_case(*field->type));
}

const Field* target_in(const Type& either, const Shape& table) {
  return table.table != nullptr ? either.shape->find(table.name) : nullptr;
}

}  // namespace tabard
