// The report's views. The address after `#` names one: overview, findings, coverage, waivers, table/T or record/T/ROW.
"use strict";

const main = document.querySelector("main");
const pageSize = 100;
const findingsByRecord = new Map();
for (const rule of data.rules) {
  for (const finding of rule.findings) {
    const key = `${finding.table}/${finding.row}`;
    finding.rule = rule;
    if (!findingsByRecord.has(key)) findingsByRecord.set(key, []);
    findingsByRecord.get(key).push(finding);
  }
}
for (const rule of data.passedOver) {
  rule.severity = "note";
  for (const finding of rule.findings) finding.rule = rule;
}

/** @param {number} table @param {number} row @returns {Object[]} */
const findingsOf = (table, row) => findingsByRecord.get(`${table}/${row}`) || [];
/** @param {number} table @param {number} row @returns {Element} */
const recordLink = (table, row) => make("a", { href: `#record/${table}/${row}` }, data.tables[table].keys[row] || '""');
/** @param {...Child} children @returns {Element} */
const card = (...children) => make("section", { class: "card" }, ...children);

/** @param {*} cell @param {Object} field @returns {string} */
function cellText(cell, field) {
  if (Array.isArray(cell)) return cell.map((row) => data.tables[field.target].keys[row]).join(", ");
  if (cell?.rows) return cell.rows.flat().join(", ");
  return cell === null ? "" : String(typeof cell === "number" && !Number.isInteger(cell) ? +cell.toPrecision(6) : cell);
}

/** @param {string} tag @param {(string|number)[]} cells @returns {Element} */
const textRow = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, String(cell))));
/** @param {{head: string[], rows: string[][]}} cell @returns {Element} */
const innerTable = (cell) => make("table", {}, textRow("th", cell.head), ...cell.rows.map((cells) => textRow("td", cells)));

/** @param {*} cell @param {Object} field @param {Object[]} findings @param {boolean} isAligned @returns {Element} */
function cellView(cell, field, findings, isAligned) {
  const own = findings.filter((finding) => `${finding.field || ""}.`.replace("[", ".").startsWith(`${field.name}.`));
  const content = Array.isArray(cell) ? cell.flatMap((row, i) => [i > 0 && ", ", recordLink(field.target, row)]) : [cell?.rows ? innerTable(cell) : cellText(cell, field)];
  return make("td", { class: `${field.numeric && isAligned ? "numeric" : ""} ${own.length ? "marked" : ""}`, title: own.map((finding) => finding.message).join("\n") || undefined }, ...content);
}

/** @param {Object} finding @returns {Element} */
function findingView(finding) {
  return make("div", { class: "finding" }, make("div", {}, make("span", { class: finding.rule.severity }, `${finding.rule.severity} `), finding.message),
    finding.line && make("pre", {}, finding.line[0], make("mark", {}, finding.line[1]), finding.line[2]),
    make("div", { class: "faint" }, finding.table !== undefined && recordLink(finding.table, finding.row), ` ${finding.place || ""}`, finding.help && ` — ${finding.help}`));
}

function showOverview() {
  const counts = Object.entries(data.summary).filter(([, count], i) => count > 0 || i < 4);
  const cards = data.charts.map(() => card());
  main.append(make("p", { class: "faint" }, data.doc),
    make("div", { class: "counts" }, ...counts.map(([name, count]) => card(make("b", { class: count > 0 && name.slice(0, -1) }, count.toLocaleString("en")), count === 1 ? name.replace(/s\b/, "") : name))),
    ...(data.coverage.length ? [make("p", {}, make("a", { href: "#coverage" }, "Not checked"), `: ${data.coverage.join(", ")}.`)] : []),
    make("div", { class: "charts" }, ...cards));
  data.charts.forEach((chart, i) => drawChart(cards[i], chart));
  if (!cards.length) main.append(card("There are no charts, since no table has a numeric field that varies."));
}

function showFindings() {
  if (!data.rules.length) main.append(card("There are no findings."));
  showRules(data.rules);
}

function showCoverage() {
  main.append(card(data.coverage.length ? `Not checked: ${data.coverage.join(", ")}.` : "Nothing was passed over."));
  showRules([...data.rules.filter((rule) => rule.id.startsWith("coverage/")), ...data.passedOver]);
}

/** @param {Object[]} rules */
function showRules(rules) {
  for (const rule of rules) {
    const list = make("div", {});
    const more = make("button", { click: () => add(pageSize) }, "Show more");
    const add = (count) => {
      list.append(...rule.findings.slice(list.children.length, list.children.length + count).map(findingView));
      more.hidden = list.children.length === rule.findings.length;
    };
    add(10);
    main.append(make("details", { class: "card", open: "" }, make("summary", {}, `${rule.id} `, make("span", { class: rule.severity }, `(${rule.findings.length})`)),
      make("p", { class: "faint" }, rule.doc), list, more));
  }
}

function showWaivers() {
  main.append(card(data.waivers.length === 0 ? "There are no waivers." : make("div", { class: "scroll" },
    make("table", { class: "wrap" }, textRow("th", ["Rule", "For", "By", "Reason", "Findings", "Written at"]), ...data.waivers.map((waiver) => textRow("td", waiver))))));
}

