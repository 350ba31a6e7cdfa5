// One record, or several side by side: every field, the findings and waivers, and what refers to it.

const originWords = new Map([["d", "default"], ["i", "inherited"], ["p", "patched"]]);

/** @param {Link} target @returns {{table: Table, column: Column, rows: number[]}[]} */
function referrersOf([number, row]) {
  /** @param {Cell} cell @returns {boolean} */
  const refers = (cell) => (Array.isArray(cell) ? cell[0] === number && cell[1] === row : (partsOf(cell)?.some(refers) ?? false));
  return data.tables.flatMap((table) => table.columns.filter(({ kind }) => kind === "link" || kind === "other").flatMap((column) => {
    /** @type {number[]} */
    const rows = [];
    column.cells.forEach((cell, i) => refers(cell) && rows.push(column.rows?.[i] ?? i));
    return rows.length ? [{ table, column, rows }] : [];
  }));
}

/** @param {Table} table @param {Column} column @param {number} row @param {number} first The row that it is compared with. @returns {HTMLElement} */
function fieldView(table, column, row, first) {
  const view = cellView(table, column, row, fullView);
  const origin = cellAt(column, row) === null ? cellIndex(column, row) >= 0 && "not set" : originWords.get(column.origins?.[cellIndex(column, row)] ?? "");
  const inner = (changesIn(table).byRow.get(row) ?? []).filter((change) => liesIn(change.field, column) && change.field !== column.name);
  const words = [origin, !column.isKey && growthText(numberIn(cellAt(column, first)), numberIn(cellAt(column, row)))].filter(Boolean).join(", ");
  view.append(make("span", { class: "faint" }, words && ` ${words}`), ...notesView(column.why?.[row] ?? []),
    ...inner.map((change) => make("div", { class: "faint" }, `${change.field}: ${changeText(change)}`)));
  return view;
}

/** @param {Table} table @param {number[]} rows @returns {HTMLElement} */
function fieldsView(table, rows) {
  const differs = (/** @type {Column} */ column) => rows.some((row) => JSON.stringify(cellAt(column, row)) !== JSON.stringify(cellAt(column, rows[0])));
  const columns = table.columns.filter((column) => rows.some((row) => cellIndex(column, row) >= 0) && (rows.length < 2 || !setting("differing") || differs(column)));
  return make("table", { class: "fields" },
    rows.length > 1 && make("thead", {}, make("tr", {}, make("td", {}), rows.map((row) => make("th", { scope: "col" }, recordLink([numberOfTable(table), row]))))),
    make("tbody", {}, columns.map((column) => make("tr", { class: differs(column) && "differs" },
      make("th", { scope: "row", title: `${column.type}\n${column.doc}`.trim() }, column.name, column.isComputed && make("span", { class: "faint" }, " computed")),
      rows.map((row) => fieldView(table, column, row, rows[0]))))));
}

/** @param {Table} table @param {number[]} rows @returns {Child[]} */
function compareTool(table, rows) {
  const offers = make("span", { "aria-live": "polite" });
  const offer = (/** @type {string} */ text) => {
    const pattern = patternOf(text.trim());
    const found = text.trim() ? [...table.keys.keys()].filter((row) => !rows.includes(row) && pattern.test(nameOf(table, row))) : [];
    fill(offers, text.trim() && !found.length && "No other record has that name.", someOf(found, (row) =>
      make("a", { href: addressOf("record", [["table", table.name], ...[...rows, row].map((one) => ["key", idsOf(table)[one]])]) }, nameOf(table, row))));
  };
  const box = searchBox("Compare with", "Compare with…", "", offer);
  box.addEventListener("keydown", (event) => event.key === "Enter" && offers.querySelector("a")?.click());
  return [box, offers];
}

/** @param {Table} table @param {number} row @param {boolean} isNamed @returns {Child[]} */
function recordCards(table, row, isNamed) {
  /** @type {Link} */
  const link = [numberOfTable(table), row];
  const isOwn = (/** @type {Finding} */ finding) => String(finding.record) === String(link);
  const heading = (/** @type {string} */ text) => make("h2", {}, text, isNamed && `: ${nameOf(table, row)}`);
  const findings = [...(findingsIn(table).get(row) ?? []), ...data.passedOver.filter(isOwn)];
  const waived = [...data.waived.keys()].filter((i) => isOwn(data.waived[i]));
  const referrers = referrersOf(link);
  return [findings.length > 0 && card(heading("Findings"), growing(findings, 20, (finding) => findingView(finding, true))),
    waived.length > 0 && card(heading("Waived"), growing(waived, 20, (i) => [findingView(data.waived[i], true), remark("Waived ", reasonView(waiverOfWaived[i]))])),
    card(heading("Referred to by"), referrers.length ? referrers.map((one) => make("p", {}, make("b", {}, `${one.table.name}.${one.column.name} `),
      `(${counted(one.rows.length)}): `, someOf(one.rows, (other) => recordLink([numberOfTable(one.table), other])))) : remark("Nothing refers to it."))];
}

/** @param {HTMLElement} main */
function showRecord(main) {
  const table = tableNamed(setting("table"));
  if (!table) return void fill(main, card(`There is no table “${setting("table")}” in this report.`));
  const keys = settings().getAll("key");
  const rows = keys.map((key) => idsOf(table).indexOf(key)).filter((row) => row >= 0);
  const tableLink = make("a", { href: addressOf("table", { name: table.name }) }, table.name);
  const losses = keys.filter((key) => !idsOf(table).includes(key)).map((key) => card(make("p", { role: "alert" }, /^~[\da-f]{12}\./.test(key)
    ? `This record of ${table.name} has no key, and has been changed or removed since the link was made.`
    : `There is no record “${key}” in ${table.name}: it has been renamed or removed since the link was made.`), "See all of ", tableLink.cloneNode(true), "."));
  if (!rows.length) return void fill(main, keys.length ? losses : card("The address names no record."));
  const fields = make("div", { class: "scroll" }, fieldsView(table, rows));
  const [findings, ...others] = recordCards(table, rows[0], rows.length > 1);
  document.title = `${nameOf(table, rows[0])} – ${data.title}`;
  fill(main, losses, card(make("h2", {}, tableLink, " / ", rows.map((row) => nameOf(table, row)).join(" and "), changesIn(table).added.has(rows[0]) && make("ins", {}, " new")),
    remark(listed(rows.map((row) => make("code", {}, placeOf(table, row))), " and ")),
    make("div", { class: "tools" }, compareTool(table, rows), rows.length > 1 && checkbox("differences only", Boolean(setting("differing")), (isOn) => {
      remember({ differing: isOn ? "1" : "" });
      fill(fields, fieldsView(table, rows));
    }))), findings, card(fields), others, rows.slice(1).flatMap((row) => recordCards(table, row, true)));
}
