// bench_access BUNDLE FLATBUFFER: times what a game does with the same weapons through each one's generated code.
// Prints a line for each job: its name, and the median seconds of tabard and of FlatBuffers.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

#include "game.h"
#include "weapons_generated.h"

namespace {

constexpr std::size_t rounds = 15;
constexpr std::size_t accesses = 200'000;

std::string read_file(const char* path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

template <class Job>
double time_of(Job& job, std::uint64_t& sum) {
  const auto start = std::chrono::steady_clock::now();
  sum = job();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// Each job returns a sum of what it read. The two must agree, which also keeps the work from being optimised away.
template <class Ours, class Theirs>
void compare(const char* name, std::size_t operations, Ours ours, Theirs theirs) {
  std::vector<double> our_times;
  std::vector<double> their_times;
  for (std::size_t round = 0; round < rounds; ++round) {
    std::uint64_t our_sum = 0;
    std::uint64_t their_sum = 0;
    our_times.push_back(time_of(ours, our_sum));
    their_times.push_back(time_of(theirs, their_sum));
    if (our_sum == their_sum && our_sum != 0) continue;
    std::fprintf(stderr, "%s: the two files were read differently\n", name);
    std::exit(1);
  }
  std::ranges::sort(our_times);
  std::ranges::sort(their_times);
  const auto count = static_cast<double>(operations);
  std::printf("%s %g %g\n", name, our_times[rounds / 2] / count, their_times[rounds / 2] / count);
}

// A string is read as far as its size and first byte.
std::uint64_t sum_of(std::string_view text) { return text.size() + static_cast<unsigned char>(text[0]); }
std::uint64_t sum_of(const flatbuffers::String* text) { return sum_of({text->c_str(), text->size()}); }

template <class Weapon>
std::uint64_t sum_but_material(const Weapon& weapon) {
  return sum_of(weapon.id()) + sum_of(weapon.name()) + sum_of(weapon.icon()) + sum_of(weapon.description()) +
         static_cast<std::uint64_t>(weapon.kind()) + static_cast<std::uint64_t>(weapon.rarity()) +
         static_cast<std::uint64_t>(weapon.element()) + weapon.level() + weapon.damage_min() + weapon.damage_max() +
         weapon.price() + static_cast<std::uint32_t>(weapon.weight()) + (weapon.tradable() ? 1 : 0);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::string bundle = read_file(argv[1]);
  const std::string buffer = read_file(argv[2]);
  const auto opens_bundle = [&] { return static_cast<bool>(game::Content::open(bundle.data(), bundle.size())); };
  const auto opens_buffer = [&] {
    flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(buffer.data()), buffer.size(), 64,
                                   100'000'000);
    return VerifyContentBuffer(verifier);
  };
  compare("open", 1, opens_bundle, opens_buffer);

  const auto content = game::Content::open(bundle.data(), bundle.size());
  const auto ours = content->weapons();
  const auto& theirs = *GetContent(buffer.data())->weapons();
  std::mt19937 generator(1);
  std::vector<std::uint32_t> rows;
  std::vector<std::string> keys;
  for (std::size_t i = 0; i < accesses; ++i) {
    rows.push_back(static_cast<std::uint32_t>(generator() % ours.size()));
    keys.emplace_back(ours[rows.back()].id());
  }
  const auto over = [](const auto& items, auto read) {
    return [&items, read] {
      std::uint64_t sum = 0;
      for (const auto& item : items) sum += read(item);
      return sum;
    };
  };
  compare("lookup", accesses, over(keys, [&](const std::string& key) { return ours.find(key)->price(); }),
          over(keys, [&](const std::string& key) { return theirs.LookupByKey(key.c_str())->price(); }));
  compare(
      "record", accesses,
      over(rows, [&](std::uint32_t row) { return sum_but_material(ours[row]) + sum_of(ours[row].material().id()); }),
      over(rows, [&](std::uint32_t row) { return sum_but_material(*theirs[row]) + sum_of(theirs[row]->material()); }));
}
