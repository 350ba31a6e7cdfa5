// Bar charts and heatmaps. They are tables, so that names have room and stay in view; a long one comes in pages.

/** @param {Drawing} drawing @returns {number[]} */
function pointsNotHidden({ chart }) {
  const hidden = new Set(settings().getAll(`${chart.name}.hide`));
  return [...chart.points.x.keys()].filter((point) => !hidden.has(chart.points.series?.[point] ?? ""));
}

/** @param {Chart} chart @param {number} number @returns {string} */
const shortFigure = (chart, number) => (chart.percent ? percentText(number) : briefText(number));

/** @param {Drawing} drawing @param {number} point @param {string} text @returns {HTMLElement} */
function pointLink(drawing, point, text) {
  const record = drawing.chart.records[point];
  const title = [pointName(drawing.chart, point), ...pointDetails(drawing, point)].filter(Boolean).join("\n");
  return make(record ? "a" : "span", { href: record ? recordAddress(record) : undefined, title }, text);
}

/** A point's figure, after what it was. @param {Drawing} drawing @param {number} point @param {"y" | "value"} axis @returns {Child[]} */
function figureView({ chart, earlier, marks }, point, axis) {
  const old = earlier.get(point);
  return [marks.has(point) && "◆ ", old === -1 && make("ins", {}, "new "),
    old !== undefined && old >= 0 && make("del", {}, shortFigure(chart, chart.was?.[axis][old] ?? 0)), old !== undefined && " "];
}

/** Keeps its buttons in place, so that they keep the focus.
 * @param {number} count @param {number} size @param {string} noun @param {string} name Of its setting.
 * @param {(first: number) => void} show @returns {HTMLElement} */
function pager(count, size, noun, name, show) {
  const pages = Math.max(1, Math.ceil(count / size));
  const text = make("span", { "aria-live": "polite" });
  let page = 0;
  const turn = (/** @type {number} */ to) => {
    page = Math.max(0, Math.min(pages - 1, to));
    remember({ [name]: page ? String(page + 1) : "" });
    text.textContent = `${noun} ${counted(Math.min(count, page * size + 1))} to ${counted(Math.min(count, (page + 1) * size))} of ${counted(count)}`;
    previous.setAttribute("aria-disabled", String(page === 0));
    next.setAttribute("aria-disabled", String(page === pages - 1));
    show(page * size);
  };
  const [previous, next] = [button("Previous", () => turn(page - 1)), button("Next", () => turn(page + 1))];
  turn((parseInt(setting(name)) || 1) - 1);
  return make("div", { class: "tools", hidden: pages === 1 }, previous, text, next);
}

/** After six colours, bars are striped. @param {number} series @returns {string} */
const barFill = (series) => (series < 6 ? colourOf(series)
  : `repeating-linear-gradient(${Math.floor(series / 6) * 45}deg, ${colourOf(series)} 0 4px, transparent 4px 6px)`);

/** @param {Drawing} drawing @param {HTMLElement} area */
function drawBars(drawing, area) {
  const { chart, series, marks } = drawing;
  const points = pointsNotHidden(drawing);
  const [low, high] = extentOf([0, ...points.map((point) => chart.points.y[point])]);
  const share = (/** @type {number} */ value) => ((value - low) / (high - low || 1)) * 100;
  const body = make("tbody", {});
  const bar = (/** @type {number} */ point) => {
    const value = chart.points.y[point];
    const colour = barFill(series.indexOf(chart.points.series?.[point] ?? ""));
    const style = `margin-left:${share(Math.min(0, value))}%;width:${Math.abs(share(value) - share(0))}%;background:${colour}`;
    return make("tr", {}, make("th", { scope: "row" }, pointLink(drawing, point, chart.points.xName?.[point] || '""')),
      make("td", { class: `numeric ${marks.has(point) ? "marked" : ""}` }, figureView(drawing, point, "y"), shortFigure(chart, value)),
      make("td", { class: "track" }, make("div", { style })));
  };
  const pages = pager(points.length, 200, "Bars", `${chart.name}.page`, (first) => moveByArrows(fill(body, points.slice(first, first + 200).map(bar))));
  fill(area, make("div", { class: "scroll" }, make("table", { class: "bars" },
    make("thead", {}, make("tr", {}, make("th", {}, chart.xLabel), make("th", { colspan: 2 }, chart.yLabel))), body)), pages);
}

/** @param {Drawing} drawing @param {HTMLElement} area */
function drawHeatmap(drawing, area) {
  const { chart, marks } = drawing;
  const { xName, yName, value } = chart.points;
  const points = pointsNotHidden(drawing);
  const columns = [...new Set(points.map((point) => xName?.[point] ?? ""))];
  const rows = [...grouped(points, (point) => yName?.[point] ?? "")];
  const highest = extentOf(points.map((point) => Math.abs(value[point])))[1] || 1;
  const [width, height] = [Math.min(columns.length, 200) || 1, Math.min(200, Math.floor(10000 / (Math.min(columns.length, 200) || 1)))];
  const figure = (/** @type {number} */ point) => [...figureView(drawing, point, "value"), pointLink(drawing, point, shortFigure(chart, value[point]))];
  // Of the points in one cell, those that break a rule come first, and then the largest.
  const foremost = (/** @type {number} */ a, /** @type {number} */ b) => +marks.has(b) - +marks.has(a) || Math.abs(value[b]) - Math.abs(value[a]);
  const cell = (/** @type {number[]} */ own = []) => make("td", { class: own.some((point) => marks.has(point)) ? "broken" : undefined,
    style: own.length > 0 && `background:color-mix(in srgb, var(--s${value[own[0]] < 0 ? 1 : 0}) ${Math.round(4 + (46 * Math.abs(value[own[0]])) / highest)}%, transparent)` },
  own.length > 1 ? someOf(own, (point) => make("span", {}, figure(point))) : own.flatMap(figure));
  const [head, body] = [make("thead", {}), make("tbody", {})];
  let [firstColumn, firstRow] = [0, -1];
  const show = () => {
    if (firstRow < 0) return;
    const names = columns.slice(firstColumn, firstColumn + width);
    fill(head, make("tr", {}, make("th", {}, chart.yLabel), names.map((name) => make("th", { scope: "col" }, name))));
    moveByArrows(fill(body, rows.slice(firstRow, firstRow + height).map(([name, own]) => {
      const cells = grouped(own, (point) => xName?.[point] ?? "");
      return make("tr", {}, make("th", { scope: "row" }, name), names.map((column) => cell(cells.get(column)?.sort(foremost))));
    })));
  };
  fill(area, make("div", { class: "faint" }, `Across: ${chart.xLabel}`), make("div", { class: "scroll" }, make("table", { class: "heat" }, head, body)),
    pager(columns.length, width, "Columns", `${chart.name}.columns`, (first) => ((firstColumn = first), show())),
    pager(rows.length, height, "Rows", `${chart.name}.page`, (first) => ((firstRow = first), show())));
}
