#include "evaluate/sweep.h"

#include "database/value_text.h"

namespace tabard {
namespace {

bool run_loops(const Sweep& sweep, std::uint32_t depth, Evaluator& evaluator,
               const std::function<bool(const Value&)>& visit) {
  if (depth == sweep.loops.size()) {
    Value holds = Value::of_boolean(true);
    if (sweep.when != nullptr && evaluator.need(*sweep.when, holds) && holds.integer == 0) return true;
    return visit(holds);
  }
  const Value list = evaluator.evaluate(*sweep.loops[depth]);
  // An optional list that is not there has no items.
  if (!list.is_present()) return list.is_known() || visit(blamed(list, *sweep.loops[depth]));
  const Assumptions of_list = evaluator.assumed();
  for (const Value& item : list.items()) {
    evaluator.assumed() = of_list;
    evaluator.clear_slots(depth + 1);
    evaluator.slot(depth + 1) = item;
    if (!run_loops(sweep, depth + 1, evaluator, visit)) return false;
  }
  return true;
}

}  // namespace

void run_sweep(const Sweep& sweep, Record* record, Evaluator& evaluator,
               const std::function<bool(const Value&)>& visit) {
  evaluator.begin(sweep.slots, record);
  run_loops(sweep, 0, evaluator, visit);
}

std::string render(const Message& message, Evaluator& evaluator, Finding* finding) {
  std::string text;
  for (const Message::Part& part : message.parts) {
    text += part.text;
    if (part.value == nullptr) continue;
    const Value value = evaluator.evaluate(*part.value);
    if (value.is(ValueKind::failed) && finding != nullptr)
      finding->with_note(evaluator.failure().at->range(),
                         "`?` stands for this, which failed: " + evaluator.failure().message);
    text += !value.is_known()                            ? "?"
            : value.is_present() && !part.format.empty() ? format_number(value, part.format)
                                                         : to_text(value, *part.value->type);
  }
  return text;
}

}  // namespace tabard
