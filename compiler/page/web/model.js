// The data, and what is looked up in it. Each index is made when it is first needed, so that a large report opens at once.

/** @type {ReportData} */
const data = JSON.parse(element("#data").textContent ?? "");

/** @template Key, Result @param {(key: Key) => Result} work @returns {(key: Key) => Result} */
function cached(work) {
  /** @type {Map<Key, Result>} */
  const results = new Map();
  return (key) => {
    if (!results.has(key)) results.set(key, work(key));
    return /** @type {Result} */ (results.get(key));
  };
}

/** @template Item, Key @param {Iterable<Item>} items @param {(item: Item) => Key} keyOf @returns {Map<Key, Item[]>} */
function grouped(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return groups;
}

/** @param {string} name @returns {Table | undefined} */
const tableNamed = (name) => data.tables.find((table) => table.name === name);
/** @param {Table} table @param {string} name @returns {Column | undefined} */
const columnNamed = (table, name) => table.columns.find((column) => column.name === name);
const numberOfTable = cached((/** @type {Table} */ table) => data.tables.indexOf(table));
const ruleDocs = new Map(data.docs);

/** A row's position among a column's cells, or -1 if the record has no such field.
 * @param {Column} column @param {number} row @returns {number} */
function cellIndex(column, row) {
  const rows = column.rows;
  if (!rows) return row;
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle] < row) low = middle + 1;
    else high = middle;
  }
  return rows[low] === row ? low : -1;
}

/** @param {Column} column @param {number} row @returns {Cell} */
const cellAt = (column, row) => column.cells[cellIndex(column, row)] ?? null;
/** No record sets it. @param {Column} column @returns {boolean} */
const isUnset = (column) => !column.isComputed && /^d+$/.test(column.origins ?? "");

/** What each record's address has. Records that are alike are told apart by a count. */
const idsOf = cached((/** @type {Table} */ table) => {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return table.keys.map((key) => {
    if (typeof key === "string" && !key.includes(",")) return key;
    const id = typeof key === "string" ? key : `~${key[0]}`;
    const count = (seen.get(id) ?? 0) + 1;
    seen.set(id, count);
    return id === key && count === 1 ? id : `${id}.${count}`;
  });
});

/** The column that people know records by: one called a name or a title, or, where the key is no word, any text that
 * tells most records apart. */
const nameColumnOf = cached((/** @type {Table} */ table) => {
  const isFilled = (/** @type {Column} */ column) => column.cells.slice(0, 500).filter((cell) => cell).length * 4 >= Math.min(500, table.keys.length);
  const texts = table.columns.filter((column) => column.kind === "text" && !column.isKey && !column.rows);
  for (const pattern of [/^(name|title|label|display_?name)$/i, /(name|title)$/i]) {
    const named = texts.find((column) => pattern.test(column.name) && (/^name$/i.test(column.name) || isFilled(column)));
    if (named) return named;
  }
  if (table.keys.some((key) => typeof key === "string" && /\p{L}/u.test(key))) return undefined;
  return texts.find((column) => {
    const some = column.cells.slice(0, 500);
    return new Set(some).size * 2 > some.length && some.every((cell) => typeof cell !== "string" || cell.length <= 60);
  });
});

/** @param {Table} table @param {number} row @returns {string} */
function keyOf(table, row) {
  const key = table.keys[row];
  return typeof key === "string" ? key : `record ${row}`;
}

/** @param {Table} table @param {number} row @returns {string} */
function nameOf(table, row) {
  const name = nameColumnOf(table)?.cells[row];
  const key = keyOf(table, row);
  return typeof name === "string" && name.trim() && name !== key ? `${name} (${key})` : key || '""';
}

/** @param {Table} table @param {number} row @returns {string} */
function placeOf(table, row) {
  let [file, next] = ["", 0];
  for (const place of table.places) {
    if (Array.isArray(place)) file = place[0];
    else if (next++ === row) return file && `${file}:${place}`;
  }
  return "";
}

/** @param {Link} link @returns {string} */
const recordAddress = ([table, row]) => addressOf("record", { table: data.tables[table].name, key: idsOf(data.tables[table])[row] });
/** @param {Link} link @returns {HTMLElement} */
const recordLink = (link) => make("a", { href: recordAddress(link) }, nameOf(data.tables[link[0]], link[1]));

const severities = ["error", "warning", "note"];
/** @param {Finding} a @param {Finding} b @returns {number} */
const worstFirst = (a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity);
const findingsByTable = cached((/** @type {Finding[]} */ findings) => grouped([...findings].sort(worstFirst), (finding) => finding.record?.[0]));
/** By row. */
const findingsIn = cached((/** @type {Table} */ table) =>
  grouped(findingsByTable(data.findings).get(numberOfTable(table)) ?? [], (finding) => finding.record?.[1]));
const findingNumbers = cached((/** @type {Finding[]} */ findings) => new Map(findings.map((finding, i) => [finding, i])));
const gainedFindings = new Set(data.earlier?.gained.map((i) => data.findings[i]));
const waiverOfWaived = data.waivers.flatMap((waiver) => Array.from({ length: waiver.count }, () => waiver));

/** Since the earlier version. */
const changesIn = cached((/** @type {Table} */ table) => {
  const own = data.earlier?.tables.find((one) => one.name === table.name);
  return { added: new Set(own?.added), byRow: grouped(own?.changes ?? [], (change) => change.row) };
});

/** Whether a path such as `drops[2].rate` lies in a column, or holds it.
 * @param {string | undefined} path @param {Column} column @returns {boolean} */
const liesIn = (path, column) => path !== undefined &&
  (column.name.startsWith(`${path}.`) || (path.startsWith(column.name) && /^($|[.[]| \()/.test(path.slice(column.name.length))));
