// Draws the charts as SVG. Content reaches the page only through `append`, which makes text of strings.
"use strict";

/** @typedef {{x: number, y: number, value: number, xName?: string, yName?: string, series?: string, label?: string,
 *   violation?: string, table?: number, row?: number}} Point */
/** @typedef {{title: string, doc: string, kind: string, xLabel: string, yLabel: string, xLog: boolean, yLog: boolean,
 *   percent: boolean, total: number, missing: number, points: Point[], guide: Point[]}} Chart */
/** @typedef {Node | string | false | undefined} Child */

const data = JSON.parse(document.getElementById("data").textContent);
const letterWidth = 7.4;
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = "12px system-ui, sans-serif";

/** A tag that starts with `svg:` is SVG's.
 * @param {string} tag @param {Object<string, *>} attributes @param {...Child} children @returns {Element} */
function make(tag, attributes, ...children) {
  const node = tag.startsWith("svg:") ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4)) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child));
  return node;
}

/** @param {number} number @param {boolean} [percent] @returns {string} */
function shortNumber(number, percent) {
  if (percent) return `${+(number * 100).toPrecision(3)}%`;
  return number.toLocaleString("en", { notation: Math.abs(number) >= 1e4 ? "compact" : "standard", maximumSignificantDigits: 4 });
}

/** @param {string} text @param {number} width @returns {string} */
function fitted(text, width) {
  if (ruler.measureText(text).width <= width) return text;
  // No letter is under three pixels wide.
  const letters = [...text].slice(0, Math.max(1, width / 3));
  while (letters.length > 1 && ruler.measureText(`${letters.join("")}…`).width > width) letters.pop();
  return `${letters.join("")}…`;
}

/** Round ticks that cover the values, and where a value lies between the pixels `from` and `to`.
 * @param {number[]} values @param {boolean} isLog @param {number} from @param {number} to
 * @returns {{ticks: number[], at: (value: number) => number}} */
function scale(values, isLog, from, to) {
  const map = isLog ? Math.log10 : (value) => value;
  let low = Math.min(...values.map(map));
  let high = Math.max(...values.map(map));
  if (low === high) [low, high] = [low - 1, high + 1];
  const rough = (high - low) / Math.max(3, Math.abs(to - from) / 60);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(power * [1, 2, 5, 10].find((factor) => factor * power >= rough), isLog || values.every(Number.isInteger) ? 1 : 0);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  const ticks = Array.from({ length: last - first + 1 }, (_, i) => (isLog ? 10 ** ((first + i) * step) : (first + i) * step));
  return { ticks, at: (value) => from + ((map(value) / step - first) / (last - first)) * (to - from) };
}

/** Gives a shape its tooltip, and a link to its record.
 * @param {Element} shape @param {Point} point @param {string} figures @returns {Element} */
function described(shape, point, figures) {
  const name = point.label || (point.table !== undefined && data.tables[point.table].keys[point.row]);
  shape.append(make("svg:title", {}, [name, point.series, figures, point.violation].filter((part) => part).join("\n")));
  return point.table === undefined ? shape : make("svg:a", { href: `#record/${point.table}/${point.row}` }, shape);
}

/** @param {number} x @param {number} y @returns {Element} */
function diamond(x, y) {
  return make("svg:path", { class: "violation", d: `M${x} ${y - 6}l6 6l-6 6l-6 -6z` });
}

/** @param {Point[]} points @returns {string[]} */
function seriesOf(points) {
  return [...new Set(points.map((point) => point.series || ""))];
}

/** After six colours, lines are told apart by their dashes.
 * @param {number} series @returns {Object<string, string>} */
function stroke(series) {
  return { stroke: `var(--s${series % 6})`, "stroke-width": "2", "stroke-dasharray": ["none", "6 3", "2 3"][Math.floor(series / 6) % 3], fill: "none" };
}

