// A game written against version 1's generated C++ and runtime. It prints what it reads of the bundle that it is given.
#include <iostream>
#include <random>

#include "game.h"

int main(int, char** argv) {
  const auto content = game::Content::load(argv[1]);
  if (!content) return std::cout << content.message() << "\n", 1;
  for (const game::WeaponsRecord w : content->weapons()) {
    std::cout << w.id() << " " << +w.class_() << " " << w.Class() << " " << w.equip_1hand() << " " << w.serial() << " "
              << w.weight() << " " << name_of(w.rarity()) << " " << has(w.traits(), game::Trait::heavy) << " "
              << w.damage().roll_with([](auto sides) { return sides; }) << " " << w.note().value_or("-") << " "
              << w.icon()->path << " " << w.icon()->bytes.size() << " " << +w.material().hardness() << " "
              << (w.upgrade() ? w.upgrade()->id() : "-") << " " << (w.finisher() ? w.finisher()->name() : "-") << " "
              << w.spares().has_value() << " " << static_cast<long>(w.ratio() * 1000000) << "\n";
    for (const auto effect : w.effects())
      std::cout << effect.name() << " " << effect.odds() << " " << effect.then().size() << "\n";
    for (const auto row : w.grid()) {
      for (const auto cell : row) std::cout << cell.value_or(99) << "\n";
    }
    for (const auto [material, count] : w.recipe()) std::cout << material.name() << " " << +count << "\n";
  }
  const game::WeaponsRecord axe = *content->weapons().find("AXE");
  std::cout << content->prices().find(axe, game::Rarity::legendary)->gold() << " "
            << content->prices().find("club", nullptr)->gold() << " " << content->monsters().find("wolf")->health()
            << " " << content->monsters().find("bat").has_value() << " " << content->tiles().find(13)->height() << " "
            << content->tiles()[0].tags()[1] << " " << content->tiles().size() << "\n";

  namespace runtime = tabard::runtime;
  const auto bundle = runtime::Bundle::load(argv[1], runtime::Checksum::skip);
  const runtime::Table weapons = bundle->table("weapons");
  const runtime::Record record = weapons.find("axe");
  std::mt19937 generator;
  int fields = 0;
  visit_fields(axe, [&](std::string_view, const auto&) { ++fields; });
  const bool by_name =
      record["material"]["hardness"].as_int() == 7 && record[weapons.field("weight")].as_real() == 2.25 &&
      record["Class"].as_bool() && record["serial"].as_uint() == UINT64_MAX && record["traits"].has_flag("sharp") &&
      record["recipe"].key(0).as_record()["name"].as_string() == "iron" && record["effects"].size() == 2 &&
      record["damage"].as_dice().roll(generator) >= 3 && !record["icon"].bytes().empty() && !record["secret"];
  const bool refuses = game::Content::open("no bundle", 9).error() == runtime::Error::foreign;
  return by_name && refuses && fields == 19 && table_of(axe) == "weapons" && row_of(axe) == 0 ? 0 : 1;
}
