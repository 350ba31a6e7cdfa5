#include "read/lpc/lpc_preprocessor.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/text.h"
#include "read/lpc/lpc_constants.h"

namespace tabard {
namespace {

using Kind = LpcToken::Kind;

// Macros and headers may name each other in a circle, or double at each step. These bound both.
constexpr std::size_t deepest = 32;
constexpr std::size_t most_headers = 1000;
constexpr std::size_t spare_steps = 500'000;

struct Macro {
  std::optional<std::vector<std::string>> parameters;
  std::vector<LpcToken> body;
  bool is_foreign = false, is_used = false, is_open = false;
};

bool is_code(LpcTokens tokens) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool is_call = tokens[i].is("(") && i > 0 && tokens[i - 1].kind == Kind::name;
    const bool is_block = tokens[i].is("{") && (i == 0 || !tokens[i - 1].is("("));
    if (is_call || is_block || tokens[i].is(";") || tokens[i].is("=") || tokens[i].is("->") ||
        tokens[i].is_word("inherit"))
      return true;
  }
  return tokens.empty() || split_at_commas(tokens).size() > 1;
}

// The state of the `#if`s that are open in one file.
class Conditions {
 public:
  bool is_on() const { return open_.empty() || open_.back() == Branch::taken; }
  bool is_waiting() const { return !open_.empty() && open_.back() == Branch::waiting; }

  void open(bool holds) {
    const Branch branch = holds ? Branch::taken : Branch::waiting;
    open_.push_back(is_on() ? branch : Branch::past);
  }
  void turn(bool holds) {
    if (open_.empty()) return;
    if (!is_waiting()) open_.back() = Branch::past;
    if (is_waiting() && holds) open_.back() = Branch::taken;
  }
  void close() {
    if (!open_.empty()) open_.pop_back();
  }

 private:
  enum class Branch : std::uint8_t { waiting, taken, past };
  std::vector<Branch> open_;
};

class Preprocessor {
 public:
  Preprocessor(std::string_view text, const IncludeFinder& find_include)
      : find_include_(find_include), steps_left_(spare_steps + text.size()) {}

  LpcSource run(std::string_view text, std::string_view path) {
    source_.problem = read(text, path, nullptr);
    std::vector<Macro*> unused;
    for (auto& [name, macro] : macros_) {
      if (!macro.is_foreign && !macro.is_used && !macro.parameters && !macro.body.empty() && is_code(macro.body))
        unused.push_back(&macro);
    }
    std::ranges::sort(unused, {}, [](const Macro* macro) { return macro->body[0].offset; });
    for (Macro* macro : unused) {
      if (!macro->is_used) source_.unused_code.push_back(expanded(macro->body));
    }
    return std::move(source_);
  }

 private:
  // `include` stands for the directive in the file itself that led to this header, if it is one.
  std::optional<LpcProblem> read(std::string_view text, std::string_view path, const LpcToken* include) {
    LpcLexer lexer(text);
    Conditions conditions;
    std::vector<LpcToken> pending;
    const auto flush = [&] {
      if (include != nullptr) adopt(pending, *include);
      std::ranges::move(expanded(std::exchange(pending, {})), std::back_inserter(source_.tokens));
    };
    while (lexer.has_more()) {
      if (lexer.is_at_directive()) {
        flush();
        follow_directive(lexer, conditions, path, include);
      } else if (conditions.is_on()) {
        pending.push_back(lexer.token());
      } else {
        lexer.skip_line();
      }
    }
    flush();
    return lexer.problem();
  }

  static void adopt(std::vector<LpcToken>& tokens, const LpcToken& place) {
    for (LpcToken& token : tokens) {
      token.offset = place.offset;
      token.end = place.end;
      token.is_expanded = true;
    }
  }

  void follow_directive(LpcLexer& lexer, Conditions& conditions, std::string_view path, const LpcToken* include) {
    const std::size_t start = lexer.offset();
    const std::string name = lexer.directive_name();
    if (name == "ifdef" || name == "ifndef") {
      conditions.open(macros_.contains(lexer.word()) == (name == "ifdef"));
    } else if (name == "if") {
      conditions.open(conditions.is_on() && may_hold(lexer.skip_line()));
    } else if (name == "else" || name == "elif") {
      conditions.turn(name == "else" || (conditions.is_waiting() && may_hold(lexer.skip_line())));
    } else if (name == "endif") {
      conditions.close();
    } else if (conditions.is_on() && name == "define") {
      define(lexer, include != nullptr);
    } else if (conditions.is_on() && name == "undef") {
      macros_.erase(lexer.word());
    } else if (conditions.is_on() && name == "include") {
      const std::string_view line = trim(lexer.skip_line());
      const LpcToken directive{Kind::name, name, start, lexer.offset()};
      read_header(line, path, include != nullptr ? *include : directive);
    }
    lexer.skip_line();
  }

  // The driver defines macros of its own, so a condition holds unless it is plainly 0.
  bool may_hold(std::string_view condition) {
    LpcLexer lexer(condition);
    const std::vector<LpcToken> tokens = expanded(lexer.rest_of_line());
    if (tokens.size() > 1 && tokens[0].text == "0" && tokens[1].is("&&")) return false;
    return lpc_text(tokens, HeaderMacros::followed) != "0";
  }

