// What is drawn on a scatter, line or distribution chart. Each layer is a few long paths, so that no point need be dropped.

/** After six colours, series are told apart by their shapes and dashes. @param {number} series @returns {string} */
const colourOf = (series) => `var(--s${series % 6})`;
/** @param {number} series @returns {string} */
const dashesOf = (series) => ["none", "6 3", "2 3"][Math.floor(series / 6) % 3];

/** @param {number} series @param {number} x @param {number} y @param {number} size @returns {string} */
function shapePath(series, x, y, size) {
  const [at, wide] = [`M${x.toFixed(1)} ${y.toFixed(1)}`, size * 1.3];
  switch (Math.floor(series / 6) % 4) {
    case 0: return `${at}m${-size} 0a${size} ${size} 0 1 1 ${size * 2} 0a${size} ${size} 0 1 1 ${-size * 2} 0`;
    case 1: return `${at}m${-size} ${-size}h${size * 2}v${size * 2}h${-size * 2}z`;
    case 2: return `${at}m0 ${-wide}l${wide} ${wide + size}h${-wide * 2}z`;
    default: return `${at}m0 ${-wide}l${wide} ${wide}l${-wide} ${wide}l${-wide} ${-wide}z`;
  }
}

/** Gathers the points that fall on one pixel, or in a crowded chart on one square of a few.
 * @param {Drawing} drawing @param {number[]} points @param {Scale} x @param {Scale} y @returns {Spot[]} */
function spotsOf({ chart, marks, series }, points, x, y) {
  const grain = points.length > 5000 ? 4 : 1;
  const numbers = new Map(series.map((name, i) => [name, i]));
  /** @type {Map<number, Spot>} */
  const spots = new Map();
  for (const point of points) {
    const [across, up] = [x.at(chart.points.x[point]), y.at(chart.points.y[point])];
    const [own, isMarked] = [numbers.get(chart.points.series?.[point] ?? "") ?? 0, marks.has(point)];
    const key = ((own * 2 + +isMarked) * 512 + Math.round(up / grain)) * 8192 + Math.round(across / grain);
    spots.get(key)?.points.push(point) ?? spots.set(key, { x: across, y: up, series: own, isMarked, points: [point] });
  }
  return [...spots.values()];
}

/** A stack is drawn larger, with its count where there is room. A marked point keeps its colour, inside a ring.
 * @param {Spot[]} spots @param {boolean} isScatter @returns {Child[]} */
function spotLayer(spots, isScatter) {
  const base = isScatter && spots.length < 800 ? 4 : 2.5;
  const sizeOf = (/** @type {Spot} */ spot) => base + (isScatter ? Math.round(Math.min(base, Math.log2(spot.points.length) * base / 4) * 2) / 2 : 0);
  // Among thousands, squares are drawn many times faster, and small ones let the stacks show.
  const shapeOf = (/** @type {Spot} */ spot) => (spots.length > 3000 && spot.series < 6
    ? shapePath(6, spot.x, spot.y, Math.min(2.5, 1.25 + Math.floor(Math.log2(spot.points.length)) / 5)) : shapePath(spot.series, spot.x, spot.y, sizeOf(spot)));
  const paths = (/** @type {Spot[]} */ some) => [...grouped(some, (spot) => spot.series % 24)].map(([series, own]) =>
    make("svg:path", { class: "points", fill: colourOf(series), d: own.map(shapeOf).join("") }));
  const marked = spots.filter((spot) => spot.isMarked);
  const places = grouped(spots.length < 300 && isScatter ? spots : [], (spot) => `${Math.round(spot.x)} ${Math.round(spot.y)}`);
  const counts = [...places.values()].flatMap((stack) => {
    const count = stack.reduce((sum, spot) => sum + spot.points.length, 0);
    const isCrowded = spots.some((other) => !stack.includes(other) && other.x - stack[0].x > -4 && other.x - stack[0].x < 26 && Math.abs(other.y - stack[0].y) < 11);
    return count > 1 && !isCrowded ? [make("svg:text", { class: "count", x: stack[0].x + sizeOf(stack[0]) + 4, y: stack[0].y + 4 }, `×${count}`)] : [];
  });
  return [...paths(spots.filter((spot) => !spot.isMarked)), ...paths(marked),
    marked.length > 0 && make("svg:path", { class: "ring", d: marked.map((spot) => shapePath(0, spot.x, spot.y, sizeOf(spot) + 3)).join("") }), ...counts];
}

/** @param {Points} points @param {number[]} chosen @param {Scale} x @param {Scale} y @returns {string} */
function linePath(points, chosen, x, y) {
  const steps = [...chosen].sort((a, b) => points.x[a] - points.x[b]).map((point) => `${x.at(points.x[point]).toFixed(1)} ${y.at(points.y[point]).toFixed(1)}`);
  return `M${steps.filter((step, i) => step !== steps[i - 1]).join("L")}`;
}

/** Only neighbouring outcomes of one roll are joined, since what lies between two others cannot happen. A lone one
 * stands on a stem.
 * @param {Chart} chart @param {number[]} chosen @param {Scale} x @param {Scale} y @param {number} ground @returns {string} */
