// Lists a shop. In a copy of this folder, and then through any web server:
//
//   tabard generate ../armoury --language typescript -o .
//   tabard build ../armoury -o game.tbd
import { Content } from "./game.mjs";

/** @param {import("./game.mjs").ItemsRecord} item @returns {string} */
function describe({ weapon, armour, potion }) {
  if (weapon) return `deals ${weapon.damage.notation}`;
  if (armour) return `guards the ${armour.covers}`;
  if (potion) return `heals ${potion.heals.notation}`;
  return "needs a newer game";
}

const content = Content.open(await (await fetch("game.tbd")).arrayBuffer());
for (const item of content.items) {
  const line = document.createElement("li");
  line.textContent = `${item.name} ${describe(item)}`;
  document.getElementById("shop")?.append(line);
}
