#include "tune/proposal.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "print/markdown.h"
#include "print/terminal.h"

namespace tabard {
namespace {

constexpr const char* nothing_to_tune = "Nothing to tune.\n";

std::vector<std::string> rules_of(const Proposal::Change& change) {
  std::vector<std::string> rules;
  for (const Finding* finding : change.clears) {
    if (std::ranges::count(rules, finding->rule) == 0) rules.push_back(finding->rule);
  }
  return rules;
}

// With the records that have them, where those are others than the one that changes.
std::string clears_text(const Proposal::Change& change) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> keys;
  bool is_of_others = false;
  for (const Finding* finding : change.clears) {
    if (!finding->key || std::ranges::count(keys, *finding->key) > 0) continue;
    keys.push_back(*finding->key);
    is_of_others = is_of_others || finding->table != change.table || finding->key != change.key;
  }
  std::string rules = join(rules_of(change), ", ");
  if (!is_of_others) return rules;
  return rules + " for " + (keys.size() > most_named ? counted(keys.size(), "record") : join(keys, ", "));
}

void write_value(JsonWriter& json, const std::string& text, bool is_number) {
  const std::optional<double> real = is_number ? parse_real(text) : std::nullopt;
  if (!real) {
    json.text(text);
  } else if (const std::optional<std::int64_t> whole = parse_integer(text)) {
    json.integer(*whole);
  } else {
    json.real(*real);
  }
}

std::string subject_of(const Finding& finding) {
  if (finding.key) return finding.item.empty() ? *finding.key : fmt::format("{} ({})", *finding.key, finding.item);
  return finding.table.empty() ? finding.item : "a record of " + finding.table;
}

}  // namespace

std::string proposal_as_text(const Proposal& proposal) {
  std::string text;
  for (auto change = proposal.changes.begin(); change != proposal.changes.end();) {
    const std::string& table = change->table;
    Grid grid;
    for (; change != proposal.changes.end() && change->table == table; ++change) {
      grid.rows.push_back({{"  " + change->key},
                           {fmt::format("{} {} → {}", change->field, change->before, change->after)},
                           {"clears " + clears_text(*change)},
                           {change->remark.empty() ? "" : "(" + change->remark + ")"}});
    }
    text += printable(table) + "\n" + grid.aligned(200);
  }
  for (const auto& [finding, reason] : proposal.unsolved) {
    const std::string subject = subject_of(*finding);
    text +=
        printable(fmt::format("Not solved: {}{}{}: {}.", subject, subject.empty() ? "" : ", ", finding->rule, reason)) +
        "\n";
  }
  return text.empty() ? nothing_to_tune : text;
}

std::string proposal_as_markdown(const Proposal& proposal) {
  std::string text;
  for (auto change = proposal.changes.begin(); change != proposal.changes.end();) {
    const std::string& table = change->table;
    std::vector<std::string> rows;
    for (; change != proposal.changes.end() && change->table == table; ++change) {
      rows.push_back(fmt::format("| {} | {} | {} | {} | {} | {} |", markdown_code(change->key),
                                 markdown_code(change->field), markdown_code(change->before),
                                 markdown_code(change->after), markdown_code(clears_text(*change)), change->remark));
    }
    text += "### " + markdown_code(table) +
            "\n\n| Record | Field | Before | After | Clears | |\n|---|---|--:|--:|---|---|\n" + markdown_rows(rows);
  }
  std::vector<std::string> rows;
  rows.reserve(proposal.unsolved.size());
  for (const auto& [finding, reason] : proposal.unsolved)
    rows.push_back(fmt::format("| {} | {} | {} |", markdown_code(subject_of(*finding)), markdown_code(finding->rule),
                               markdown_code(reason)));
  if (!rows.empty()) text += "### Not solved\n\n| Record | Rule | Reason |\n|---|---|---|\n" + markdown_rows(rows);
  return text.empty() ? nothing_to_tune : text;
}

void write_proposal(JsonWriter& json, const Proposal& proposal) {
  json.key("version").integer(1).key("changes").open_array();
  for (const Proposal::Change& change : proposal.changes) {
    json.open_object().key("table").text(change.table).key("key").text(change.key).key("field").text(change.field);
    write_value(json.key("old"), change.before, change.is_number);
    write_value(json.key("new"), change.after, change.is_number);
    json.key("clears").open_array();
    for (const std::string& rule : rules_of(change)) json.text(rule);
    json.close();
    if (change.is_in_doubt) json.key("in_doubt").boolean(true);
    json.close();
  }
  json.close().key("unsolved").open_array();
  for (const auto& [finding, reason] : proposal.unsolved) {
    json.open_object();
    for (const auto& [name, text] :
         {std::pair("table", finding->table.empty() ? std::nullopt : std::optional(finding->table)),
          std::pair("key", finding->key)}) {
      json.key(name);
      if (text) {
        json.text(*text);
      } else {
        json.null();
      }
    }
    json.key("rule").text(finding->rule).key("reason").text(reason).close();
  }
  json.close();
}

}  // namespace tabard
