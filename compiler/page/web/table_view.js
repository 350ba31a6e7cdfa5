// One table. Its scrolling box and its headings stay in place while its rows change, and so keep their position and focus.

/** @param {Table} table @param {Column} column @param {() => void} refresh @returns {HTMLElement} */
function headingOf(table, column, refresh) {
  const click = (/** @type {MouseEvent} */ event) => {
    const keys = sortKeys(table, setting("sort")).filter((key, i) => event.shiftKey || (i === 0 && key.column === column));
    const own = keys.find((key) => key.column === column);
    if (own) own.direction = own.direction > 0 ? -1 : 1;
    remember({ sort: sortText(own ? keys : [...keys, { column, direction: 1 }]), page: "" });
    refresh();
  };
  return make("th", { scope: "col", class: column.kind === "number" && "numeric", title: `${column.type}\n${column.doc}`.trim() },
    make("button", { type: "button", click }, column.name, make("span", { class: "order" })));
}

/** @param {Table} table @param {Column[]} columns @param {Element[]} headings */
function markOrder(table, columns, headings) {
  const keys = sortKeys(table, setting("sort"));
  columns.forEach((column, i) => {
    const at = keys.findIndex((key) => key.column === column);
    const [word, arrow] = keys[at]?.direction < 0 ? ["descending", "▼"] : ["ascending", "▲"];
    headings[i].setAttribute("aria-sort", at === 0 ? word : "none");
    /** @type {Element} */ (headings[i].querySelector(".order")).textContent = at < 0 ? "" : ` ${arrow}${keys.length > 1 ? at + 1 : ""}`;
  });
}

/** @param {Table} table @param {Column[]} columns @param {number} row @returns {HTMLElement} */
function rowView(table, columns, row) {
  const findings = findingsIn(table).get(row);
  const tip = findings?.slice(0, 10).map((one) => `${one.rule}: ${one.message}`).join("\n");
  return make("tr", {}, make("th", { scope: "row", title: nameOf(table, row) }, findings && make("span", { class: findings[0].severity, title: tip }, "◆ "),
    changesIn(table).added.has(row) && make("ins", {}, "new "), recordLink([numberOfTable(table), row])),
  columns.map((column) => cellView(table, column, row, lineView)));
}

/** @param {Table} table @returns {Child[]} */
function tableRemarks(table) {
  const shown = columnsInView(table);
  const hidden = table.columns.filter((column) => !shown.includes(column));
  const unset = hidden.filter(isUnset);
  const line = (/** @type {string} */ words, /** @type {string[]} */ names) => names.length > 0 && remark(words, someOf(names, (name) => name));
  return [line("Hidden, since every record has their default: ", unset.map(({ name }) => name)),
    line("Hidden columns: ", hidden.filter((column) => !unset.includes(column)).map(({ name }) => name)),
    line("Removed records: ", data.earlier?.tables.find((one) => one.name === table.name)?.removed ?? []),
    table.isIncomplete && make("p", { class: "warning" }, "Some of its records could not be read, and are not here.")];
}

/** @param {HTMLElement} main */
function showTable(main) {
  const table = setting("name") ? tableNamed(setting("name")) : data.tables[0];
  if (!table) return void fill(main, card(setting("name") ? `There is no table “${setting("name")}” in this report.` : "The project has no tables."));
  remember({ name: table.name });
  const [problem, count, chart] = [make("p", { class: "error", role: "alert" }), make("span", { class: "faint", "aria-live": "polite" }), make("div", {})];
  const [head, body, pages, remarks] = [make("tr", {}), make("tbody", {}), make("div", {}), make("div", {})];
  const box = make("div", { class: "scroll sheet" }, make("table", {}, make("thead", {}, head), body));
  /** @type {number[]} */
  let rows = [];
  /** @type {Column[] | undefined} */
  let headed;
  const refresh = () => {
    const lost = lostColumns(table);
    try {
      rows = rowsInView(table);
      problem.textContent = lost.length ? `This table has no column “${lost[0]}” now.` : "";
      count.textContent = rows.length || !table.keys.length ? `${counted(rows.length)} of ${counted(table.keys.length, "record")}` : "No record matches.";
    } catch (error) {
      if (!(error instanceof FilterError)) throw error;
      [rows, problem.textContent, count.textContent] = [[], `The filter cannot be read. ${error.message}`, ""];
    }
    const columns = columnsInView(table);
    if (headed?.length !== columns.length || columns.some((column, i) => column !== headed?.[i])) {
      fill(head, make("th", { scope: "col" }, "record"), (headed = columns).map((column) => headingOf(table, column, refresh)));
      moveByArrows(head);
      fill(remarks, tableRemarks(table));
    }
    markOrder(table, columns, [...head.children].slice(1));
    // Laying cells out takes longer than finding their rows.
    const pageSize = columns.length > 80 ? 20 : 50;
    fill(pages, pager(rows.length, pageSize, "Records", "page", (first) => {
      moveByArrows(fill(body, rows.slice(first, first + pageSize).map((row) => rowView(table, columns, row))));
      box.scrollTop = 0;
    }));
    const [x, y, colour] = ["x", "y", "colour"].map((name) => columnNamed(table, setting(name)));
    if (y) showChart(chart, chartOfColumns(table, rows, x, y, colour));
    else fill(chart);
  };
  const change = (/** @type {Record<string, string>} */ changes) => (remember({ ...changes, page: "" }), refresh());
  const flag = (/** @type {string} */ text, /** @type {string} */ name) => checkbox(text, Boolean(setting(name)), (isOn) => change({ [name]: isOn ? "1" : "" }));
  const without = setting("without");
  const example = numericColumns(table).find((column) => !column.isKey);
  fill(main, card(make("div", { class: "tools" },
    chooser("Table", data.tables.map((one) => [one.name, `${one.name} (${counted(one.keys.length)})`]), table.name, (name) => {
      history.pushState(null, "", addressOf("table", { name }));
      showTable(main);
      element("main select").focus();
    }),
    searchBox("Filter", `Filter: a word${example ? `, or ${example.name} > 10` : ""}`, setting("filter"), (filter) => change({ filter })),
    flag("with findings", "faulty"), data.earlier && flag("changed", "changed"),
    without && checkbox(`without ${without}`, true, (isOn) => change({ without: isOn ? without : "" })), button("Export CSV", () => saveCsv(table, columnsInView(table), rows)), count),
  problem, table.doc && remark(table.doc), make("div", { class: "panels" }, columnsTool(table, refresh), sortTool(table, refresh), chartTool(table, refresh)),
  chart, box, pages, remarks));
  refresh();
}
