#include "generate/cpp_spelling.h"

#include <fmt/format.h>

#include "base/text.h"
#include "generate/names.h"

namespace tabard::cpp {

std::set<std::string> reserved_words() {
  const auto words = split(
      "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class "
      "compl concept const consteval constexpr "
      "constinit const_cast continue co_await co_return co_yield decltype default delete do double dynamic_cast else "
      "enum explicit export extern false float "
      "for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private "
      "protected public register "
      "reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template "
      "this thread_local throw true try typedef "
      "typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq std tabard "
      "tabard_field tabard_field_or_literal TabardRecord RecordView assert errno offsetof stdin stdout stderr "
      "unix linux i386 major minor min max near far small interface alloca NULL EOF NAN INFINITY DOMAIN OVERFLOW "
      "UNDERFLOW HUGE TRUE FALSE ERROR DELETE IN OUT "
      "OPTIONAL CONST VOID DEBUG NDEBUG BUFSIZ BIG_ENDIAN LITTLE_ENDIAN EXIT_SUCCESS EXIT_FAILURE EPERM EIO EBUSY "
      "EEXIST ERANGE EDOM",
      " ");
  return {words.begin(), words.end()};
}

std::string string_literal(std::string_view text) {
  std::string result = "\"";
  for (const char c : text)
    result += c >= ' ' && c < 0x7F && !contains("\"\\?", {&c, 1})
                  ? std::string{c}
                  : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  return contains(text, {"\0", 1}) ? fmt::format("::std::string_view({}\", {})", result, text.size()) : result + '"';
}

std::string signed_literal(std::int64_t number) {
  return number == INT64_MIN ? "::tabard::runtime::unrecognised" : std::to_string(number);
}

std::string comment(std::string_view indentation, std::string_view doc) {
  return doc.empty() ? "" : fmt::format("{}/// {}\n", indentation, comment_text(doc));
}

bool may_be_macro(const std::string& identifier) {
  constexpr std::string_view known =
      " check checkf checkCode checkSlow verify verifyf ensure ensureAlways unimplemented pascal cdecl hyper emit "
      "signals slots "
      "foreach forever None Bool Status Success Always Above Below Complex Convex Expose True False Yield ";
  return contains(known, " " + identifier + " ") ||
         (identifier.size() > 1 && upper(identifier) == identifier && !identifier.ends_with('_'));
}

std::string shielded(const std::string& code, const std::set<std::string>& identifiers) {
  std::string before;
  std::string after;
  for (const std::string& identifier : identifiers) {
    if (identifier == "defined") continue;
    before += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", identifier);
    after += fmt::format("#pragma pop_macro(\"{}\")\n", identifier);
  }
  return "// The schema's names are kept from any macros of the same spelling, which come back at the end.\n" + before +
         "\n" + code + "\n" + after;
}

}  // namespace tabard::cpp
