#include "read/language_tag.h"

#include "base/paths.h"
#include "base/text.h"

namespace tabard {
namespace {

constexpr std::string_view two_letter_codes =
    "aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ee el en eo "
    "es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io is it iu ja jv ka "
    "kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng "
    "nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su "
    "sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu";

bool holds_languages(std::string_view folder) {
  const std::string name = lower(folder);
  return name.starts_with("local") || name.starts_with("lang") || name.starts_with("translation") || name == "i18n" ||
         name == "l10n" || name == "po";
}

}  // namespace

bool is_language_tag(std::string_view name) {
  const std::string_view code = name.substr(0, name.find_first_of("-_@"));
  const std::string_view rest = name.substr(code.size());
  if (!std::ranges::all_of(code, is_letter) || rest.size() > 10) return false;
  if (code.size() == 2) return contains(two_letter_codes, lower(code));
  return code.size() == 3 && code == lower(code) && rest.size() == 3 && rest == upper(rest) && is_letter(rest[1]);
}

std::string_view language_in_path(std::string_view path) {
  std::vector<std::string_view> steps = split(path, "/");
  steps.back() = file_stem(path);
  // `Locale/en-US/ui/id.ftl` is English, so the outermost goes first.
  const auto outermost = std::ranges::find_if(steps, is_language_tag);
  const bool is_in_folder = outermost < steps.end() - 1;
  for (std::size_t i = 1; i < steps.size(); ++i) {
    const bool is_rare_code = steps[i].size() == 3 && i + 1 < steps.size() && !is_in_folder;
    if (holds_languages(steps[i - 1]) && (is_language_tag(steps[i]) || is_rare_code)) return steps[i];
  }
  return outermost != steps.end() ? *outermost : "";
}

}  // namespace tabard
