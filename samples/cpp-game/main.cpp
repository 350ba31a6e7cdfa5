// Offers the attacks that a champion's skills allow, picks a lock, and lists a shop. Run it in the folder of its
// bundles.
#include <iostream>
#include <map>
#include <random>

#include "alliance.h"
#include "armoury.h"
#include "dungeon.h"

namespace {

void offer_attacks(dungeon::ItemsRecord item, std::map<std::string_view, int> skill_levels) {
  std::cout << "With the " << item.label().value_or(item.name()) << ", the champion can:";
  for (const dungeon::Slot slot : item.combo()->attacks()) {
    const dungeon::AttacksRecord attack = slot.type();
    if (attack.index() != 0 && skill_levels[attack.skill().name()] + 1 >= slot.skill_level())
      std::cout << ' ' << attack.label().value_or("?");
  }
  std::cout << '\n';
}

// The odds were worked out by the pack when the bundle was built, so the game repeats none of that arithmetic.
void pick(alliance::RosterRecord merc, alliance::LocksRecord lock, std::mt19937& generator) {
  const double odds = merc.pick_odds()[row_of(lock)];
  int tries = 1;
  while (tries < 20 && static_cast<double>(tabard::runtime::Dice("1d100").roll(generator)) > odds * 100) ++tries;
  std::cout << merc.name() << " picks \"" << lock.ubEditorName() << "\" " << odds * 100
            << "% of the time; today, at try " << tries << ".\n";
}

// If the schema gains a variant, this no longer compiles until it has a line for that one.
void describe(armoury::ItemsRecord item) {
  std::cout << item.name() << ", " << item.price() << " gold: ";
  item.visit(tabard::runtime::Overloaded{
      [](armoury::ItemsWeapon weapon) { std::cout << "deals " << weapon.damage().notation(); },
      [](armoury::ItemsArmour armour) { std::cout << "guards the " << name_of(armour.covers()); },
      [](armoury::ItemsPotion potion) { std::cout << "heals " << potion.heals().notation(); },
      [](tabard::runtime::Unrecognised) { std::cout << "needs a newer game"; }});
  std::cout << '\n';
}

}  // namespace

int main() {
  const auto dungeon_master = dungeon::Content::load("dungeon.tbd");
  const auto jagged_alliance = alliance::Content::load("alliance.tbd");
  const auto shop = armoury::Content::load("armoury.tbd");
  if (!dungeon_master || !jagged_alliance || !shop) {
    std::cerr << dungeon_master.message() << jagged_alliance.message() << shop.message() << '\n';
    return 1;
  }
  const auto sword = dungeon_master->items().find("ITEM011");
  const auto merc = jagged_alliance->roster().find("Mechanic");
  const auto lock = jagged_alliance->locks().find(5);
  if (!sword || !sword->combo() || !merc || !lock) return 1;
  offer_attacks(*sword, {{"Parry", 1}});
  std::mt19937 generator(7);
  pick(*merc, *lock, generator);
  for (const armoury::ItemsRecord item : shop->items()) describe(item);
}
