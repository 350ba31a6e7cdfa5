// The C++ runtime's part in run.py.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <set>
#include <unordered_set>

#include "readers.h"
#include "tabard/mapped_file.h"
// After the readers, whose runtime it uses.
#include "dump.h"

namespace {

namespace runtime = tabard::runtime;

void insist(bool holds, const char* claim) {
  if (holds) return;
  std::cerr << "it is not so that " << claim << "\n";
  std::exit(1);
}

// Each record that has a key is found by it, from a second opening.
template <class Content>
void find_each(const Content& content, const std::string& path) {
  const auto other = runtime::Bundle::load(path);
  visit_tables(content, [&](std::string_view name, const auto& table) {
    if (table.empty() || other->table(name).shape()->key.empty()) return;
    for (const auto record : table) {
      const runtime::Record found = other->table(name).find(runtime::key_part(record));
      insist(found && found.row() == row_of(record), "each record is found by its key");
    }
  });
}

template <class Content>
void read_case(const std::string& path) {
  const auto content = Content::open(runtime::MappedFile::open(path));
  if (content) {
    dump::tables(*content);
    find_each(*content, path);
    return;
  }
  const char* const kinds[] = {"none",    "unreadable", "foreign",    "truncated",
                               "damaged", "newer",      "compressed", "incompatible"};
  dump::value(
      std::pair<std::string_view, std::string_view>(kinds[static_cast<int>(content.error())], content.message()));
  dump::put("\n");
}

template <class T>
void say(const std::optional<T>& value) {
  value ? std::cout << *value << "\n" : std::cout << "none\n";
}

template <class Record, class Field>
void say(const std::optional<Record>& record, Field field) {
  say(record ? std::optional(((*record).*field)()) : std::nullopt);
}

void say(const runtime::Referrers<shop::MonstersRecord>& monsters) {
  const char* space = "";
  for (const auto monster : monsters) std::cout << std::exchange(space, " ") << monster.name();
  std::cout << "\n";
}

void look_up() {
  using shop::Rarity;
  using Weapon = shop::WeaponsRecord;
  const auto before = shop::Content::load("shop.tbd");
  const auto after = shop::Content::load("reloaded.tbd", runtime::Checksum::skip);
  const shop::WeaponsTable weapons = before->weapons();
  const Weapon axe = *weapons.find("axe");
  const Weapon club = *weapons.find(std::string("club"));
  const auto rat = *before->monsters().find(-7);
  const auto bat = *before->monsters().find(8);
  const auto gold = &shop::PricesRecord::gold;
  const auto number = [](std::optional<std::uint8_t> small) { return std::optional<int>(small); };
  say(axe.code());
  say(weapons.find("épée 剣 🗡 of some length")->code());
  say(weapons.find("Axe"), &Weapon::id);
  say(std::optional(rat.name()));
  say(before->prices().find(axe, Rarity::rare), gold);
  say(before->prices().find("club", std::optional<Rarity>()), gold);
  say(weapons.find_by_code("A1"), &Weapon::id);
  say(weapons.find_by_serial(UINT64_MAX), &Weapon::id);
  say(weapons.find_by_serial(9007199254740993)->code());
  say(weapons.find_by_serial(9007199254740992), &Weapon::id);
  say(after->prices().find(axe, Rarity::common), gold);
  say(after->prices().find(club, Rarity::common), gold);
  say(std::optional(row_of(*after->weapons().find(axe))));
  say(runtime::TableView<shop::PricesRecord>(before->prices()).find(rat, Rarity::common), gold);
  say(before->monsters().referrers_by_drops(axe));
  say(before->monsters().referrers(axe));
  say(after->monsters().referrers_by_fears(axe));
  say(number(bat.fears().find(axe)));
  say(number(bat.fears().find("A1")));
  say(number(after->monsters()[0].fears().find(axe)));
  say(number(rat.odds().find(Rarity::rare)));
  say(rat.levels().find(3));
  say(rat.stats().find("hp"));
  say(rat.stats().find("mp"));
  const std::unordered_set<Weapon> hashed{axe, club, rat.drops()[0].item()};
  say(std::optional(std::set<Weapon>(hashed.begin(), hashed.end()).size()));
  const auto highest = [](Weapon weapon) { return weapon.damage().roll_with([](int sides) { return sides; }); };
  std::cout << highest(axe) << " " << highest(club) << " " << highest(weapons[2]) << "\n";
  const runtime::Dice dice = weapons[2].damage();
  std::cout << dice.lowest() << " " << dice.highest() << " " << dice.mean() << "\n";

  insist(std::lower_bound(weapons.begin(), weapons.end(), club) - weapons.begin() == 1 &&
             (weapons.end() - 2)->id() == "club" && *std::make_reverse_iterator(weapons.end()) == weapons.begin()[2],
         "iterators have random access");
#if __cplusplus >= 202002L
  static_assert(std::ranges::random_access_range<shop::WeaponsTable> &&
                std::ranges::forward_range<runtime::Referrers<Weapon>>);
#endif
}

void visit_variants() {
  const auto shapes = every_shape::Content::load("every_shape.tbd");
  std::string visited;
  for (const every_shape::Effect effect : shapes->items().find("staff")->effects()) {
    visited += effect.visit(runtime::Overloaded{
        [](every_shape::EffectHeal heal) { return std::string(heal.amount().notation()); },
        [](every_shape::EffectVisit visit) { return " to " + std::to_string(visit.place().chests()->number()); },
        [](runtime::Other) { return std::string(" other"); }, [](auto) { return std::string(" wrong"); }});
  }
  const auto old = armoury::Content::load("newer_armoury.tbd");
  const auto is_new = [](auto variant) { return std::is_same_v<decltype(variant), runtime::Unrecognised>; };
  insist(visited == "2d6 to 7 other" && old->items().find("map")->visit(is_new) &&
             !old->items().find("maul")->visit(is_new),
         "each variant is visited as what it is");
}

template <class Content, class Use>
void damage(const char* path, std::size_t stride, Use use) {
  const auto file = runtime::MappedFile::open(path);
  const std::vector<char> good(file->data(), file->data() + file->size());
  for (std::size_t size = 0; size < good.size(); ++size)
    insist(Content::open(std::vector<char>(good.data(), good.data() + size)).error() == runtime::Error::truncated,
           "a truncation is refused");
  for (std::size_t bit = 0; bit < good.size() * 8; bit += stride) {
    std::vector<char> bytes = good;
    bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ 1 << bit % 8);
    insist(!Content::open(bytes), "a flipped bit is refused");
    const auto content = Content::open(bytes, runtime::Checksum::skip);
    std::cout << (content ? 'o' : 'x');
    if (!content) continue;
    dump::printed.clear();
    dump::tables(*content);
    use(*content);
  }
  std::cout << "\n";
}

}  // namespace

int main(int /*count*/, char** arguments) {
  std::ifstream cases("cases.txt");
  for (std::string reader, path; cases >> reader >> path;) {
#define READ_IF_NAMED(name) \
  if (reader == #name) read_case<name::Content>(path);
    EACH_READER(READ_IF_NAMED)
  }
  std::cout << dump::printed;
  look_up();
  visit_variants();
  const std::size_t stride = std::stoul(arguments[1]);
  damage<every_type::Content>("every_type.tbd", stride,
                              [](const auto& content) { content.prices().find("axe", "rare"); });
  damage<defaults::Content>("shop.tbd", stride, [](const auto& content) {
    if (const auto axe = content.weapons().find_by_code("A1")) content.monsters().referrers(*axe).size();
  });
}
