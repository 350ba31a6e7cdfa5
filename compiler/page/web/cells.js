// A cell as text, as a number and as elements.

/** @param {Cell} cell @returns {Cell[] | undefined} */
function partsOf(cell) {
  if (cell === null || typeof cell !== "object" || Array.isArray(cell) || "text" in cell) return undefined;
  if ("fields" in cell) return Object.values(cell.fields);
  return "list" in cell ? cell.list : cell.map;
}

/** @param {Cell} cell @returns {cell is Figure} */
const isFigure = (cell) => cell !== null && typeof cell === "object" && "text" in cell;

/** Of dice, their mean. @param {Cell} cell @returns {number | undefined} */
function numberIn(cell) {
  if (typeof cell === "number") return cell;
  return isFigure(cell) ? cell.number : undefined;
}

/** With every digit of a 64-bit integer. @param {Cell} cell @returns {number | bigint | undefined} */
const exactNumberIn = (cell) => (isFigure(cell) && cell.number !== undefined && /^-?\d{16,}$/.test(cell.text) ? BigInt(cell.text) : numberIn(cell));

/** A nested record's or a map's parts, each with its name. @param {Cell} cell @returns {[Cell, Cell][] | undefined} */
function entriesOf(cell) {
  if (cell === null || typeof cell !== "object" || Array.isArray(cell)) return undefined;
  if ("fields" in cell) return Object.entries(cell.fields);
  return "map" in cell ? cell.map.flatMap((key, i) => (i % 2 ? [] : [/** @type {[Cell, Cell]} */ ([key, cell.map[i + 1]])])) : undefined;
}

/** As content writes it, with every digit. @param {Cell} cell @returns {string} */
function exactText(cell) {
  if (cell === null || typeof cell !== "object") return String(cell ?? "");
  if (Array.isArray(cell)) return cell[2] ?? keyOf(data.tables[cell[0]], cell[1]);
  if (isFigure(cell)) return cell.isUnknown && !cell.text ? "unknown" : cell.text;
  const inner = (/** @type {Cell} */ part) => {
    const text = exactText(part);
    if (partsOf(part)) return `{${text}}`;
    return /[,"{}]/.test(text) ? JSON.stringify(text) : text;
  };
  return (entriesOf(cell)?.map(([name, part]) => `${exactText(name)}: ${inner(part)}`) ?? (partsOf(cell) ?? []).map(inner)).join(", ");
}

/** @param {Cell} cell @returns {Child} */
function plainView(cell) {
  if (Array.isArray(cell)) return recordLink(cell);
  if (!isFigure(cell)) return typeof cell === "number" ? numberText(cell) : exactText(cell);
  if (cell.isUnknown) return make("span", { class: "unknown", title: "Rules take this value as unknown." }, exactText(cell));
  const isNotation = cell.number !== undefined && /^[^ ]*[d-]\d/.test(cell.text) && !/^-\d+$|%$/.test(cell.text);
  return isNotation ? make("span", {}, cell.text, make("span", { class: "faint" }, ` (mean ${briefText(cell.number ?? 0)})`)) : cell.text;
}

/** On one line, with its first few parts. @param {Cell} cell @param {boolean} [isInner] @returns {Child[]} */
function lineView(cell, isInner) {
  const parts = partsOf(cell);
  if (!parts) return [plainView(cell)];
  const most = isInner ? 4 : 6;
  const entries = entriesOf(cell);
  const views = entries?.slice(0, most).map(([name, part]) => [plainView(name), ": ", ...lineView(part, true)]) ??
    parts.slice(0, most).map((part) => lineView(part, true));
  const left = (entries ?? parts).length - most;
  const all = [...views.flatMap((view, i) => (i ? [", ", ...view] : view)), left > 0 && `, and ${counted(left)} more`];
  return isInner ? ["{", ...all, "}"] : all;
}

/** Whole: a list of like records is a table. @param {Cell} cell @returns {Child[]} */
function fullView(cell) {
  const parts = partsOf(cell);
  if (!parts?.length) return [parts ? make("span", { class: "faint" }, "none") : plainView(cell)];
  const table = make("table", { class: "inner" });
  const entries = entriesOf(cell);
  // A variant that the schema lets through is only its name.
  const isName = (/** @type {Cell} */ part) => typeof part === "string";
  if (!entries && parts.some(partsOf) && parts.some(isName))
    return [...fullView({ list: parts.filter((part) => !isName(part)) }), make("div", { class: "faint" }, "Not read: ", fullView({ list: parts.filter(isName) }))];
  if (entries) return growing(entries, 200, ([name, part]) => make("tr", {}, make("th", {}, plainView(name)), make("td", {}, fullView(part))), table);
  if (!parts.some(partsOf)) return growing(parts, 200, (part) => make("span", {}, plainView(part)), make("span", { class: "some" }));
  const fields = parts.map((part) => (part !== null && typeof part === "object" && "fields" in part ? new Map(Object.entries(part.fields)) : undefined));
  const names = [...new Set(fields.flatMap((one) => [...(one?.keys() ?? [])]))];
  const filled = fields.reduce((sum, one) => sum + (one?.size ?? 0), 0);
  if (fields.includes(undefined) || (names.length > 2 && filled * 2 < names.length * parts.length))
    return growing(parts, 200, (part) => make("div", { class: "item" }, fullView(part)));
  table.append(make("tr", {}, names.map((name) => make("th", {}, name))));
  return growing(fields, 200, (one) => make("tr", {}, names.map((name) => make("td", {}, fullView(one?.get(name) ?? null)))), table);
}

/** @param {Change} change @returns {string} */
function changeText({ before, after }) {
  const side = (/** @type {Figure | null} */ figure) => figure?.text ?? "nothing";
  return [`${side(before)} → ${side(after)}`, growthText(before?.number, after?.number)].filter(Boolean).join(", ");
}

/** A record's cell, marked where a finding or a change lies in it.
 * @param {Table} table @param {Column} column @param {number} row @param {(cell: Cell) => Child[]} view @returns {HTMLElement} */
function cellView(table, column, row, view) {
  const findings = (findingsIn(table).get(row) ?? []).filter((finding) => liesIn(finding.field, column));
  const changes = (changesIn(table).byRow.get(row) ?? []).filter((change) => liesIn(change.field, column));
  const own = changes.find((change) => change.field === column.name);
  const classes = [column.kind === "number" && "numeric", findings.length && "marked", changes.length && "changed",
    column.origins?.[cellIndex(column, row)] === "d" && "default"];
  const tips = [...findings.map((one) => `${one.rule}: ${one.message}`), ...changes.map((one) => `${one.field}: ${changeText(one)}`)];
  return make("td", { class: classes.filter(Boolean).join(" "), title: tips.slice(0, 10).join("\n") || undefined },
    own && [make("del", {}, own.before?.text ?? "nothing"), " "], view(cellAt(column, row)));
}
