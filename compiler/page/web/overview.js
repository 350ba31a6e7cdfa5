// The first view: the counts, the charts, and what the report was made from.

/** @returns {HTMLElement} */
function countsView() {
  const { errors, warnings, notes, records, waived, baselined } = data.summary;
  const count = (/** @type {number} */ number, /** @type {string} */ noun, /** @type {string} */ href) =>
    make(number > 0 && href ? "a" : "div", { class: "card", href: number > 0 && href }, make("b", { class: number > 0 && severities.includes(noun) && noun }, counted(number)),
      number === 1 || noun.length > 7 || noun === "waived" ? noun : `${noun}s`);
  return make("div", { class: "counts" }, [errors, warnings, notes].map((number, i) => count(number, severities[i], addressOf("findings", { severity: severities[i] }))),
    count(records, "record", "#table"), waived > 0 && count(waived, "waived", "#waivers"), baselined > 0 && count(baselined, "in the baseline", ""));
}

/** @returns {HTMLElement} */
function originView() {
  const { files, layers, assignments, params } = data.origin;
  const row = (/** @type {string} */ name, /** @type {Child[]} */ content) => make("tr", {}, make("th", { scope: "row" }, name), make("td", {}, content));
  const codes = (/** @type {string} */ name, /** @type {string[]} */ texts) => texts.length > 0 && row(name, someOf(texts, (text) => make("code", {}, text)));
  return make("section", { class: "card", id: "origin" }, make("h2", {}, "Made from"), remark(`Paths are from the project's folder, ${data.title}.`),
    make("div", { class: "scroll" }, make("table", { class: "fields" }, codes("Project files", files), codes("Layers, lowest first", layers), codes("Changed by --set", assignments),
      params.length > 0 && row("Params", [make("table", { class: "inner" }, params.map(([name, value, doc]) =>
        make("tr", {}, make("th", { title: doc }, name), make("td", {}, lineView(value)))))]))));
}

/** @returns {Child} */
function unchartedView() {
  const links = data.tables.flatMap((table) => {
    const [across, ...others] = variedColumns(table);
    return others.slice(3).map(({ name }) => make("a", { href: addressOf("table", { name: table.name, x: across.name, y: name }) }, `${table.name}.${name}`));
  });
  return remark("The project declares no charts, so these show the first numeric fields of each table that vary. ",
    links.length > 0 && ["Not charted here: ", ...someOf(links, (link) => link)]);
}

const overviewCharts = cached((/** @type {ReportData} */ { charts, tables }) => (charts.length ? charts : tables.flatMap(defaultCharts)));

/** @param {HTMLElement} main */
function showOverview(main) {
  const charts = overviewCharts(data);
  const cards = charts.map(() => card());
  const { layers, assignments } = data.origin;
  fill(main, remark(data.doc, layers.length > 1 && ` Layers: ${layers.join(", ")}.`, assignments.length > 0 && ` With ${assignments.join(", ")}.`), countsView(),
    data.earlier && make("p", {}, make("a", { href: "#changes" }, changesSummary())),
    data.coverage.length > 0 && make("p", {}, make("a", { href: "#coverage" }, "Not checked"), `: ${data.coverage.join(", ")}.`),
    make("div", { class: "charts" }, cards),
    !data.charts.length && (charts.length ? unchartedView() : card("There are no charts, since no table has a numeric field that varies.")), originView());
  charts.forEach((chart, i) => showChart(cards[i], chart));
}