function outcomesPath({ points, records }, chosen, x, y, ground) {
  const follows = (/** @type {number} */ i) => chosen[i] === chosen[i - 1] + 1 && points.x[chosen[i]] === points.x[chosen[i - 1]] + 1 &&
    String(records[chosen[i]]) === String(records[chosen[i - 1]]);
  return chosen.map((point, i) => {
    const place = `${x.at(points.x[point]).toFixed(1)} ${y.at(points.y[point]).toFixed(1)}`;
    if (follows(i)) return `L${place}`;
    return follows(i + 1) ? `M${place}` : `M${place}V${ground.toFixed(1)}`;
  }).join("");
}

/** Where points were, with a line to where they are; a cross for one that went, and a box round a new one.
 * @param {Chart} chart @param {number[]} old @param {number[]} added @param {Scale} x @param {Scale} y @returns {Child[]} */
function changeLayer({ points, was, become = [] }, old, added, x, y) {
  if (!was) return [];
  const moves = old.map((i) => {
    const [across, up] = [x.at(was.x[i]), y.at(was.y[i])];
    if (become[i] < 0) return `M${across - 4} ${up - 4}l8 8m0 -8l-8 8`;
    const [toX, toY] = [x.at(points.x[become[i]]), y.at(points.y[become[i]])];
    return shapePath(0, across, up, 3.5) + (isFinite(toX + toY) ? `M${across} ${up}L${toX} ${toY}` : "");
  });
  const boxes = added.map((point) => shapePath(6, x.at(points.x[point]), y.at(points.y[point]), 7));
  return [moves.length + boxes.length > 0 && make("svg:path", { class: "moved", d: moves.join("") + boxes.join("") })];
}

/** The spots that lie further from the middle half than three times its width: along each axis, and off the trend. The
 * furthest of each come first.
 * @param {Spot[]} spots @returns {Spot[]} */
function outliersOf(spots) {
  const stride = Math.ceil(spots.reduce((sum, spot) => sum + spot.points.length, 0) / 2000);
  /** @type {Spot[]} */
  const sample = [];
  let seen = 0;
  for (const spot of spots) for (seen += spot.points.length; sample.length * stride < seen;) sample.push(spot);
  const quantile = (/** @type {number[]} */ values, /** @type {number} */ share) => Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))];
  const half = sample.length >> 1;
  const byX = [...sample].sort((a, b) => a.x - b.x);
  const slopes = byX.slice(0, half).map((spot, i) => (byX[half + i].y - spot.y) / (byX[half + i].x - spot.x)).filter(isFinite);
  const slope = slopes.length ? quantile(slopes, 0.5) : 0;
  /** @type {((spot: Spot) => number)[]} */
  const measures = [(spot) => spot.x, (spot) => spot.y, (spot) => spot.y - slope * spot.x];
  const lists = measures.map((measure) => {
    const [low, high] = [0.25, 0.75].map((share) => quantile(sample.map(measure), share));
    const distance = (/** @type {Spot} */ spot) => Math.max(low - measure(spot), measure(spot) - high);
    return spots.filter((spot) => distance(spot) > Math.max(3 * (high - low), 30)).sort((a, b) => distance(b) - distance(a));
  });
  return [0, 1, 2, 3, 4, 5].flatMap((rank) => lists.flatMap((list) => list.slice(rank, rank + 1)));
}

/** Names the outliers and then the marked points, as many as find room.
 * @param {Chart} chart @param {Spot[]} spots @param {{left: number, right: number, bottom: number}} frame @returns {Child[]} */
function labelLayer(chart, spots, { left, right, bottom }) {
  if (chart.kind === "distribution" || !spots.length) return [];
  const outliers = chart.kind === "scatter" ? outliersOf(spots) : [];
  /** @type {{from: number, to: number, y: number}[]} */
  const taken = [];
  return [...new Set([...outliers, ...spots.filter((spot) => spot.isMarked).slice(0, 40)])].map((spot) => {
    const name = pointName(chart, spot.points[0]);
    const text = fitted(name, Math.min(170, (right - left) / 2.2)) + (spot.points.length > 1 ? ` +${spot.points.length - 1}` : "");
    const from = spot.x + 9 + widthOf(text) < right ? spot.x + 9 : spot.x - 9 - widthOf(text);
    const to = from + widthOf(text);
    const covered = (/** @type {number} */ line) => spots.filter((other) => other.x > from - 3 && other.x < to + 3 && Math.abs(other.y - line + 4) < 9).length;
    const y = [spot.y - 8, spot.y + 16, spot.y - 18].filter((line) => line > 12 && line < bottom).sort((a, b) => covered(a) - covered(b))[0];
    if (!name || covered(y) > (spot.isMarked || !taken.length ? Infinity : 0) || taken.length >= 12 || taken.some((box) => box.from < to + 4 && from < box.to + 4 && Math.abs(box.y - y) < 14)) return false;
    taken.push({ from, to, y });
    return make("svg:g", {}, make("svg:path", { class: "leader", d: `M${spot.x} ${spot.y}L${from > spot.x ? from - 1 : to + 1} ${y - 4}` }),
      make("svg:text", { class: "name", x: from, y }, text));
  });
}
