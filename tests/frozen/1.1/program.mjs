// program.mjs FOLDER BUNDLE: a game written against version 1.1's generated JavaScript. It prints what program.cpp does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const { BundleError, Content, rowOf, tableOf } = await import(`./${process.argv[2]}/game.mjs`);
const bytes = readFileSync(process.argv[3]);
const content = Content.open(bytes);
const say = (...values) => console.log(values.join(" "));

for (const w of content.weapons) {
  say(w.id, w.price, w.serial, w.rarity, +w.traits.includes("heavy"), w.damage.roll((sides) => sides), w.icon.path,
      w.icon.bytes.length, +w.obtainable, w.blade?.reach ?? w.bow.range);
  for (const [element, amount] of w.resists) say(element, amount);
  for (const { kind, heal, give } of w.effects) {
    if (heal) say("heal", heal.amount.notation);
    else if (give) say("give", give.what.weapons?.code ?? give.what.chests.number);
    else say(kind);
  }
}
const axe = content.weapons.find_by_code(7);
for (const user of content.weapons.referrers(axe, "made_of")) say(user.id);
say(content.messages.find("de", "", "greeting").text);

const newer = Content.open(bytes, { checksum: false });
assert(axe === content.weapons.at(0) && newer.weapons.find(axe) !== axe && newer.weapons.find(axe).id === "axe");
assert(content.weapons.length === 2 && content.weapons.find("club") === undefined && axe.damage.mean === 8);
assert(rowOf(axe) === 0 && tableOf(axe) === "weapons" && axe.bow === null);
assert.throws(() => Content.open(new Uint8Array(40)), (error) => error instanceof BundleError && error.kind === "foreign");