  void define(LpcLexer& lexer, bool is_foreign) {
    const std::string name = lexer.word();
    const bool has_parameters = lexer.is_next("(");
    Macro macro{.body = lexer.rest_of_line(), .is_foreign = is_foreign};
    if (has_parameters) {
      const std::size_t close = std::min(find_closing(macro.body, 0) + 1, macro.body.size());
      macro.parameters.emplace();
      for (const LpcToken& token : std::span(macro.body).first(close)) {
        if (token.kind == Kind::name) macro.parameters->push_back(token.text);
      }
      macro.body.erase(macro.body.begin(), macro.body.begin() + static_cast<std::ptrdiff_t>(close));
    }
    macros_.insert_or_assign(name, std::move(macro));
  }

  void read_header(std::string_view line, std::string_view from, const LpcToken& include) {
    const bool is_quoted = line.starts_with('"');
    const std::size_t end = line.find(is_quoted ? '"' : '>', 1);
    if (!find_include_ || end == npos || headers_open_ >= deepest || ++headers_read_ > most_headers) return;
    const IncludedFile* header = find_include_(line.substr(1, end - 1), is_quoted, from);
    if (header == nullptr || !spend(header->text.size() / 16)) return;
    const std::size_t before = source_.tokens.size();
    ++headers_open_;
    // Its faults are not this file's.
    if (read(header->text, header->path, &include)) source_.tokens.resize(before);
    --headers_open_;
  }

  bool spend(std::size_t steps) {
    steps_left_ -= std::min(steps, steps_left_);
    return steps_left_ > 0;
  }

  std::vector<LpcToken> substituted(const Macro& macro, LpcTokens arguments, const LpcToken& use) {
    std::vector<std::vector<LpcToken>> values;
    for (const LpcTokens argument : split_at_commas(arguments)) values.push_back(expanded(argument));
    std::vector<LpcToken> body = macro.body;
    if (macro.is_foreign) adopt(body, use);
    if (!macro.parameters) return body;
    values.resize(macro.parameters->size());
    std::vector<LpcToken> result;
    for (LpcToken& token : body) {
      const auto parameter =
          token.kind == Kind::name ? std::ranges::find(*macro.parameters, token.text) : macro.parameters->end();
      if (parameter == macro.parameters->end()) {
        result.push_back(std::move(token));
      } else if (const auto& value = values[static_cast<std::size_t>(parameter - macro.parameters->begin())];
                 spend(weight_of(value))) {
        result.insert(result.end(), value.begin(), value.end());
      }
    }
    return result;
  }

  static std::size_t weight_of(LpcTokens tokens) {
    std::size_t weight = 1;
    for (const LpcToken& token : tokens) weight += 1 + token.text.size() / 64;
    return weight;
  }

  std::vector<LpcToken> expanded(LpcTokens tokens) {
    std::vector<LpcToken> result;
    result.reserve(tokens.size());
    ++depth_;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const auto found =
          tokens[at].kind == Kind::name && !tokens[at].value ? macros_.find(tokens[at].text) : macros_.end();
      Macro* macro = found != macros_.end() && !found->second.is_open && depth_ < deepest && steps_left_ > 0
                         ? &found->second
                         : nullptr;
      const auto is_called = [&](std::size_t name) { return name + 1 < tokens.size() && tokens[name + 1].is("("); };
      std::size_t last = at;
      if (macro != nullptr && macro->parameters) last = is_called(at) ? find_closing(tokens, at + 1) : tokens.size();
      if (macro == nullptr || !spend(weight_of(macro->body) + (macro->parameters && is_called(at) ? last - at : 0)) ||
          last == tokens.size()) {
        result.push_back(tokens[at]);
        continue;
      }
      LpcToken use = tokens[at];
      use.end = std::max(use.end, tokens[last].end);
      const std::vector<LpcToken> body =
          substituted(*macro, last > at ? tokens.subspan(at + 2, last - at - 2) : LpcTokens(), use);
      macro->is_used = macro->is_open = true;
      std::vector<LpcToken> value = expanded(body);
      macro->is_open = false;
      at = last;
      if (steps_left_ == 0) {
        result.push_back(std::move(use));
      } else if (is_code(value) || is_called(last)) {
        for (LpcToken& token : value) result.emplace_back(std::move(token)).is_expanded = true;
      } else {
        use.value = std::make_shared<const std::vector<LpcToken>>(std::move(value));
        use.is_foreign = macro->is_foreign;
        result.push_back(std::move(use));
      }
    }
    --depth_;
    return result;
  }

  const IncludeFinder& find_include_;
  std::size_t steps_left_;
  std::size_t depth_ = 0, headers_open_ = 0, headers_read_ = 0;
  std::unordered_map<std::string, Macro> macros_;
  LpcSource source_;
};

}  // namespace

LpcSource preprocess_lpc(std::string_view text, std::string_view path, const IncludeFinder& find_include) {
  return Preprocessor(text, find_include).run(text, path);
}

}  // namespace tabard
