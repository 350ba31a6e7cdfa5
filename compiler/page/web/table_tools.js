// The controls above a table: its columns, its order, and its chart.

/** @param {Column[]} columns @returns {[string, string][]} */
const choicesOf = (columns) => columns.map(({ name }) => [name, name]);

/** @param {Table} table @param {() => void} refresh @returns {HTMLElement} */
function columnsTool(table, refresh) {
  const boxes = make("div", { class: "boxes" });
  const choose = (/** @type {Column[]} */ columns) => (rememberColumns(table, columns), refresh());
  const list = () => {
    const shown = columnsInView(table);
    fill(boxes, table.columns.map((column) => checkbox(column.name, shown.includes(column), (isOn) =>
      choose(isOn ? [...columnsInView(table), column] : columnsInView(table).filter((other) => other !== column)))));
  };
  return make("details", { toggle: list }, make("summary", {}, "Columns"),
    make("div", { class: "tools" }, button("All", () => (choose(table.columns), list())), button("None", () => (choose([]), list()))), boxes);
}

/** @param {Table} table @param {() => void} refresh @returns {HTMLElement} */
function sortTool(table, refresh) {
  const choosers = make("div", { class: "tools" });
  /** @type {[string, string][]} */
  const choices = [["", "nothing"], ...table.columns.flatMap((one) =>
    /** @type {[string, string][]} */ ([[listedName(one), `${one.name} ▲`], [`-${listedName(one)}`, `${one.name} ▼`]]))];
  const list = () => {
    const parts = setting("sort").split(",");
    fill(choosers, ["Sort by", "then by"].map((label, i) => chooser(label, choices, parts[i] ?? "", (value) => {
      parts[i] = value;
      remember({ sort: parts.filter(Boolean).join(","), page: "" });
      refresh();
    })));
  };
  return make("details", { toggle: list }, make("summary", {}, "Sort"), choosers, remark("A heading sorts by its column; with Shift, it adds one to the order."));
}

/** @param {Table} table @param {() => void} refresh @returns {Child} */
function chartTool(table, refresh) {
  const numeric = numericColumns(table);
  if (!numeric.length) return false;
  const choosers = make("div", { class: "tools" });
  const colours = table.columns.filter((column) => ["choice", "link", "text"].includes(column.kind) && !column.isKey);
  const change = (/** @type {string} */ name) => (/** @type {string} */ value) => (remember({ [name]: value, "chart.zoom": "", "chart.hide": "" }), refresh());
  const toggle = (/** @type {{target: HTMLDetailsElement}} */ { target: { open } }) => {
    if (open !== Boolean(setting("y"))) {
      const [first, second] = [...new Set([...variedColumns(table), ...numeric])];
      remember(open ? { x: second ? first.name : "", y: (second ?? first).name } : { x: "", y: "", colour: "", "chart.zoom": "", "chart.hide": "", "chart.log": "" });
      refresh();
    }
    fill(choosers, chooser("Across", [["", "the records' order"], ...choicesOf(numeric)], setting("x"), change("x")), chooser("Up", choicesOf(numeric), setting("y"), change("y")),
      chooser("Colour", [["", "nothing"], ...choicesOf(colours)], setting("colour"), change("colour")));
  };
  return make("details", { toggle, open: Boolean(setting("y")) }, make("summary", {}, "Chart"), choosers);
}

/** The names in the address that the table does not have. @param {Table} table @returns {string[]} */
function lostColumns(table) {
  return [...setting("sort").split(",").filter((part) => !sortKeys(table, part).length).map((part) => part.replace(/^-/, "")),
    ...["x", "y", "colour", "without"].map(setting).filter((name) => !columnNamed(table, name))].filter(Boolean);
}