/** @param {number} number */
function showTable(number) {
  const table = data.tables[number];
  if (!table) return main.append(card("The project has no tables."));
  const state = (table.state ||= { column: -1, direction: 1, filter: "", marked: false, page: 0 });
  const body = make("div", {});
  const change = (changes) => {
    Object.assign(state, { page: 0 }, changes);
    body.replaceChildren(...tableBody(number, change));
  };
  const choices = data.tables.map((one, i) => make("option", { value: i, selected: i === number && "" }, `${one.name} (${one.rows.length})`));
  main.append(card(make("div", { class: "tools" }, make("select", { "aria-label": "Table", change: (event) => (location.hash = `table/${event.target.value}`) }, ...choices),
    make("input", { type: "search", placeholder: "Filter", "aria-label": "Filter", value: state.filter, input: (event) => change({ filter: event.target.value }) }),
    make("label", {}, make("input", { type: "checkbox", checked: state.marked && "", change: (event) => change({ marked: event.target.checked }) }), " with findings only")),
    make("p", { class: "faint" }, table.doc, table.unset > 0 && table.rows.length > 0 && ` Fields that no record sets are left out: ${table.unset}.`), body));
  change({ page: state.page });
}

/** The rows that pass the filter, in the chosen order. @param {number} number @returns {number[]} */
function visibleRows(number) {
  const table = data.tables[number];
  const { column, direction, filter, marked } = table.state;
  const words = filter.toLowerCase().split(" ").filter((word) => word);
  if (words.length) table.texts ||= table.rows.map((cells) => cells.map((cell, i) => cellText(cell, table.fields[i])).join("\n").toLowerCase());
  const rows = [...table.rows.keys()].filter((row) => (!marked || findingsOf(number, row).length) && words.every((word) => table.texts[row].includes(word)));
  if (column < 0) return rows;
  const field = table.fields[column];
  const keys = table.rows.map((cells) => (field.numeric ? (cells[column] === null || isNaN(cells[column]) ? -Infinity : +cells[column]) : cellText(cells[column], field).toLowerCase()));
  return rows.sort((a, b) => (keys[a] < keys[b] ? -direction : keys[a] > keys[b] ? direction : 0));
}

/** @param {number} number @param {(changes: Object) => void} change @returns {Element[]} */
function tableBody(number, change) {
  const table = data.tables[number];
  const { column, direction, page } = table.state;
  const rows = visibleRows(number);
  if (!rows.length) return [make("p", {}, table.rows.length ? "No record matches." : "This table has no records.")];
  const heads = table.fields.map((field, i) => make("th", { class: field.numeric && "numeric", title: `${field.type} ${field.doc || ""}` },
    make("button", { click: () => change({ column: i, direction: column === i ? -direction : 1 }) }, field.name, column === i && (direction > 0 ? " ▲" : " ▼"))));
  const lines = rows.slice(page * pageSize, (page + 1) * pageSize).map((row) => {
    const findings = findingsOf(number, row);
    return make("tr", {}, make("td", {}, recordLink(number, row), findings.length > 0 && make("span", { class: findings[0].rule.severity, title: findings[0].message }, " ◆")),
      ...table.rows[row].map((cell, i) => cellView(cell, table.fields[i], findings, true)));
  });
  const turn = (text, to) => make("button", { disabled: (to < 0 || to * pageSize >= rows.length) && "", click: () => change({ page: to }) }, text);
  return [make("div", { class: "scroll" }, make("table", {}, make("thead", {}, make("tr", {}, make("th", {}, "record"), ...heads)), make("tbody", {}, ...lines))),
    make("div", { class: "tools" }, turn("Previous", page - 1), `${page * pageSize + 1} to ${page * pageSize + lines.length} of ${rows.length}`, turn("Next", page + 1))];
}

/** @param {number} number @param {number} row */
function showRecord(number, row) {
  const table = data.tables[number];
  if (!table?.rows[row]) return main.append(card("There is no such record."));
  const findings = findingsOf(number, row);
  main.append(card(make("h2", {}, make("a", { href: `#table/${number}` }, table.name), ` / ${table.keys[row]}`), ...findings.slice(0, pageSize).map(findingView),
    make("table", { class: "wrap" }, ...table.fields.map((field, i) => make("tr", {}, make("th", { title: field.doc }, field.name), cellView(table.rows[row][i], field, findings, false))))));
}

function show() {
  const [view, table, row] = (location.hash.slice(1) || "overview").split("/");
  const tabs = [["overview", "Overview"], ["findings", "Findings"], ["coverage", "Not checked"], ["table/0", "Tables"], ["waivers", "Waivers"]];
  document.querySelector("nav").replaceChildren(...tabs.map(([to, text]) => make("a", { href: `#${to}`, "aria-current": to.startsWith(view === "record" ? "table" : view) && "page" }, text)));
  main.replaceChildren();
  ({ findings: showFindings, coverage: showCoverage, waivers: showWaivers, table: showTable, record: showRecord }[view] || showOverview)(+table, +row);
}

document.title = document.querySelector("h1").textContent = `${data.title}: balance report`;
let shownWidth = innerWidth;
addEventListener("hashchange", show);
addEventListener("resize", () => {
  if (shownWidth !== innerWidth && document.querySelector(".charts")) show();
  shownWidth = innerWidth;
});
show();
