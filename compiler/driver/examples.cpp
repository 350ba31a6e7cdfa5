#include "driver/examples.h"

#include <algorithm>

#include "base/text.h"
#include "evaluate/computed_fields.h"
#include "evaluate/evaluator.h"
#include "rules/run_rules.h"
#include "rules/violation.h"

namespace tabard {
namespace {

// The content that an example runs on. A built-in pack's examples run on its own params, whatever the project sets.
struct Stage {
  Stage(Compilation& compilation, const Node* example, Position position) : database(compilation.schema()) {
    const LoadOptions options{.example = example,
                              .uses_first_params = compilation.sources().file_at(position)->is_built_in()};
    if (load_literals(database, options, faults))
      load_content(database, options, compilation.files(), compilation.sources(), faults);
    shared.emplace(database);
    compute_fields(database, *shared, faults);
  }

  Database database;
  std::optional<SharedWork> shared;
  Findings faults;
};

void run_claim(const Function& function, const Program& claim, Stage& stage, Findings& findings) {
  Evaluator evaluator(*stage.shared);
  evaluator.begin(claim.slots, nullptr);
  Value holds;
  if (evaluator.need(*claim.root, holds) && holds.integer != 0) return;
  std::string why = "it meets an unknown value";
  if (holds.is_present()) {
    why = explain_condition(*claim.root, evaluator);
  } else if (!holds.is(ValueKind::unknown)) {
    why = evaluator.failure().message;
  }
  report(findings, built_in::example, claim.root->position,
         "this example of " + quote(function.name) + " fails: " + why)
      .with_length(claim.root->length);
}

void run_case(const Rule& rule, const Node& example, bool should_pass, Compilation& compilation, Findings& findings) {
  Stage stage(compilation, &example, example.position);
  Findings found;
  const Rule* rules = &rule;
  const std::size_t skipped = has_errors(stage.faults) ? 0 : run_rules({&rules, 1}, *stage.shared, 1, found).skipped;
  append(stage.faults, std::move(found));
  const auto fault = std::ranges::find_if(stage.faults, [&](const Finding& one) {
    return one.rule == rule.id ? should_pass : one.severity == Severity::error;
  });
  const bool has_finding = std::ranges::count(stage.faults, rule.id, &Finding::rule) > 0;
  if (fault == stage.faults.end() && (should_pass ? skipped == 0 : has_finding)) return;
  std::string why = skipped > 0 ? "the rule needs a field that it leaves out" : "the rule finds nothing";
  if (fault != stage.faults.end()) why = fault->message;
  Finding& finding =
      report(findings, built_in::example, example.position,
             "this example should " + std::string(should_pass ? "pass " : "fail ") + quote(rule.id) + ", but: " + why);
  if (fault != stage.faults.end()) finding.with_note(fault->position, "here");
}

}  // namespace

std::size_t run_examples(Compilation& compilation, Findings& findings) {
  static const Node no_records{.kind = NodeKind::map};
  std::size_t count = 0;
  std::map<bool, Stage> stages;
  for (const Function& function : compilation.schema().functions) {
    for (const Program& claim : function.examples) {
      // The project's own functions may read its content.
      const bool is_built_in = compilation.sources().file_at(claim.root->position)->is_built_in();
      run_claim(function, claim,
                stages.try_emplace(is_built_in, compilation, is_built_in ? &no_records : nullptr, claim.root->position)
                    .first->second,
                findings);
      ++count;
    }
  }
  for (const Rule& rule : compilation.schema().rules) {
    // A project that has changed what a pack's rule tests has outdated that rule's examples.
    const auto is_built_in = [&](Position position) { return compilation.sources().file_at(position)->is_built_in(); };
    const bool is_changed =
        !is_built_in(rule.require->position) || (rule.sweep.when != nullptr && !is_built_in(rule.sweep.when->position));
    for (const auto* examples : {&rule.passing, &rule.failing}) {
      for (const Node* example : *examples) {
        if (is_changed && is_built_in(example->position)) continue;
        run_case(rule, *example, examples == &rule.passing, compilation, findings);
        ++count;
      }
    }
  }
  put_in_order(findings, compilation.sources());
  return count;
}

}  // namespace tabard
