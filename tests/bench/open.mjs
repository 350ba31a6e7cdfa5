// open.mjs FILE: prints the seconds and the bytes of peak memory that it takes to read a bundle, or the same content as
// JSON, and then all of 100 weapons. The reader, game.mjs, is in the working folder.
import { log } from "node:console";
import { readFileSync } from "node:fs";
import { argv, memoryUsage, resourceUsage, uptime } from "node:process";
import { pathToFileURL } from "node:url";

const [start, memory] = [uptime(), memoryUsage.rss()];
const isJson = argv[2].endsWith(".json");
const { weapons } = isJson ? JSON.parse(readFileSync(argv[2], "utf8")) : (await import(pathToFileURL("game.mjs").href)).Content.open(readFileSync(argv[2]));
let fields = 0;
for (let i = 0; i < 100; ++i) {
  let weapon = weapons.at((i * 7919) % weapons.length);
  if (!isJson) weapon = weapons.find(weapon.id);
  for (const name in weapon) fields += Number(weapon[name] !== undefined);
}
if (fields !== 1400) throw new Error(`it read ${fields} fields`);
log(JSON.stringify([uptime() - start, resourceUsage().maxRSS * 1024 - memory]));