/** Scatter, line and distribution. @param {Chart} chart @param {number} width @returns {Element} */
function drawPlane(chart, width) {
  const canShow = (point) => (!chart.xLog || point.x > 0) && (!chart.yLog || point.y > 0);
  const [points, guide] = [chart.points.filter(canShow), chart.guide.filter(canShow)];
  const [height, left, bottom] = [330, 62, 286];
  const svg = make("svg:svg", { width, height, role: "img", "aria-label": chart.title });
  if (!points.length) return svg;
  const all = [...points, ...guide];
  const x = scale(all.map((point) => point.x), chart.xLog, left, width - 18);
  const y = scale([...all.map((point) => point.y), ...(chart.percent && !chart.yLog ? [0] : [])], chart.yLog, bottom, 12);
  for (const tick of x.ticks) {
    svg.append(make("svg:line", { class: "grid", x1: x.at(tick), x2: x.at(tick), y1: 12, y2: bottom }),
      make("svg:text", { x: x.at(tick), y: bottom + 18, "text-anchor": "middle" }, shortNumber(tick)));
  }
  for (const tick of y.ticks) {
    svg.append(make("svg:line", { class: "grid", x1: left, x2: width - 18, y1: y.at(tick), y2: y.at(tick) }),
      make("svg:text", { x: left - 7, y: y.at(tick) + 4, "text-anchor": "end" }, shortNumber(tick, chart.percent)));
  }
  const title = (label, isLog) => label + (isLog ? " (log scale)" : "");
  svg.append(make("svg:text", { class: "axis", x: (left + width) / 2, y: height - 6, "text-anchor": "middle" }, fitted(title(chart.xLabel, chart.xLog), width - left)),
    make("svg:text", { class: "axis", transform: "translate(11 150) rotate(-90)", "text-anchor": "middle" }, fitted(title(chart.yLabel, chart.yLog), 290)));
  const line = (among, name, style) => make("svg:polyline", { ...style,
    points: among.filter((point) => (point.series || "") === name).sort((a, b) => a.x - b.x).map((point) => `${x.at(point.x)},${y.at(point.y)}`).join(" ") });
  for (const name of seriesOf(guide)) svg.append(line(guide, name, { stroke: "var(--faint)", "stroke-dasharray": "5 4", fill: "none" }));
  const series = seriesOf(chart.points);
  if (chart.kind !== "scatter") series.forEach((name, i) => svg.append(line(points, name, stroke(i))));
  for (const point of [...points.filter((one) => !one.violation), ...points.filter((one) => one.violation)]) {
    const shape = point.violation && chart.kind !== "distribution" ? diamond(x.at(point.x), y.at(point.y))
      : make("svg:circle", { cx: x.at(point.x), cy: y.at(point.y), r: chart.kind === "scatter" && points.length < 1000 ? 4 : 2.5, "fill-opacity": 0.8,
        fill: `var(--s${series.indexOf(point.series || "") % 6})` });
    svg.append(described(shape, point, `${chart.xLabel}: ${+point.x.toPrecision(10)}\n${chart.yLabel}: ${chart.percent ? shortNumber(point.y, true) : +point.y.toPrecision(10)}`));
  }
  return svg;
}

/** Bars lie on their sides, so that their names have room. @param {Chart} chart @param {number} width @returns {Element} */
function drawBars(chart, width) {
  const points = chart.points.slice(0, 200);
  const left = Math.min(width * 0.4, Math.max(...points.map((point) => (point.xName || "").length)) * letterWidth + 12);
  const bottom = points.length * 18 + 4;
  const x = scale([0, ...points.map((point) => point.y)], false, left, width - 18);
  const svg = make("svg:svg", { width, height: bottom + 42, role: "img", "aria-label": chart.title },
    make("svg:text", { class: "axis", x: (left + width) / 2, y: bottom + 36, "text-anchor": "middle" }, fitted(chart.yLabel, width - left)));
  for (const tick of x.ticks) {
    svg.append(make("svg:line", { class: "grid", x1: x.at(tick), x2: x.at(tick), y1: 0, y2: bottom }),
      make("svg:text", { x: x.at(tick), y: bottom + 16, "text-anchor": "middle" }, shortNumber(tick, chart.percent)));
  }
  const series = seriesOf(chart.points);
  points.forEach((point, i) => {
    const bar = make("svg:rect", { x: Math.min(x.at(0), x.at(point.y)), y: i * 18 + 3, height: 13, width: Math.max(2, Math.abs(x.at(point.y) - x.at(0))),
      fill: `var(--s${series.indexOf(point.series || "") % 6})` });
    svg.append(make("svg:text", { x: left - 7, y: i * 18 + 14, "text-anchor": "end" }, fitted(point.xName || "", left - 7)), described(bar, point, shortNumber(point.y, chart.percent)));
    if (point.violation) svg.append(described(diamond(x.at(point.y), i * 18 + 9.5), point, shortNumber(point.y, chart.percent)));
  });
  return svg;
}

