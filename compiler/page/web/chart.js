// A chart's card: what breaks a rule, the drawing, its legend, and all that it leaves out.

/** @param {Chart} chart @returns {Drawing} */
function drawingOf(chart) {
  const earlier = new Map([...(chart.become ?? []).map((point, old) => [point, old]), ...(chart.added ?? []).map((point) => [point, -1])]
    .map(([point, old]) => [point, old]));
  const marks = new Map(chart.kind === "distribution" ? [] : chart.marks.map(([point, finding]) => [point, data.findings[finding]]));
  return { chart, marks, earlier, series: [...new Set(chart.points.series ?? [""])] };
}

/** @param {Drawing} drawing @param {() => void} redraw @returns {HTMLElement} */
function legendOf({ chart, series, marks, earlier }, redraw) {
  const name = `${chart.name}.hide`;
  const swatch = (/** @type {Record<string, string>} */ path) => make("svg:svg", { width: 22, height: 16, "aria-hidden": "true" }, make("svg:path", path));
  const key = (/** @type {Record<string, string>} */ path, /** @type {string} */ text) => make("span", {}, swatch(path), text);
  const isLined = chart.kind === "line" || chart.kind === "distribution";
  const isPlane = isLined || chart.kind === "scatter";
  const toggle = (/** @type {[number, string]} */ [i, own]) => make("button", { type: "button", title: "Hide or show this series",
    "aria-pressed": String(!settings().getAll(name).includes(own)), click: (event) => {
      const hidden = settings().getAll(name);
      remember({ [name]: hidden.includes(own) ? hidden.filter((one) => one !== own) : [...hidden, own] });
      event.currentTarget.setAttribute("aria-pressed", String(hidden.includes(own)));
      redraw();
    } }, isPlane ? swatch(isLined ? { class: "line", d: "M0 8H22", stroke: colourOf(i), "stroke-dasharray": dashesOf(i) } : { d: shapePath(i, 11, 8, 5), fill: colourOf(i) })
    : make("span", { class: "swatch", style: `background:${barFill(i)}` }), own || '""');
  return make("div", { class: "legend" }, chart.points.series && growing([...series.entries()], 24, toggle, make("span", { class: "legend" })),
    isPlane && chart.guide && key({ class: "guide", d: "M0 8H22" }, [...new Set(chart.guide.series)].join(", ") || "guide"),
    isPlane && marks.size > 0 && key({ class: "ring", d: shapePath(0, 11, 8, 6) }, "breaks a rule"),
    isPlane && chart.become?.some((point) => point >= 0) && key({ class: "moved", d: `${shapePath(0, 5, 8, 3.5)}M5 8H22` }, "moved from here"),
    isPlane && earlier.has(-1) && key({ class: "moved", d: "M7 4l8 8m0 -8l-8 8" }, "gone"),
    isPlane && Boolean(chart.added?.length) && key({ class: "moved", d: shapePath(6, 11, 8, 6) }, "new"));
}

/** @param {Chart} chart @returns {Child[]} */
function omissionsOf(chart) {
  const records = [...grouped(chart.missing, String).values()].flatMap(([record]) => (record ? [record] : []));
  const gaps = (chart.gaps ?? []).map(({ column, count, address }) => make("a", { href: address }, `${counted(count)} without ${column}`));
  const was = chart.was;
  const gone = (chart.become ?? []).flatMap((point, old) => (point < 0 && was && chart.kind !== "distribution"
    ? [`${was.xName?.[old] ?? was.label?.[old] ?? ""} (${pointFigures(chart, was, old)})`.trim()] : []));
  const isGrid = chart.kind === "bar" || chart.kind === "heatmap";
  const say = (/** @type {unknown} */ isSo, /** @type {string} */ text) => Boolean(isSo) && make("div", { class: "faint" }, text);
  return [chart.missing.length > 0 && make("div", { class: "faint" }, `Left out for a missing value: ${counted(chart.missing.length, "point")}`,
    gaps.length ? [" (", ...listed(gaps), ")."] : [records.length ? ", of " : ".", ...someOf(records, recordLink)]),
  gone.length > 0 && make("div", { class: "faint" }, "Gone: ", someOf([...new Set(gone)], (name) => name)),
  say(chart.kind === "distribution", "The lowest 0.1% and the highest 0.5% of each roll are left out."),
  say(chart.guideMissing, `The guide lacks ${counted(chart.guideMissing ?? 0, "point")}, for a missing value.`),
  say(isGrid && (chart.guide || chart.xLog || chart.yLog), "This kind of chart has no guide and no log scale."),
  say(data.earlier && !was, `It is not compared with ${data.earlier?.name}, which has no such chart.`),
  say(data.earlier && chart.gaps, "Records that were removed are not drawn."),
  chart.isCut && make("div", { class: "warning" }, "This chart is not whole: it reached the limit on work or on points.")];
}

/** Fills a card that is already on the page, since its width decides the drawing. @param {HTMLElement} holder @param {Chart} chart */
function showChart(holder, chart) {
  const drawing = drawingOf(chart);
  const area = make("div", {});
  const plane = chart.kind === "bar" || chart.kind === "heatmap" ? undefined : new Plane(drawing, area);
  const draw = () => (plane ? plane.draw() : (chart.kind === "bar" ? drawBars : drawHeatmap)(drawing, area));
  const broken = [...grouped(chart.marks.map(([point]) => point), (point) => `${chart.records[point]} ${pointName(chart, point)}`).values()];
  fill(holder, make("h2", {}, chart.title), chart.doc && remark(chart.doc),
    broken.length > 0 && make("p", { class: "broken" }, make("span", { class: "error" }, "◆ Breaks a rule: "), someOf(broken, ([point]) => pointLink(drawing, point, pointName(chart, point)))),
    chart.points.count ? [area, plane?.readout, make("div", { class: "under" }, legendOf(drawing, draw), plane && make("div", { class: "tools" }, plane.tools())), plane?.leftOut]
      : remark("This chart has no points."), omissionsOf(chart));
  if (!chart.points.count) return;
  draw();
  let width = area.clientWidth;
  if (plane) new ResizeObserver(() => area.isConnected && width !== (width = area.clientWidth) && requestAnimationFrame(draw)).observe(area);
}
