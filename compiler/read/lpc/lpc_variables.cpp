#include "read/lpc/lpc_variables.h"

#include <algorithm>
#include <set>

namespace tabard {
namespace {

constexpr std::size_t most_versions = 16;
constexpr std::size_t most_writes = 64;
constexpr int deepest = 4;
constexpr std::size_t most_tokens_of_value = 200;

bool changes_its_operand(const LpcToken& token) {
  const std::string& text = token.text;
  const bool is_compound = text.size() == 2 && text[1] == '=' && text.find_first_of("+-*/%|&^") == 0;
  return token.kind == LpcToken::Kind::symbol && (is_compound || text == "++" || text == "--");
}

}  // namespace

LpcVariables::LpcVariables(const LpcProgram& program) : program_(program) { read_block({0, program.tokens().size()}); }

bool LpcVariables::is_variable(std::size_t at) const {
  const LpcToken& token = program_.tokens()[at];
  return token.kind == LpcToken::Kind::name && !token.value && !program_.is(at + 1, "(") &&
         !program_.is(at - 1, "->") && !program_.is(at - 1, ".");
}

void LpcVariables::note_write(std::size_t at, LpcSpan region) {
  const LpcTokens tokens = program_.tokens();
  if (at + 1 >= tokens.size()) return;
  const std::size_t after = program_.is(at + 1, "[") ? program_.partner(at + 1) + 1 : at + 1;
  if (program_.is(at + 1, "=")) {
    std::size_t end = at + 2;
    while (end < tokens.size() && end - at < most_tokens_of_value && !tokens[end].is(";") && !tokens[end].is(",") &&
           !tokens[end].closes())
      end = std::max(end, program_.partner(end)) + 1;
    writes_[tokens[at].text].push_back(
        {at, end - at < most_tokens_of_value && end <= tokens.size() ? program_.between(at + 2, end) : LpcTokens(),
         region});
  } else if (program_.is(after, "=") || (after < tokens.size() && changes_its_operand(tokens[after])) ||
             program_.is(at - 1, "++") || program_.is(at - 1, "--")) {
    writes_[tokens[at].text].push_back({at, {}, region});
  }
}

// Brackets nest only so far, which bounds the recursion.
void LpcVariables::read_block(LpcSpan block) {
  const LpcTokens tokens = program_.tokens();
  const auto is_label = [&](std::size_t at) { return tokens[at].is_word("case") || tokens[at].is_word("default"); };
  // The part of the block under one label, and a statement that a condition guards without braces.
  LpcSpan part = block;
  LpcSpan guarded;
  std::size_t filled_until = 0;
  for (std::size_t at = block.begin; at < block.end; ++at) {
    const LpcToken& token = tokens[at];
    const bool is_loop =
        token.is_word("for") || token.is_word("while") || token.is_word("foreach") || token.is_word("do");
    if (token.is("{")) {
      read_block({at + 1, program_.partner(at)});
      at = program_.partner(at);
    } else if (is_label(at)) {
      part = {at, at + 1};
      while (part.end < block.end && !is_label(part.end)) part.end = std::max(part.end, program_.partner(part.end)) + 1;
    } else if (is_loop || token.is_word("if") || token.is_word("else")) {
      const std::size_t body = program_.is(at + 1, "(") ? program_.partner(at + 1) + 1 : at + 1;
      if (body >= block.end) continue;
      std::size_t end = guarded.end;
      if (program_.is(body, "{")) {
        end = program_.partner(body);
      } else {
        if (!guarded.holds(body)) end = program_.end_of_statement(body);
        guarded = {body, end};
      }
      if (is_loop) loops_.push_back({at, end});
      if (token.is_word("foreach")) filled_until = body;
    } else if ((token.is_word("sscanf") || token.is_word("parse_command")) && program_.is(at + 1, "(")) {
      filled_until = program_.partner(at + 1);
    } else if (is_variable(at) && at < filled_until) {
      writes_[token.text].push_back({at, {}, part});
    } else if (is_variable(at)) {
      note_write(at, guarded.holds(at) ? guarded : part);
    }
  }
}

const LpcFunction* LpcVariables::function_at(std::size_t at) const {
  const std::vector<LpcFunction>& functions = program_.functions();
  const auto found = std::ranges::upper_bound(functions, at, {}, [](const LpcFunction& one) { return one.body.end; });
  return found != functions.end() && found->body.holds(at) ? &*found : nullptr;
}

std::vector<const LpcVariables::Write*> LpcVariables::writes_before(std::size_t use) const {
  static const Write changed{};
  const auto named = is_variable(use) ? writes_.find(program_.tokens()[use].text) : writes_.end();
  const LpcFunction* function = function_at(use);
  if (named == writes_.end() || function == nullptr) return {};
  const auto later = std::ranges::lower_bound(named->second, use, {}, &Write::at);
  std::vector<const Write*> found;
  for (auto write = std::reverse_iterator(later); write != named->second.rend() && function->body.holds(write->at);
       ++write) {
    // `x = x + 1` reads what was there before.
    if (!write->value.empty() && &program_.tokens()[use] <= &write->value.back()) continue;
    if (found.size() == most_writes) return {&changed};
    found.push_back(&*write);
    if (write->region.holds(use)) break;
  }
  // A loop may come round with a later value.
  const auto brings_later = [&](LpcSpan loop) {
    return loop.holds(use) && loop.holds(later->at) && (found.empty() || !loop.holds(found.back()->at));
  };
  if (later != named->second.end() && std::ranges::any_of(loops_, brings_later)) return {&changed};
  return found;
}

const LpcVariables::Write* LpcVariables::find_write(std::size_t use, LpcSpan branch) const {
  const std::vector<const Write*> writes = writes_before(use);
  if (std::ranges::any_of(writes, [](const Write* write) { return write->value.empty(); })) return nullptr;
  for (const Write* write : writes) {
    if (write->region.holds(use) || write->region.holds(branch.begin)) return write;
  }
  // A variable of the file that is written just once.
  const auto named = writes.empty() && is_variable(use) ? writes_.find(program_.tokens()[use].text) : writes_.end();
  if (named == writes_.end() || named->second.size() != 1 || named->second[0].value.empty()) return nullptr;
  const LpcFunction* function = function_at(use);
  const auto is_it = [&](const LpcToken& parameter) { return parameter.is_word(named->first); };
  const bool is_own = function != nullptr &&
                      (function->body.holds(named->second[0].at) || std::ranges::any_of(function->parameters, is_it));
  const LpcFunction* writer = function_at(named->second[0].at);
  // Until another function has run, it holds 0, unless that sets the object up.
  return is_own || (writer != nullptr && writer->name != "create" && writer->name != "reset") ? nullptr
                                                                                              : named->second.data();
}

std::vector<LpcSpan> LpcVariables::branches_for(std::span<const LpcCall* const> calls) const {
  std::set<LpcSpan> regions;
  bool has_way_past = true;
  for (const LpcCall* call : calls) {
    for (const LpcTokens argument : call->arguments) {
      for (const LpcToken& token : argument) {
        const auto use = static_cast<std::size_t>(&token - program_.tokens().data());
        const std::vector<const Write*> writes = writes_before(use);
        if (writes.empty() || std::ranges::any_of(writes, [](const Write* write) { return write->value.empty(); }))
          continue;
        has_way_past = has_way_past && writes.back()->region.holds(use);
        for (const Write* write : writes) {
          if (!write->region.holds(use)) regions.insert(write->region);
        }
      }
    }
  }
  std::vector<LpcSpan> branches;
  // Of several branches one is taken to run, as with `if` and `else`.
  if (regions.empty() || (regions.size() == 1 && has_way_past) || regions.size() > most_versions)
    branches.emplace_back();
  for (auto region = regions.begin(); region != regions.end() && regions.size() <= most_versions; ++region) {
    if (std::next(region) == regions.end() || !region->holds(std::next(region)->begin)) branches.push_back(*region);
  }
  return branches;
}

std::vector<LpcToken> LpcVariables::with_values(LpcTokens tokens, LpcSpan branch, int depth) const {
  std::vector<LpcToken> result(tokens.begin(), tokens.end());
  const auto first = static_cast<std::size_t>(tokens.data() - program_.tokens().data());
  std::size_t followed = 0;
  for (std::size_t i = 0; i < result.size() && depth < deepest && (depth == 0 || followed < 4); ++i) {
    const Write* write = find_write(first + i, branch);
    if (write == nullptr) continue;
    ++followed;
    std::vector<LpcToken> value = with_values(write->value, branch, depth + 1);
    // Alone, it is placed where its value is written.
    if (result.size() == 1) return value;
    value.insert(value.begin(), {LpcToken::Kind::symbol, "(", result[i].offset, result[i].end});
    value.push_back({LpcToken::Kind::symbol, ")", result[i].offset, result[i].end});
    result[i].value = std::make_shared<const std::vector<LpcToken>>(std::move(value));
  }
  return result;
}

}  // namespace tabard
