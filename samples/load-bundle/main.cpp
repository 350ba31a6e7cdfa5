// Reads the Dungeon Master bundle by table and field name, with no generated code.
#include <tabard/runtime.h>

#include <iostream>

int main(int argc, char** argv) {
  const auto bundle = tabard::runtime::Bundle::load(argc > 1 ? argv[1] : "dungeon-master.tbd");
  if (!bundle) {
    std::cerr << bundle.message() << '\n';
    return 1;
  }
  const tabard::runtime::Record sword = bundle->table("items").find("ITEM011");
  std::cout << sword["label"].as_string() << " deals " << sword["damages"].as_int() << " and offers:\n";
  for (const tabard::runtime::Value slot : sword["combo"]["attacks"]) {
    std::cout << "  " << slot["type"]["label"].as_string() << " from level " << slot["skill_level"].as_int() << " of "
              << slot["type"]["skill"]["name"].as_string() << '\n';
  }
  return sword ? 0 : 1;
}
