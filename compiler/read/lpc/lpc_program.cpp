#include "read/lpc/lpc_program.h"

#include <algorithm>

#include "base/limits.h"
#include "base/paths.h"
#include "base/text.h"
#include "read/lpc/lpc_constants.h"

namespace tabard {
namespace {

using Kind = LpcToken::Kind;

bool is_this_object(LpcTokens tokens) { return tokens.size() == 3 && tokens[0].text == "this_object"; }

// A macro that is not known stands for itself: `WEAPON` is `weapon`.
void add_kind(LpcObject& object, LpcTokens tokens) {
  object.kinds.push_back(lower(file_stem(lpc_text(tokens, HeaderMacros::ignored).value_or(tokens.back().text))));
  if (const auto path = lpc_text(tokens, HeaderMacros::followed)) object.other_kinds.push_back(lower(file_stem(*path)));
}

// Mudlibs have their own, such as `create_weapon`, `extra_reset` and `mudlib_setup`.
bool is_set_up_function(const std::string& written) {
  const std::string name = lower(written);
  return std::ranges::any_of(
      std::initializer_list<std::string>{"create", "reset", "setup"},
      [&](const std::string& word) { return name.starts_with(word) || name.ends_with("_" + word); });
}

}  // namespace

LpcProgram::LpcProgram(LpcSource source) : tokens_(std::move(source.tokens)), problem_(std::move(source.problem)) {
  pair_brackets();
  read_top_level();
  for (std::vector<LpcToken>& code : source.unused_code) add_unused_code(std::move(code));
  // From here on the tokens do not move, so spans of them hold.
  for (LpcFunction& function : functions_) read_body(function);
  number_clones();
  find_own_calls();
}

bool LpcProgram::is_cloning(std::size_t at) const {
  return is_call(at) && (tokens_[at].text == "clone_object" || tokens_[at].text == "new") && !arguments_of(at).empty();
}

std::vector<LpcTokens> LpcProgram::arguments_of(std::size_t call) const {
  return split_at_commas(between(call + 2, partner_[call + 1]));
}

std::size_t LpcProgram::end_of_statement(std::size_t at) const {
  while (at < tokens_.size() && !is(at, ";") && !is(at, "}")) at = std::max(at, partner_[at]) + 1;
  return std::min(at, tokens_.size());
}

// Tokens from the first bracket that does not pair up are dropped.
void LpcProgram::pair_brackets() {
  partner_.resize(tokens_.size());
  std::vector<std::size_t> open;
  std::size_t at = 0;
  for (; at < tokens_.size() && open.size() < limits::nesting; ++at) {
    if (tokens_[at].opens()) open.push_back(at);
    if (!tokens_[at].closes()) continue;
    if (open.empty() || !contains("()[]{}", tokens_[open.back()].text + tokens_[at].text)) break;
    partner_[partner_[at] = open.back()] = at;
    open.pop_back();
  }
  if (open.empty() && at == tokens_.size()) return;
  const LpcToken& culprit = tokens_[open.empty() ? at : open.back()];
  if (!problem_)
    problem_ = {"this " + quote(culprit.text) + (open.empty() ? " closes nothing" : " is never closed"),
                culprit.offset};
  tokens_.resize(at);
  partner_.resize(at);
  for (const std::size_t bracket : open) partner_[bracket] = at;
}

void LpcProgram::add_unused_code(std::vector<LpcToken> code) {
  if (problem_ || code.empty()) return;
  code.insert(code.begin(), {Kind::symbol, "{", code.front().offset, code.front().end});
  code.push_back({Kind::symbol, "}", code.back().offset, code.back().end});
  const std::size_t first = tokens_.size();
  for (LpcToken& token : code) token.is_expanded = true;
  const LpcProgram alone({.tokens = code});
  if (alone.problem_ || alone.partner_[0] != code.size() - 1) return;
  std::ranges::move(code, std::back_inserter(tokens_));
  for (std::size_t at = 0; at < alone.tokens_.size(); ++at)
    partner_.push_back(alone.tokens_[at].opens() || alone.tokens_[at].closes() ? first + alone.partner_[at] : 0);
  functions_.push_back({"", {first, tokens_.size() - 1}});
}

void LpcProgram::read_top_level() {
  for (std::size_t at = 0; at < tokens_.size(); at = std::max(at, partner_[at]) + 1) {
    if (tokens_[at].is_word("inherit") && end_of_statement(at) > at + 1) {
      if (objects_[0].kinds.empty()) objects_[0].at = at;
      add_kind(objects_[0], between(at + 1, end_of_statement(at)));
      at = end_of_statement(at) - 1;
    } else if (is_call(at) && is(partner_[at + 1] + 1, "{")) {
      functions_.push_back({tokens_[at].text, {partner_[at + 1] + 1, partner_[partner_[at + 1] + 1]}});
    }
  }
}

// The variable, such as `w` or `w[0]`, that ends before `end`.
std::string LpcProgram::variable_before(std::size_t end) const {
  const std::size_t last = end - 1;
  const bool is_bracketed = (is(last, "]") || is(last, ")")) && partner_[last] > 0 && last - partner_[last] < 16;
  std::string name;
  for (const LpcToken& token : between(is_bracketed ? partner_[last] - 1 : last, end)) name += token.text;
  return name;
}

LpcObject& LpcProgram::add_clone(std::size_t call, const std::string& variable, std::size_t at) {
  LpcObject& clone = objects_.emplace_back(LpcObject{"#" + variable, at});
  add_kind(clone, arguments_of(call)[0]);
  return clone;
}

void LpcProgram::read_assignment(std::size_t equals) {
  const std::string variable = variable_before(equals);
  const std::size_t value = is(equals + 1, "(") && partner_[equals + 1] == equals + 3 ? equals + 4 : equals + 1;
  clones_.erase(variable);
  if (!is_cloning(value)) return;
  assigned_call_ = value;
  clones_[variable] = &add_clone(value, variable, equals - 1);
  clones_[variable]->is_expanded = tokens_[value].is_expanded;
}

void LpcProgram::read_call(std::size_t at, std::size_t depth, LpcFunction& function) {
  if (at != assigned_call_ && is_cloning(at)) add_clone(at, "", at);
  LpcCall call{.at = at,
               .name = tokens_[at].text,
               .arguments = arguments_of(at),
               .depth = depth,
               .function = function.body.begin};
  std::size_t first = at;
  if (is(at - 1, "->")) first = is(at - 2, "]") || is(at - 2, ")") ? partner_[at - 2] - 1 : at - 2;
  const std::size_t last = partner_[at + 1] + 1;
  const bool stands_alone =
      first > 0 && (is(first - 1, ";") || is(first - 1, "{") || is(first - 1, "}")) && is(last, ";");
  if (stands_alone && !tokens_[at].is_expanded && !tokens_[last].is_expanded) call.statement = between(first, last + 1);
  const bool is_guarded =
      first > 0 && first < tokens_.size() &&
      (is(first - 1, ")") || is(first - 1, ":") || is(first - 1, "::") || tokens_[first - 1].is_word("else"));
  call.is_for_effect = stands_alone || (is_guarded && is(last, ";"));

  std::string receiver = is(at - 1, "->") ? variable_before(at - 1) : "";
  const bool names_function = call.name == "call_other" && call.arguments.size() >= 2;
  if (const auto name = names_function ? lpc_text(call.arguments[1], HeaderMacros::followed) : std::nullopt) {
    for (const LpcToken& token : call.arguments[0]) receiver += token.text;
    call.name = *name;
    call.arguments.erase(call.arguments.begin(), call.arguments.begin() + 2);
  }
  if (const auto clone = clones_.find(receiver); clone != clones_.end()) {
    clone->second->has_functions = clone->second->has_functions || std::ranges::any_of(call.arguments, is_this_object);
    clone->second->calls.push_back(call);
  }
  // What a function calls counts whatever the receiver, but only its own object is set up by it.
  call.is_on_another = !receiver.empty() && receiver != "this_object()";
  function.calls.push_back(std::move(call));
}

void LpcProgram::read_body(LpcFunction& function) {
  if (!function.name.empty()) function.parameters = between(partner_[function.body.begin - 1], function.body.begin);
  std::size_t depth = 0;
  for (std::size_t at = function.body.begin + 1; at < function.body.end; ++at) {
    if (is(at, "{")) {
      ++depth;
    } else if (is(at, "}")) {
      --depth;
    } else if (is(at, "=")) {
      read_assignment(at);
    } else if (tokens_[at].is_word("return")) {
      if (end_of_statement(at) > at + 1) function.returns.push_back(between(at + 1, end_of_statement(at)));
    } else if (is_call(at)) {
      read_call(at, depth, function);
    }
  }
}

// Those that are written out count first, so that their ids do not depend on which headers are at hand.
void LpcProgram::number_clones() {
  std::map<std::string, int> uses;
  for (const bool is_expanded : {false, true}) {
    for (LpcObject& object : objects_) {
      const int use = object.suffix.empty() || object.is_expanded != is_expanded ? 0 : ++uses[object.suffix];
      if (use > 1) object.suffix += "-" + std::to_string(use);
    }
  }
}

// What sets the file's own object up: its constructors, and the functions of the file that they call.
void LpcProgram::find_own_calls() {
  objects_[0].has_functions = true;
  std::map<std::string_view, const LpcFunction*> unvisited;
  std::vector<std::string> others;
  for (const LpcFunction& function : functions_) {
    unvisited.emplace(function.name, &function);
    if (is_set_up_function(function.name)) others.push_back(function.name);
  }
  for (std::vector<std::string> pending : {std::vector<std::string>{"create", "reset", "setup"}, others}) {
    for (std::size_t i = 0; i < pending.size(); ++i) {
      const auto function = unvisited.extract(pending[i]);
      for (const LpcCall& call : function ? std::span(function.mapped()->calls) : std::span<const LpcCall>()) {
        if (call.is_on_another) continue;
        objects_[0].calls.push_back(call);
        pending.push_back(call.name);
      }
    }
  }
}

}  // namespace tabard
