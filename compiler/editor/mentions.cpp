#include "editor/mentions.h"

#include <algorithm>

#include "base/text.h"
#include "database/value_text.h"
#include "load/links.h"
#include "load/scalar.h"

namespace tabard {
namespace {

using Role = Mention::Role;

bool is_implied(const Field& field) {
  return std::ranges::any_of(field.from, [](const Path& path) {
    return path.special == Special::file || path.special == Special::path || path.special == Special::row ||
           path.text == guid_name;
  });
}

// Past what only converts it.
const Expression& bare(const Expression* expression) {
  while (expression->operation == Operation::once || expression->operation == Operation::folded ||
         expression->operation == Operation::key_of)
    expression = expression->operands[0];
  return *expression;
}

class MentionFinder {
 public:
  // With a `file`, only its mentions at `position` are found.
  MentionFinder(OpenProject& project, std::function<bool(const Symbol&)> is_wanted, const SourceFile* file,
                Position position)
      : compilation_(*project.compilation()),
        database_(*compilation_.database()),
        statements_(database_, project.read_files()),
        is_wanted_(std::move(is_wanted)),
        file_(file),
        position_(position) {}

  std::vector<Mention> find() {
    statements_.for_each(file_, [&](const Stated& stated) { look_in(stated); });
    const Schema& schema = database_.schema;
    for (const Table& table : schema.tables) look_in_late_variants(table);
    for (const Field* field : schema.fields) {
      if (field->default_value != nullptr) look_in_cell(database_.defaults[field->id], *field);
    }
    for (const Expression& expression : schema.expressions) look_in(expression);
    for (const Waiver& waiver : schema.waivers) add_entry(Role::waiver, waiver);
    for (const BaselineEntry& entry : compilation_.baseline()) add_entry(Role::baseline, entry);

    const auto order = [](const Mention& one) {
      return std::tuple(one.range.begin, one.role == Role::definition, one.symbol.record, one.symbol.unique,
                        one.symbol.is_parent_name);
    };
    std::ranges::sort(mentions_, {}, order);
    const auto repeats = std::ranges::unique(mentions_, {}, order);
    mentions_.erase(repeats.begin(), repeats.end());
    return std::move(mentions_);
  }

 private:
  bool is_in_reach(Range range) const {
    return range.begin != Position::none &&
           (file_ == nullptr || (range.begin <= position_ && position_ <= range.end()));
  }

  // `name` is a value as it was read, or a reference that has been resolved.
  Mention* add(Role role, const Value& name, const Type& type, const Symbol& symbol) {
    if (symbol.record == nullptr || !is_wanted_(symbol)) return nullptr;
    const std::string text = name.is(ValueKind::text) ? std::string(name.view()) : to_text(name, type);
    return &mentions_.emplace_back(Mention{role, name.range(), symbol, text});
  }

  void add_text(Role role, Range range, std::string_view text, const Symbol& symbol) {
    if (symbol.record != nullptr && is_wanted_(symbol)) mentions_.push_back({role, range, symbol, std::string(text)});
  }

  const Record* keyed(const Table& table, std::string_view key) {
    const std::vector<Value> parts = read_key(key, table, arena_);
    return parts.empty() ? nullptr : database_[table].index.find(parts);
  }

  void add_link(Role role, const Value& value, const Type& link) {
    if (!value.is_present() || value.has(Value::defaulted) || !is_in_reach(value.range())) return;
    for (const Type* target : targets_of(link)) {
      const Record* record =
          value.is(ValueKind::record) ? value.record : find_target(value, link, *target, database_, arena_);
      if (record == nullptr) continue;
      add(role, value, *target, {record, target->target});
      return;
    }
  }

  void look_in_cell(const Value& cell, const Field& field) {
    for_each_plain_value(cell, *field.type, field, [&](const Value& value, const Type& type, const Field& holder) {
      const Type& own = value.has(Value::removal) && holder.item_key != nullptr ? *holder.item_key->type : type;
      if (own.is_link()) add_link(Role::reference, value, own);
    });
  }

  void add_definition(const Stated& stated, const Value& name, const Field* field, Symbol symbol) {
    static const Type text{TypeKind::string};
    if (!name.is_present() || !is_in_reach(name.range())) return;
    symbol.record = statements_.record_of(stated);
    if (Mention* mention = add(Role::definition, name, field != nullptr ? field->type->innermost() : text, symbol)) {
      mention->statement = stated.statement.record->position;
      mention->is_implied = field != nullptr && is_implied(*field);
    }
  }

  void look_in(const Stated& stated) {
    const Table& table = stated.table;
    const Record& record = *stated.statement.record;
    if (!table.key.empty() && !stated.is_deletion())
      add_definition(stated, record[table.key[0]->index], table.key[0], {});
    for (const Field& field : FieldsOf(record)) {
      if (field.is_computed()) continue;
      const Value& cell = record[field.index];
      look_in_cell(cell, field);
      if (!field.unique || &field == table.single_key()) continue;
      for (const Value& item : cell.is(ValueKind::list) ? cell.items() : std::span(&cell, 1))
        add_definition(stated, item, &field, {.unique = &field});
    }
    if (stated.statement.directives != nullptr) look_in_directives(stated, *stated.statement.directives);
  }

