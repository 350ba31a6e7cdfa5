// The JavaScript runtime's part in run.py.
import assert from "node:assert/strict";
import { log } from "node:console";
import { readFileSync } from "node:fs";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const load = (reader) => import(pathToFileURL(`code/${reader}.mjs`));

function dump(game, value, isTop) {
  if (typeof value === "bigint") return String(value);
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  if (Symbol.iterator in value) return `[${[...value].map((part) => dump(game, part, isTop))}]`;
  if (value.roll instanceof Function) return JSON.stringify(value.notation);
  if (value.bytes instanceof Uint8Array) return JSON.stringify(value.path + (value.bytes.length ? `=${String.fromCharCode(...value.bytes)}` : ""));
  if (game.tableOf(value) && !isTop) return JSON.stringify({ $table: game.tableOf(value), $row: game.rowOf(value) });
  const parts = [];
  for (const name in value) parts.push(`${JSON.stringify(name)}:${dump(game, value[name], isTop && !game.tableOf(value))}`);
  return `{${parts}}`;
}

function open(game, bytes, options) {
  try {
    return game.Content.open(bytes, options);
  } catch (error) {
    if (!(error instanceof game.BundleError)) throw error;
    return [error.kind, error.message];
  }
}

for (const [reader, path] of readFileSync("cases.txt", "utf8").trim().split("\n").map((line) => line.split(" "))) {
  const game = await load(reader);
  const content = open(game, readFileSync(path));
  log(dump(game, content, true));
  if (Array.isArray(content)) continue;
  // Each record that has a key is found by it, from a second opening that starts at an odd address.
  for (const [name, other] of Object.entries(open(game, shifted(readFileSync(path))))) {
    const hasKey = other.find(content[name].at(0));
    for (const record of content[name]) assert.equal(other.find(record), hasKey && other.at(game.rowOf(record)));
  }
}

function shifted(bytes) {
  const copy = new Uint8Array(bytes.length + 1).subarray(1);
  copy.set(bytes);
  return copy;
}

const shop = await load("shop");
const [before, after] = ["shop.tbd", "reloaded.tbd"].map((path) => shop.Content.open(readFileSync(path)));
const { weapons, prices, monsters } = before;
const [axe, club, rat, bat] = [weapons.find("axe"), weapons.find("club"), monsters.find(-7), monsters.find(8n)];
const names = (some) => some.map((monster) => monster.name).join(" ");
const dice = weapons.at(-1).damage;
for (const answer of [
  axe.code,
  weapons.find("épée 剣 🗡 of some length")?.code,
  weapons.find("Axe")?.id,
  rat.name,
  prices.find(axe, "rare")?.gold,
  prices.find("club", null)?.gold,
  weapons.find_by_code("A1")?.id,
  weapons.find_by_serial(2n ** 64n - 1n)?.id,
  weapons.find_by_serial(9007199254740993n)?.code,
  weapons.find_by_serial(2 ** 53)?.id,
  after.prices.find(axe, "common")?.gold,
  after.prices.find(club, "common")?.gold,
  shop.rowOf(after.weapons.find(axe)),
  prices.find(rat, "common")?.gold,
  names(monsters.referrers(axe, "drops")),
  names(monsters.referrers(axe)),
  names(after.monsters.referrers(axe, "fears")),
  bat.fears.get(axe),
  bat.fears.get("A1"),
  after.monsters.at(0).fears.get(axe),
  rat.odds.get("rare"),
  rat.levels.get(3),
  rat.stats.get("hp"),
  rat.stats.get("mp"),
  new Set([axe, club, rat.drops[0].item]).size,
  [...weapons].map((weapon) => weapon.damage.roll((sides) => sides)).join(" "),
  `${dice.lowest} ${dice.highest} ${dice.mean}`,
]) log(String(answer ?? "none"));

function damage(game, path, use) {
  const good = readFileSync(path);
  for (let size = 0; size < good.length; ++size) assert.equal(open(game, good.subarray(0, size))[0], "truncated");
  let verdicts = "";
  for (let bit = 0; bit < good.length * 8; bit += Number(argv[2])) {
    const bytes = Uint8Array.from(good);
    bytes[bit >> 3] ^= 1 << bit % 8;
    assert(Array.isArray(open(game, bytes)));
    const content = open(game, bytes, { checksum: false });
    verdicts += Array.isArray(content) ? "x" : "o";
    if (!Array.isArray(content) && dump(game, content, true)) use(content);
  }
  log(verdicts);
}
damage(await load("every_type"), "every_type.tbd", (content) => content.prices.find("axe", "rare"));
damage(await load("defaults"), "shop.tbd", (content) => content.monsters.referrers(content.weapons.find_by_code("A1")));