/** It grows past `width`, and scrolls, rather than crowd its cells. @param {Chart} chart @param {number} width @returns {Element} */
function drawHeatmap(chart, width) {
  const names = (key, most) => [...new Set(chart.points.map((point) => point[key] || ""))].slice(0, most);
  const [columns, rows] = [names("xName", 60), names("yName", 200)];
  const left = Math.min(width * 0.4, Math.max(...rows.map((name) => name.length)) * letterWidth + 28);
  const cell = Math.max(38, (width - left) / columns.length);
  const isSlanted = columns.some((name) => name.length * letterWidth > cell);
  const top = isSlanted ? 90 : 40;
  const highest = Math.max(...chart.points.map((point) => Math.abs(point.value))) || 1;
  const svg = make("svg:svg", { width: left + cell * columns.length, height: top + rows.length * 18, role: "img", "aria-label": chart.title },
    make("svg:text", { class: "axis", x: left, y: 12 }, chart.xLabel), make("svg:text", { class: "axis", x: left - 20, y: top - 7, "text-anchor": "end" }, fitted(chart.yLabel, left - 20)));
  columns.forEach((name, i) => svg.append(make("svg:text", { transform: `translate(${left + cell * (i + 0.5)} ${top - 7}) rotate(${isSlanted ? -75 : 0})`,
    "text-anchor": isSlanted ? "start" : "middle" }, isSlanted ? fitted(name, 70) : name)));
  rows.forEach((name, i) => svg.append(make("svg:text", { x: left - 20, y: top + i * 18 + 13, "text-anchor": "end" }, fitted(name, left - 20))));
  for (const point of chart.points) {
    const [column, row] = [columns.indexOf(point.xName || ""), rows.indexOf(point.yName || "")];
    if (column < 0 || row < 0) continue;
    const figure = chart.percent ? `${Math.round(point.value * 100)}%` : shortNumber(+point.value.toPrecision(3));
    svg.append(described(make("svg:g", {},
      make("svg:rect", { x: left + cell * column, y: top + row * 18, width: cell - 1, height: 17, fill: "var(--s0)", "fill-opacity": 0.04 + (0.5 * Math.abs(point.value)) / highest }),
      make("svg:text", { class: "axis", x: left + cell * (column + 0.5), y: top + row * 18 + 13, "text-anchor": "middle" }, figure),
      point.violation && diamond(left - 10, top + row * 18 + 9)), point, `${point.xName}, ${point.yName}: ${figure}`));
  }
  return svg;
}

/** @param {Chart} chart @returns {Element} */
function legend(chart) {
  const entry = (shape, text) => make("span", {}, make("svg:svg", { width: 20, height: 14 }, shape), text);
  const dash = (style) => make("svg:line", { x1: 0, x2: 20, y1: 7, y2: 7, ...style });
  const isDrawn = chart.kind === "line" || chart.kind === "distribution";
  const entries = seriesOf(chart.points).slice(0, 18).map((name, i) => name && entry(isDrawn ? dash(stroke(i)) : make("svg:circle", { cx: 10, cy: 7, r: 5, fill: `var(--s${i % 6})` }), name));
  return make("div", { class: "legend" }, ...entries,
    chart.guide.length > 0 && entry(dash({ stroke: "var(--faint)", "stroke-dasharray": "5 4" }), seriesOf(chart.guide).join(", ") || "guide"),
    chart.kind !== "distribution" && chart.points.some((point) => point.violation) && entry(diamond(10, 7), "breaks a rule"));
}

/** Fills a card that is already on the page, since its width decides the drawing. @param {Element} card @param {Chart} chart */
function drawChart(card, chart) {
  const area = make("div", { class: "scroll" });
  card.append(make("h2", {}, chart.title), make("p", { class: "faint" }, chart.doc), area);
  const shown = Math.min(chart.points.length, chart.kind === "bar" ? 200 : Infinity);
  const offScale = chart.points.filter((point) => (chart.xLog && point.x <= 0) || (chart.yLog && point.y <= 0)).length;
  if (shown) area.append((chart.kind === "bar" ? drawBars : chart.kind === "heatmap" ? drawHeatmap : drawPlane)(chart, area.clientWidth));
  card.append(legend(chart), make("div", { class: "faint" }, !shown && "This chart has no points. ", shown < chart.total && `It shows ${shown} of ${chart.total} points. `,
    chart.missing > 0 && `Left out for a missing value: ${chart.missing}. `, offScale > 0 && `Left out of the log scale, at 0 or less: ${offScale}.`));
}