  void look_in_directives(const Stated& stated, const Directives& directives) {
    const Table& table = stated.table;
    add_definition(stated, directives.name, nullptr, {.is_parent_name = true});
    for (const Value& name : directives.parents.is_present() ? directives.parents.items() : std::span<Value>()) {
      if (!name.is_present() || !is_in_reach(name.range())) continue;
      const Record* parent =
          table.parent_name ? statements_.parent_named(table, name.view()) : keyed(table, name.view());
      add_text(Role::parent, name.range(), name.view(), {parent, nullptr, table.parent_name.has_value()});
    }
    if (const Value& key = directives.deletes; key.is_present() && is_in_reach(key.range()))
      add_text(Role::deletion, key.range(), key.view(), {keyed(table, key.view())});
  }

  // A record that names no variant has the fields of one read only while it is linked.
  void look_in_late_variants(const Table& table) {
    const auto has_variants = [](const Field& field) { return field.is_variant(); };
    const auto may_hold_some = [&](const Field& field) {
      return !field.is_computed() && holds_field(field, has_variants);
    };
    const std::vector<const Field*> fields = fields_that(*table.shape, may_hold_some);
    const auto look_in_record = [&](const Record* record) {
      for (const Field* field : fields) look_in_cell(cell_of(*record, *field), *field);
    };
    std::ranges::for_each(database_[table].records, look_in_record);
    std::ranges::for_each(database_[table].abstract_records, look_in_record);
  }

  void add_literal(const Expression& given, const Type& link) {
    const Expression& literal = bare(&given);
    if (literal.operation == Operation::list) {
      for (const Expression* item : literal.operands) add_literal(*item, link);
    } else if (literal.operation == Operation::text || literal.operation == Operation::integer) {
      const std::string text =
          literal.operation == Operation::text ? std::string(literal.text->view()) : std::to_string(literal.integer);
      std::optional<Problem> problem;
      add_link(Role::literal, read_scalar(text, {}, link, arena_, problem).at(literal.range()), link);
    }
  }

  // As in `id == "axe"` and `material in ["iron", "wood"]`.
  void add_compared(const Expression& given, const Expression& literal) {
    const Expression& value = bare(&given);
    if (value.type->innermost().is_link()) return add_literal(literal, value.type->innermost());
    const Table* table = value.operation == Operation::field ? value.field->owner->table : nullptr;
    if (table != nullptr && (value.field == table->single_key() || value.field->unique)) {
      add_literal(literal, {.kind = TypeKind::reference,
                            .shape = table->shape,
                            .target = value.field != table->single_key() ? value.field : nullptr});
    }
  }

  void look_in(const Expression& expression) {
    const Operation operation = expression.operation;
    if (operation == Operation::lookup && expression.operands.size() == 1) {
      add_literal(*expression.operands[0], {.kind = TypeKind::reference, .shape = expression.table->shape});
    } else if (operation == Operation::entry || operation == Operation::contains) {
      for (const std::size_t side : {0U, 1U}) {
        const Type* key = bare(expression.operands[side]).type->key;
        if (key != nullptr && key->is_link()) add_literal(*expression.operands[1 - side], *key);
      }
    }
    if (operation == Operation::equal || operation == Operation::unequal || operation == Operation::contains) {
      add_compared(*expression.operands[0], *expression.operands[1]);
      add_compared(*expression.operands[1], *expression.operands[0]);
    }
  }

  // One that names no table is for its rule's, or else for any.
  template <class Entry>
  void add_entry(Role role, const Entry& entry) {
    if (!entry.key || !is_in_reach(entry.key_position)) return;
    const Rule* rule = database_.schema.find_rule(entry.rule);
    const Table* of_rule = rule != nullptr ? rule->sweep.table() : nullptr;
    for (const Table& table : database_.schema.tables) {
      if (entry.table.empty() ? of_rule == nullptr || of_rule == &table : entry.table == table.name)
        add_text(role, entry.key_position, *entry.key, {keyed(table, *entry.key)});
    }
  }

  Compilation& compilation_;
  const Database& database_;
  Statements statements_;
  std::function<bool(const Symbol&)> is_wanted_;
  const SourceFile* file_;
  Position position_;
  Arena arena_;
  std::vector<Mention> mentions_;
};

}  // namespace

Symbol Symbol::origin() const {
  const Field* field = unique != nullptr ? unique : record->shape->table->single_key();
  if (is_parent_name || field == nullptr || !field->type->is(TypeKind::reference)) return *this;
  const Value& cell = (*record)[field->index];
  return cell.is(ValueKind::record) ? Symbol{cell.record, field->type->target}.origin() : *this;
}

std::vector<Mention> find_mentions(OpenProject& project, const std::function<bool(const Symbol&)>& is_wanted) {
  return MentionFinder(project, is_wanted, nullptr, Position::none).find();
}

std::vector<Mention> mentions_at(const Question& question) {
  const SourceFile* file = question.project.source_of(question.path);
  if (file == nullptr || question.begin > file->text.size()) return {};
  return MentionFinder(
             question.project, [](const Symbol& /*symbol*/) { return true; }, file, file->at(question.begin))
      .find();
}

}  // namespace tabard
