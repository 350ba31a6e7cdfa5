// Turns a filter's text into a test of rows: `sword Attack > 150`, `kind = bow or drops.item : "red potion"`.

class FilterError extends Error {}

/** @param {string} text @returns {RegExp} */
const patternOf = (text) => new RegExp(text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"), "i");

/** Whether a cell holds the text at any depth, a record that it refers to by its name or key.
 * @param {string} word @returns {(cell: Cell) => boolean} */
function textTest(word) {
  const pattern = patternOf(word);
  const mayBeNumber = /^[-+.\de]+$/.test(word);
  const verdictsIn = cached((/** @type {number} */ table) => new Int8Array(data.tables[table].keys.length));
  /** @param {Cell} cell @returns {boolean} */
  const test = (cell) => {
    if (typeof cell === "string") return pattern.test(cell);
    if (typeof cell === "number") return mayBeNumber && (String(cell).includes(word) || (word.length > 9 && numberText(cell).includes(word)));
    if (cell === null || typeof cell === "boolean") return String(cell ?? "") === word;
    if (!Array.isArray(cell)) return isFigure(cell) ? pattern.test(exactText(cell)) : (partsOf(cell) ?? []).some(test);
    const verdicts = verdictsIn(cell[0]);
    verdicts[cell[1]] ||= pattern.test(nameOf(data.tables[cell[0]], cell[1])) ? 1 : -1;
    return verdicts[cell[1]] > 0 || pattern.test(cell[2] ?? "");
  };
  return test;
}

/** A column at a time, which is how the cells lie. @param {Table} table @param {string} word @returns {RowTest} */
function wordTest(table, word) {
  const test = textTest(word);
  const hits = new Uint8Array(table.keys.length);
  if (table.columns.filter((column) => column.isKey).length > 1) table.keys.forEach((key, row) => (hits[row] = +test(String(key))));
  for (const { cells, rows } of table.columns) {
    for (let i = 0; i < cells.length; ++i) {
      const row = rows ? rows[i] : i;
      if (!hits[row] && test(cells[i])) hits[row] = 1;
    }
  }
  return (row) => hits[row] === 1;
}

/** The column that a path starts with, in any case, and the rest of the path.
 * @param {Table} table @param {string} path @returns {[Column, string] | undefined} */
function splitPath(table, path) {
  for (const fold of [(/** @type {string} */ text) => text, (/** @type {string} */ text) => text.toLowerCase().replace(/[()]/g, "")]) {
    const fits = table.columns.filter((column) => `${fold(path)}.`.startsWith(`${fold(column.name)}.`));
    const column = fits.sort((a, b) => b.name.length - a.name.length)[0];
    if (column) return [column, path.split(".").slice(column.name.split(".").length).join(".")];
  }
  return undefined;
}

/** Gives a row's values at a path, which may lead through lists, nested records, maps and references.
 * @param {Table} table @param {string} path @returns {((row: number) => Cell[]) | undefined} */
function readerOf(table, path) {
  const start = splitPath(table, path);
  if (!start) {
    // A nested record is there where any of its fields is.
    const inner = table.columns.filter(({ name }) => name.toLowerCase().startsWith(`${path.toLowerCase()}.`));
    return inner.length ? (row) => inner.filter((column) => cellIndex(column, row) >= 0).map((column) => cellAt(column, row)) : undefined;
  }
  const readersIn = cached((/** @type {number} */ target) => cached((/** @type {string} */ rest) => readerOf(data.tables[target], rest)));
  /** @param {Cell} cell @param {string} rest @returns {Cell[]} */
  const follow = (cell, rest) => {
    if (cell === null) return [];
    if (typeof cell === "object" && "list" in cell) return cell.list.flatMap((item) => follow(item, rest));
    if (!rest) return [cell];
    if (Array.isArray(cell)) return readersIn(cell[0])(rest)?.(cell[1]) ?? [];
    const [step, ...later] = rest.split(".");
    return (entriesOf(cell) ?? []).flatMap(([name, part]) => (exactText(name).toLowerCase() === step.toLowerCase() ? follow(part, later.join(".")) : []));
  };
  const read = (/** @type {number} */ row) => follow(cellAt(start[0], row), start[1]);
  return !start[1] || table.keys.some((_, row) => read(row).length) ? read : undefined;
}

/** @param {string} text @returns {number | bigint | undefined} */
function parseNumber(text) {
  if (/^-?\d{16,}$/.test(text)) return BigInt(text);
  const parts = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(%?)$/i.exec(text);
  return parts ? +parts[1] / (parts[2] ? 100 : 1) : undefined;
}

/** A real equals what it is shown as. @param {number | bigint} a @param {number | bigint} b @returns {boolean} */
function areEqual(a, b) {
  if (typeof a !== "number" || typeof b !== "number" || Number.isInteger(a)) return a <= b && a >= b;
  return Math.abs(a - b) <= Math.abs(a) * 1e-9 && numberText(a) === numberText(b);
}

/** @type {Record<string, (a: number | bigint, b: number | bigint) => boolean>} */
const comparisons = {
  "=": areEqual,
  "<": (a, b) => a < b && !areEqual(a, b),
  ">": (a, b) => a > b && !areEqual(a, b),
  "<=": (a, b) => a < b || areEqual(a, b),
  ">=": (a, b) => a > b || areEqual(a, b),
};

/** @param {string} value @returns {(cell: Cell) => boolean} */
function equalityTest(value) {
  const [number, folded] = [parseNumber(value), value.toLowerCase()];
  return (cell) => {
    const own = exactNumberIn(cell);
    if (own !== undefined && number !== undefined) return areEqual(own, number);
    const names = Array.isArray(cell) ? [keyOf(data.tables[cell[0]], cell[1]), nameColumnOf(data.tables[cell[0]])?.cells[cell[1]] ?? null] : [];
    return [cell, ...names].some((one) => one !== null && exactText(one).toLowerCase() === folded);
  };
}

/** @param {Table} table @param {string} path @param {string} operator @param {string} value @param {boolean} isQuoted @returns {RowTest} */
function comparisonTest(table, path, operator, value, isQuoted) {
  const read = readerOf(table, path);
  if (!read) {
    const alike = table.columns.filter(({ name }) => patternOf(path.slice(0, 3)).test(name)).slice(0, 5).map(({ name }) => name);
    throw new FilterError(`No record of ${table.name} has “${path}”.${alike.length ? ` There are: ${alike.join(", ")}.` : ""}`);
  }
  if (operator === "!=") {
    const equal = comparisonTest(table, path, "=", value, isQuoted);
    return (row) => !equal(row);
  }
  if (operator === "=" && value === "null" && !isQuoted) return (row) => read(row).length === 0;
  const number = parseNumber(value);
  const isNumeric = (/** @type {string} */ name) => ["number", "chance"].includes(splitPath(table, name)?.[0].kind ?? "");
  const other = number === undefined && !isQuoted && (operator !== "=" || (isNumeric(value) && isNumeric(path))) ? readerOf(table, value) : undefined;
  if (operator === ":" || (operator === "=" && !other)) {
    if (operator === "=" && number === undefined && splitPath(table, path)?.[0].kind === "number" && value !== "unknown")
      throw new FilterError(`“${path}” is a number, and “${value}” is not.`);
    const [own, rest] = splitPath(table, path) ?? [];
    const members = own?.kind === "choice" && !rest ? (own.members ?? ["true", "false"]) : undefined;
    if (operator === "=" && members && !members.some((member) => member.toLowerCase() === value.toLowerCase()) && !own?.cells.some(equalityTest(value)))
      throw new FilterError(`“${path}” is never “${value}”. It may be: ${members.slice(0, 12).join(", ")}.`);
    const test = operator === ":" ? textTest(value) : equalityTest(value);
    return (row) => read(row).some(test);
  }
  if (number === undefined && !other) throw new FilterError(`“${operator}” needs a number or a column after it, and not “${value}”.`);
  if (!isNumeric(path) && !table.keys.some((_, row) => read(row).some((cell) => numberIn(cell) !== undefined)))
    throw new FilterError(`“${path}” holds no numbers, so “${operator}” has no meaning for it.`);
  const [compare, fixed] = [comparisons[operator], [number]];
  const column = splitPath(table, path)?.[0];
  if (column && isNumeric(path) && number !== undefined) return (row) => compare(exactNumberIn(cellAt(column, row)) ?? NaN, number);
  return (row) => {
    const limits = other ? other(row).map(exactNumberIn) : fixed;
    return read(row).some((cell) => limits.some((limit) => compare(exactNumberIn(cell) ?? NaN, limit ?? NaN)));
  };
}

/** @param {Table} table @param {string} text @returns {RowTest} @throws {FilterError} */
function parseFilter(table, text) {
  const term = /\s*(?:(`[^`]+`|[^\s"<>=!:]+)\s*(<=|>=|!=|==|[<>=:])\s*)?(?:"((?:[^"]|"")*)"|([^\s"<>=]+))/y;
  /** @type {RowTest[][]} */
  const alternatives = [[]];
  let [isNegated, dangling] = [false, ""];
  for (const end = text.trimEnd().length; term.lastIndex < end;) {
    const rest = text.slice(term.lastIndex).trim();
    const parts = term.exec(text);
    if (!parts) throw new FilterError(rest.startsWith('"') ? "A quote is not closed." : `“${rest}” needs a column before it, and a value after it.`);
    const [whole, written, operator, quoted, bare] = parts;
    const path = written?.replace(/^`(.*)`$/, "$1");
    const stray = /^[(:≤≥≠]|^(&&?|\|\|?|!)$/.exec(written ?? bare ?? "")?.[0];
    if (stray && !(path && splitPath(table, path) && path.endsWith(")")))
      throw new FilterError(`“${stray}” has no meaning there. Terms are joined by and, or and not, without brackets; put text in quotes.`);
    const word = path ? "" : (bare ?? "").toLowerCase();
    dangling = ["and", "or", "not"].includes(word) ? word : "";
    if (word === "or" && !alternatives[0].length) throw new FilterError("“or” needs something before it.");
    if (word === "or") alternatives.unshift([]);
    if (word === "not") isNegated = !isNegated;
    if (dangling) continue;
    const value = quoted?.replaceAll('""', '"') ?? bare;
    // A key such as `minecraft:stone` is a word.
    const isWord = !path || (operator === ":" && !/\s/.test(whole.trim()) && !splitPath(table, path));
    const test = isWord ? wordTest(table, path ? whole.trim() : value) : comparisonTest(table, path, operator.replace("==", "="), value, quoted !== undefined);
    alternatives[0].push(isNegated ? (row) => !test(row) : test);
    isNegated = false;
  }
  if (dangling) throw new FilterError(`“${dangling}” needs something after it.`);
  return (row) => alternatives.some((tests) => tests.every((test) => test(row)));
}
