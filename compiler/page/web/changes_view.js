// What has changed since the version that `--against` named.

/** @param {TableChanges} changes @returns {HTMLElement} */
function tableChangesView({ name, added, removed, addedFields, removedFields, changes }) {
  const table = tableNamed(name);
  const link = (/** @type {number} */ row) => table && recordLink([numberOfTable(table), row]);
  const line = (/** @type {string} */ words, /** @type {string[]} */ names) => names.length > 0 && make("p", {}, words, someOf(names, (one) => one));
  const [rows, more] = growing(changes, 50, (change) => make("tr", {}, make("td", {}, link(change.row)), make("td", {}, change.field), make("td", {}, changeText(change))), make("table", { class: "fields" }));
  return card(make("h2", {}, table ? make("a", { href: addressOf("table", { name, changed: "1" }) }, name) : name),
    added.length > 0 && make("p", {}, "Added: ", someOf(added, link)), line("Removed: ", removed),
    line("New fields: ", addedFields), line("Removed fields: ", removedFields), make("div", { class: "scroll" }, rows), more);
}

/** @returns {string} */
function changesSummary() {
  const { tables = [], gained = [], lost = [], name = "", isBundle } = data.earlier ?? {};
  const total = (/** @type {(table: TableChanges) => number} */ count) => tables.reduce((sum, table) => sum + count(table), 0);
  return `Since ${name}: ${counted(total((table) => new Set(table.changes.map(({ row }) => row)).size), "record")} changed, ` +
    `${counted(total((table) => table.added.length))} added and ${counted(total((table) => table.removed.length))} removed; ` +
    (isBundle ? "a bundle has no findings or charts to compare." : `${counted(gained.length, "finding")} gained and ${counted(lost.length)} lost.`);
}

/** @param {HTMLElement} main */
function showChanges(main) {
  if (!data.earlier) return void fill(main, card("This report was written without --against, so it knows of no changes."));
  const list = (/** @type {string} */ title, /** @type {Finding[]} */ findings) =>
    findings.length > 0 && card(make("h2", {}, title), growing(findings, 10, (finding) => findingView(finding, true)));
  fill(main, card(changesSummary()), list("Findings gained", [...gainedFindings]), list("Findings lost", data.earlier.lost), data.earlier.tables.map(tableChangesView));
}
