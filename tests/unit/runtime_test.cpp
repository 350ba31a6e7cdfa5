#include "tabard/runtime.h"

#include "base/text.h"
#include "show/bundle_views.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace tabard::test {
namespace {

using runtime::Bundle;
using runtime::Error;

std::string build_sample(const std::string& options = "") {
  Sandbox sandbox;
  const Run run = sandbox.run("build " + root + "/tests/every-type -o out.tbd " + options);
  INFO(run.all);
  REQUIRE(run.exit == 0);
  return sandbox.read("out.tbd");
}

void seal(std::string& bytes) {
  const std::uint32_t sum =
      runtime::format::checksum(reinterpret_cast<const unsigned char*>(bytes.data()) + 12, bytes.size() - 12);
  for (std::size_t i = 0; i < 4; ++i) bytes[8 + i] = static_cast<char>(sum >> (8 * i));
}

// From memory of exactly its size, so that a sanitizer sees any read past the end.
Error open_and_read(const std::string& bytes) {
  const std::vector<char> exact(bytes.begin(), bytes.end());
  const auto bundle = Bundle::open(exact.data(), exact.size());
  if (!bundle) return bundle.error();
  REQUIRE((dump_json(*bundle, "") && !describe_bundle(*bundle, 0).empty()));
  for (const runtime::Table table : bundle->tables()) {
    for (const runtime::Record found : {table.find("axe"), table.find("axe", "rare")})
      REQUIRE((!found || found.row() < table.size()));
  }
  return Error::none;
}

}  // namespace

TEST_CASE("the runtime reads every type by name, at any alignment", "[unit]") {
  const std::string shifted = "x" + build_sample();
  const auto bundle = Bundle::open(shifted.data() + 1, shifted.size() - 1);
  REQUIRE(bundle);
  const runtime::Table weapons = bundle->table("weapons");
  const runtime::Record axe = weapons.find("AXE");
  CHECK(axe["material"]["hardness"].as_int() == 7);
  CHECK(axe["rarity"].as_string() == "rare");
  CHECK(axe["rarity"].as_int() == 5);
  CHECK(axe["weight"].as_real() == 2.25);
  CHECK(axe["serial"].as_uint() == UINT64_MAX);
  CHECK(axe["damage"].as_dice().highest() == 13);
  CHECK((axe["traits"].has_flag("sharp") && !axe["traits"].has_flag("cursed")));
  CHECK(axe["effects"][1]["then"][0]["name"].as_string() == "scar");
  CHECK(axe["recipe"]["iron"].as_int() == 3);
  CHECK(axe[weapons.field("class")].as_int() == -3);
  CHECK(bundle->table("prices").find("axe", "rare")["gold"].as_int() == 90);
  CHECK(bundle->table("prices").find("club", nullptr)["gold"].as_int() == 2);
  CHECK_FALSE(weapons.find("club")["note"]);
  CHECK_FALSE(weapons.find("spoon")["material"]["hardness"]);
  CHECK_FALSE(weapons.find(3));
  CHECK_FALSE(bundle->table("nothing").find("axe"));
}

TEST_CASE("an asset is embedded once, and a compressed bundle reads as the plain one", "[unit]") {
  const std::string plain = build_sample("--embed-assets");
  const std::string compressed = build_sample("--embed-assets --compress");
  CHECK(plain.find("o==[]") == plain.rfind("o==[]"));
  const auto bundle = Bundle::open(compressed.data(), compressed.size());
  REQUIRE(bundle);
  CHECK((bundle->layout().bytes == plain && compressed.size() < plain.size()));
  CHECK(bundle->table("weapons").find("club")["icon"].bytes() == "o==[]::::>\n");
  for (std::size_t size = 4; size < compressed.size(); ++size)
    REQUIRE(open_and_read(compressed.substr(0, size)) == Error::truncated);
}

TEST_CASE("a client's bundle and code hold nothing of the server's", "[unit]") {
  Sandbox sandbox;
  sandbox.write("tabard.yaml", R"(audiences: [client, server]
enums: {secret_kind: [secret_member]}
types: {secret_type: {fields: {secret_inner: string}}}
tables:
  secret_table: {from: data.yaml, only: [server], doc: secret doc, fields: {id: string}}
  items:
    from: data.yaml
    fields:
      id: string
      secret_field: {type: secret_kind, only: [server], default: secret_member, doc: secret doc}
      secret_nested: {type: secret_type, only: [server]}
      secret_file: {type: asset, only: [server]})");
  sandbox
      .write("data.yaml",
             "secret_table: [{id: secret_id}]\nitems: [{id: a, secret_nested: {secret_inner: secret_value}, "
             "secret_file: secret.txt}]")
      .write("secret.txt", "secret bytes");
  for (const std::string audience : {"client", "server"}) {
    for (const std::string command : {"build -o out/bundle --embed-assets", "generate --language cpp -o out",
                                      "generate --language csharp -o out"}) {
      REQUIRE(sandbox.run(command + " --for " + audience).exit == 0);
    }
    for (const char* file : {"out/bundle", "out/game.h", "out/Game.cs"}) {
      CHECK((lower(sandbox.read(file)).find("secret") != npos) == (audience == "server"));
    }
  }
}

TEST_CASE("the checksum is zlib's", "[unit]") {
  const std::string_view text = "The quick brown fox jumps over the lazy dog";
  CHECK(runtime::format::checksum(reinterpret_cast<const unsigned char*>(text.data()), text.size()) == 0x414FA339);
}

TEST_CASE("every truncation and every flipped bit is refused", "[unit]") {
  std::string bytes = build_sample();
  for (std::size_t size = 0; size < bytes.size(); ++size)
    REQUIRE(open_and_read(bytes.substr(0, size)) == Error::truncated);
  for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
    std::string flipped = bytes;
    flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ (1 << (bit % 8)));
    REQUIRE(open_and_read(flipped) != Error::none);
    // With the checksum made right it may open, but must still read in bounds.
    seal(flipped);
    open_and_read(flipped);
  }
}

TEST_CASE("a refusal says why", "[unit]") {
  const std::string bytes = build_sample();
  const auto with = [&](std::size_t at, char value) {
    std::string changed = bytes;
    changed[at] = value;
    seal(changed);
    return open_and_read(changed);
  };
  CHECK(open_and_read("GIF89a, or anything else of some length") == Error::foreign);
  CHECK(open_and_read(bytes + "x") == Error::damaged);
  CHECK(with(12, 2) == Error::newer);
  CHECK(with(16, 1) == Error::newer);
  CHECK(with(14, 9) == Error::none);
  CHECK(Bundle::load(root + "/no-such-file").error() == Error::unreadable);
  CHECK(Bundle::load(root).error() == Error::unreadable);
}

}  // namespace tabard::test
