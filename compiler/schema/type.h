// The types of fields and of expressions.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/suggest.h"

namespace tabard {

struct Field;
struct Shape;

// An enum, or a set of flags.
struct Enumeration {
  struct Member {
    std::string name;
    // For flags, the bits.
    std::int64_t value = 0;
    std::string doc;
  };

  std::string name, doc;
  bool is_flags = false;
  std::vector<Member> members;
  // Its members are a shape's variants, numbered from 0, and then perhaps `other`.
  bool names_variants = false;

  // Made by `index_members`, once there will be no more of them.
  struct Index;
  std::shared_ptr<const Index> index;

  void index_members();
  Help suggest_or_list(std::string_view written) const;
  // In any case.
  const Member* find(std::string_view member_name) const;
  const Member* find(std::int64_t value) const;
  std::vector<std::string> names() const;
  // The flags that are wholly set in `bits`.
  std::vector<const Member*> members_in(std::int64_t bits) const;
};

enum class TypeKind : std::uint8_t {
  error,  // of what was reported as wrong; it fits everywhere, so that nothing is reported twice
  null,   // of `null`, and of the items of `[]`
  boolean,
  integer,
  real,
  string,
  dice,
  coin,
  asset,
  enumeration,
  flags,
  record,
  reference,
  either,  // `ref<a|b>`: a record with a reference to each table, of which one is not null
  list,
  map
};

struct Type {
  TypeKind kind = TypeKind::error;
  bool optional = false;
  std::uint8_t bits = 64;
  bool is_unsigned = false;
  const Enumeration* enumeration = nullptr;
  // Of a record or an `either`, or of the table that is referred to.
  const Shape* shape = nullptr;
  // The `unique` field that a reference goes by, if not the key.
  const Field* target = nullptr;
  const Type* element = nullptr;
  const Type* key = nullptr;

  bool is(TypeKind wanted) const { return kind == wanted; }
  bool is_number() const { return is(TypeKind::integer) || is(TypeKind::real); }
  bool is_text() const { return is(TypeKind::string) || is(TypeKind::asset); }
  bool is_chance() const { return is(TypeKind::dice) || is(TypeKind::coin); }
  bool is_collection() const { return is(TypeKind::list) || is(TypeKind::map); }
  // Content writes it as a key.
  bool is_link() const { return is(TypeKind::reference) || is(TypeKind::either); }
  bool has_fields() const { return is(TypeKind::record) || is(TypeKind::reference) || is(TypeKind::either); }
  // A record of one of the project's `types`, which lies inside another.
  bool is_nested_record() const;
  // One that an expression makes with `{...}`, of no declared type.
  bool is_anonymous_record() const;
  // What lists and maps hold, however deep.
  const Type& innermost() const { return is_collection() ? element->innermost() : *this; }
  // As a project file spells it.
  std::string name() const;
};

// What a link is written as: the type of its target's key. Null if that has several fields, or differs between targets.
const Type* written_type(const Type& reference);
// Whether a link, or the key field of `shape`, matches in any case.
bool ignores_case(const Type& reference);

// The field of an `either` that refers to this table, if there is one.
const Field* target_in(const Type& either, const Shape& table);

// Calls `visit` for a type, and for those of its keys and items at any depth.
template <class Visit>
void for_each_part(const Type* type, Visit visit) {
  for (; type != nullptr; type = type->element) {
    visit(*type);
    if (type->key != nullptr) visit(*type->key);
  }
}

}  // namespace tabard
