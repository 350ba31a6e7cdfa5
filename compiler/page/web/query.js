// The rows and columns of a table that the address asks for.

const collator = new Intl.Collator("en", { numeric: true });
// A table with more columns than this that only some records have, as its variants' are, starts without them.
const mostSparseColumns = 60;

/** A number for each cell that sorts as the cell does; NaN for an empty one. A list goes by its length. */
const ranksOf = cached((/** @type {Column} */ column) => {
  if (column.members) return column.cells.map((cell) => (typeof cell === "string" ? (column.members?.indexOf(cell) ?? NaN) : NaN));
  if (column.cells.some((cell) => typeof exactNumberIn(cell) === "bigint")) {
    const order = [...new Set(column.cells.flatMap((cell) => exactNumberIn(cell) ?? []))].sort((a, b) => +(a > b) - +(a < b));
    const places = new Map(order.map((number, i) => [number, i]));
    return column.cells.map((cell) => places.get(exactNumberIn(cell) ?? NaN) ?? NaN);
  }
  if (column.kind === "number" || column.kind === "chance") return column.cells.map((cell) => numberIn(cell) ?? NaN);
  if (column.cells.some(partsOf)) return column.cells.map((cell) => partsOf(cell)?.length ?? NaN);
  const texts = column.cells.map((cell) => (Array.isArray(cell) ? nameOf(data.tables[cell[0]], cell[1]) : exactText(cell)));
  const ranks = new Map([...new Set(texts)].sort(collator.compare).map((text, i) => [text, i]));
  return texts.map((text, i) => (column.cells[i] === null ? NaN : (ranks.get(text) ?? NaN)));
});

/** A column's name in the address, where commas part names and a leading minus is a direction. @param {Column} column @returns {string} */
const listedName = ({ name }) => name.replace(/^-|[,%]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);

/** @param {Table} table @param {string} sort As in `-damage,name`. @returns {SortKey[]} */
function sortKeys(table, sort) {
  return sort.split(",").flatMap((part) => {
    const column = table.columns.find((one) => listedName(one) === part.replace(/^-/, ""));
    return column ? [/** @type {SortKey} */ ({ column, direction: part.startsWith("-") ? -1 : 1 })] : [];
  });
}

/** @param {SortKey[]} keys @returns {string} */
const sortText = (keys) => keys.map(({ column, direction }) => (direction < 0 ? "-" : "") + listedName(column)).join(",");

/** Empty cells come last, whichever the direction. */
const sortedRows = cached((/** @type {Table} */ table) => cached((/** @type {string} */ sort) => {
  const keys = sortKeys(table, sort).map(({ column, direction }) => {
    const ranks = ranksOf(column);
    return Float64Array.from(table.keys, (_, row) => ranks[cellIndex(column, row)] * direction).map((rank) => (isNaN(rank) ? Number.MAX_VALUE : rank));
  });
  const rows = table.keys.map((_, row) => row);
  if (!keys.length) return rows;
  return rows.sort((a, b) => {
    for (const ranks of keys) if (ranks[a] !== ranks[b]) return ranks[a] < ranks[b] ? -1 : 1;
    return a - b;
  });
}));

/** @param {Table} table @returns {number[]} @throws {FilterError} */
function rowsInView(table) {
  const passes = parseFilter(table, setting("filter"));
  const [findings, changes] = [findingsIn(table), changesIn(table)];
  const [wantsFindings, wantsChanges] = [setting("faulty"), setting("changed")];
  const lacked = columnNamed(table, setting("without"));
  return sortedRows(table)(setting("sort")).filter((row) => (!lacked || numberIn(cellAt(lacked, row)) === undefined) &&
    (!wantsFindings || findings.has(row)) && (!wantsChanges || changes.added.has(row) || changes.byRow.has(row)) && passes(row));
}

const hiddenAtFirst = cached((/** @type {Table} */ table) => {
  const hasMany = table.columns.filter((column) => column.rows).length > mostSparseColumns;
  return new Set(table.columns.filter((column) => isUnset(column) || (hasMany && column.rows)));
});

/** @param {Table} table @returns {Column[]} */
function columnsInView(table) {
  const [hidden, shown] = [new Set(setting("hide").split(",")), new Set(setting("show").split(","))];
  return table.columns.filter((column) => (hiddenAtFirst(table).has(column) ? shown.has(listedName(column)) : !hidden.has(listedName(column))));
}

/** @param {Table} table @param {Column[]} columns */
function rememberColumns(table, columns) {
  const names = (/** @type {boolean} */ isShown) =>
    table.columns.filter((column) => columns.includes(column) === isShown && hiddenAtFirst(table).has(column) === isShown).map(listedName).join(",");
  remember({ hide: names(false), show: names(true) });
}
