#include "driver/query.h"

#include <fmt/format.h>

#include "base/suggest.h"
#include "base/text.h"
#include "database/value_text.h"
#include "evaluate/computed_fields.h"
#include "evaluate/evaluator.h"
#include "load/scalar.h"
#include "show/values.h"

namespace tabard {

std::optional<std::string> answer(const Program& expression, std::string_view format, Compilation& compilation,
                                  Findings& findings) {
  Evaluator evaluator(compilation.shared_work());
  evaluator.begin(expression.slots, nullptr);
  const Expression& root = *expression.root;
  Value value = evaluator.evaluate(root);
  // A table that was not read whole is unknown to a sum, but what was read can still be listed.
  if (root.operation == Operation::table) {
    std::vector<Value> records;
    for (Record* record : (*compilation.database())[*root.table].records) records.push_back(Value::of_record(record));
    value = make_list(records, compilation.schema().arena);
  }
  bool has_failed = value.is(ValueKind::failed);
  const DistributionOf distribution_of = [&](const Value& dice) {
    const Distribution* outcomes = evaluator.distribution(dice, root);
    has_failed = has_failed || outcomes == nullptr;
    return outcomes;
  };
  auto* write = value_as_text;
  if (format == "json") write = value_as_json;
  if (format == "csv") write = value_as_csv;
  std::string text = write(value, *root.type, distribution_of);
  if (!has_failed) return text;
  report_failure(findings, evaluator.failure(), "the expression", Position::none);
  return std::nullopt;
}

Result<const Record*> find_record(const Database& database, const std::string& table, const std::string& key) {
  const Table* found = find_named(database.schema.tables, table);
  if (found == nullptr)
    return Failure{fmt::format("there is no table {}; {}", quote(table),
                               suggest_or_list(table, names_of(database.schema.tables)).text)};
  const TableContent& content = database[*found];
  Arena arena;
  const std::vector<Value> parts = read_key(key, *found, arena);
  if (const Record* record = parts.empty() ? nullptr : content.index.find(parts)) return record;
  Suggestion suggestion(key);
  for (const Record* record : content.records) {
    const std::string name = key_text(*record).value_or(found->key.empty() ? std::to_string(record->row) : "");
    if (name == key) return record;
    suggestion.consider(name);
  }
  return Failure{fmt::format("{} has no record {}{}{}", quote(table), quote(key), suggestion.best().empty() ? "" : "; ",
                             suggestion.help().text)};
}

}  // namespace tabard
