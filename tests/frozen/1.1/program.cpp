// A game written against version 1.1's generated C++ and runtime. It prints what it reads of the bundle that it is
// given.
#include <iostream>
#include <unordered_set>

#include "game.h"
#include "tabard/mapped_file.h"

namespace runtime = tabard::runtime;

int main(int, char** argv) {
  const auto content = game::Content::open(runtime::MappedFile::open(argv[1]), runtime::Checksum::skip);
  if (!content) return std::cout << content.message() << "\n", 1;
  for (const game::WeaponsRecord w : content->weapons()) {
    std::cout << w.id() << " " << w.price() << " " << w.serial() << " " << name_of(w.rarity()) << " "
              << has(w.traits(), game::Trait::heavy) << " " << w.damage().roll_with([](auto sides) { return sides; })
              << " " << w.icon().path << " " << w.icon().bytes.size() << " " << w.obtainable() << " "
              << (w.blade() ? w.blade()->reach() : w.bow()->range()) << "\n";
    for (const auto [element, amount] : w.resists()) std::cout << element << " " << amount << "\n";
    for (const game::Effect effect : w.effects()) {
      effect.visit(runtime::Overloaded{
          [](game::EffectHeal heal) { std::cout << "heal " << heal.amount().notation(); },
          [](game::EffectGive give) {
            const game::WeaponsOrChests what = give.what();
            std::cout << "give " << (what.weapons() ? what.weapons()->code() : what.chests()->number());
          },
          [](game::EffectSleep) { std::cout << "sleep"; }, [](runtime::Other) { std::cout << "other"; },
          [](runtime::Unrecognised) { std::cout << "unrecognised"; }});
      std::cout << "\n";
    }
  }
  const game::WeaponsRecord axe = *content->weapons().find_by_code(7);
  for (const game::WeaponsRecord user : content->weapons().referrers_by_made_of(axe)) std::cout << user.id() << "\n";
  std::cout << content->messages().find("de", "", "greeting")->text() << "\n";

  const auto newer = game::Content::load(argv[1]);
  const std::unordered_set<game::WeaponsRecord> seen{axe, content->weapons()[0], *newer->weapons().find(axe)};
  const auto bundle = runtime::Bundle::load(argv[1]);
  int tables = 0;
  visit_tables(*content, [&](std::string_view, const auto&) { ++tables; });
  return seen.size() == 2 && tables == 9 && bundle->table("weapons").find_by("code", 9)["id"].as_string() == "bow" ? 0
                                                                                                                   : 1;
}
