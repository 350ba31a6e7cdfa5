// A scatter, line or distribution chart: its frame and zoom, and reading its points by pointer or keyboard.

const planeHeight = 340;

class Plane {
  /** @param {Drawing} drawing @param {HTMLElement} area Its width decides the drawing's. */
  constructor(drawing, area) {
    this.drawing = drawing;
    this.chart = drawing.chart;
    this.frame = { left: 0, right: 0, top: 10, bottom: planeHeight - 44 };
    this.x = this.y = scaleOf([0, 1], [0, 1], { isLog: false, isWhole: false, isPercent: false, isAcross: false });
    /** @type {Spot[]} */
    this.spots = [];
    /** The one that is read out, and where a drag began. @type {Spot | undefined} */
    this.chosen = undefined;
    /** @type {[number, number] | undefined} */
    this.dragged = undefined;
    this.cursor = make("svg:path", { class: "cursor" });
    this.readout = make("div", { class: "readout", "aria-live": "polite" });
    this.leftOut = make("div", { class: "faint" });
    this.picture = make("svg:svg", { height: planeHeight, tabindex: 0, role: "application", class: "plane",
      "aria-label": `${this.chart.title}. Arrows go from point to point, M to one that breaks a rule, and Enter opens it. Plus, minus and 0 zoom.`,
      pointerdown: (event) => (this.dragged = event.pointerType === "touch" ? undefined : this.placeOf(event)),
      pointermove: (event) => this.follow(event), pointerleave: () => (this.dragged = undefined), click: (event) => this.release(event),
      keydown: (event) => this.press(event), focus: () => this.picture.matches(":focus-visible") && this.choose(this.chosen ?? this.nextMarked() ?? this.spots[0]) });
    this.area = fill(area, this.picture);
  }

  /** @param {"x" | "y"} axis @returns {boolean} */
  isLog(axis) {
    const wanted = setting(`${this.chart.name}.log`);
    return wanted ? wanted.split("+").includes(axis) : this.chart[axis === "x" ? "xLog" : "yLog"];
  }

  /** @returns {Child[]} */
  tools() {
    const logBox = (/** @type {"x" | "y"} */ axis) => checkbox(`log ${axis}`, this.isLog(axis), (isOn) => {
      const axes = /** @type {const} */ (["x", "y"]).filter((one) => (one === axis ? isOn : this.isLog(one)));
      remember({ [`${this.chart.name}.log`]: axes.join("+") || "none" });
      this.zoomTo();
    });
    return [logBox("x"), logBox("y"), button("+", () => this.zoomBy(0.5), "Zoom in"), button("−", () => this.zoomBy(2), "Zoom out"),
      button("All", () => this.zoomTo(), "Show all points")];
  }

  /** @param {number[]} [box] Two corners, in pixels. */
  zoomTo(box) {
    const bounds = box?.map((pixel, i) => (i % 2 ? this.y : this.x).valueAt(pixel));
    remember({ [`${this.chart.name}.zoom`]: bounds?.map((bound) => +bound.toPrecision(12)).join("_") ?? "" });
    this.draw();
  }

  /** Round the chosen point, if there is one. @param {number} factor */
  zoomBy(factor) {
    const { left, right, top, bottom } = this.frame;
    const { x, y } = this.chosen ?? { x: (left + right) / 2, y: (top + bottom) / 2 };
    this.zoomTo([x + (left - x) * factor, y + (bottom - y) * factor, x + (right - x) * factor, y + (top - y) * factor]);
  }

  /** @param {Points} points @returns {number[]} Those that the axes can show, of the series that are not hidden. */
  drawable(points) {
    const [xLog, yLog] = [this.isLog("x"), this.isLog("y")];
    const hidden = new Set(points === this.chart.guide ? [] : settings().getAll(`${this.chart.name}.hide`));
    return points.x.map((_, i) => i).filter((i) => (!xLog || points.x[i] > 0) && (!yLog || points.y[i] > 0) && !hidden.has(points.series?.[i] ?? ""));
  }

  /** @param {[Points, number[]][]} sets */
  setScales(sets) {
    const zoom = setting(`${this.chart.name}.zoom`).split("_").map(Number);
    const scaleFor = (/** @type {"x" | "y"} */ axis, /** @type {[number, number]} */ pixels) => {
      const [isLog, isAcross] = [this.isLog(axis), axis === "x"];
      const values = /** @type {number[]} */ ([]).concat(...sets.map(([points, chosen]) => chosen.map((i) => points[axis][i])));
      if (!values.length || (!isAcross && !isLog && this.chart.percent)) values.push(+isLog);
      const [low, high] = isAcross ? [zoom[0], zoom[2]] : [zoom[1], zoom[3]];
      const isZoomed = isFinite(high - low) && high - low > Math.abs(low) * 1e-12 && (!isLog || low > 0);
      return scaleOf(isZoomed ? [low, high] : padded(extentOf(values), isLog), pixels,
        { isLog, isAcross, isWhole: values.every(Number.isInteger) && (isAcross || !this.chart.percent), isPercent: !isAcross && this.chart.percent });
    };
    this.y = scaleFor("y", [this.frame.bottom, this.frame.top]);
    this.frame.left = Math.ceil(Math.max(10, ...this.y.labels.map(widthOf))) + 28;
    this.frame.right = Math.max(this.frame.left + 100, this.area.clientWidth - 14);
    this.x = scaleFor("x", [this.frame.left, this.frame.right]);
  }

  /** @returns {Child[]} */
  axes() {
    const { x, y, chart, frame: { left, right, top, bottom } } = this;
    const title = (/** @type {string} */ label, /** @type {"x" | "y"} */ axis, /** @type {number} */ room) => fitted(label + (this.isLog(axis) ? " (log scale)" : ""), room);
    const grid = [...x.ticks.map((tick) => `M${x.at(tick)} ${top}V${bottom}`), ...y.ticks.map((tick) => `M${left} ${y.at(tick)}H${right}`)];
    return [make("svg:path", { class: "grid", d: grid.join("") }),
      ...x.ticks.map((tick, i) => make("svg:text", { class: "tick", x: Math.min(x.at(tick), right + 13 - widthOf(x.labels[i]) / 2), y: bottom + 18, "text-anchor": "middle" }, x.labels[i])),
      ...y.ticks.map((tick, i) => make("svg:text", { class: "tick", x: left - 7, y: y.at(tick) + 4, "text-anchor": "end" }, y.labels[i])),
      make("svg:text", { class: "axis", x: (left + right) / 2, y: planeHeight - 6, "text-anchor": "middle" }, title(chart.xLabel, "x", right - left)),
      make("svg:text", { class: "axis", transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)`, "text-anchor": "middle" }, title(chart.yLabel, "y", bottom - top))];
  }

  draw() {
    const { chart, drawing, frame } = this;
    /** @type {Points} */
    const none = { count: 0, x: [], y: [], value: [] };
    const sets = [chart.points, chart.guide ?? none, chart.was ?? none].map((points) => /** @type {[Points, number[]]} */ ([points, this.drawable(points)]));
    const [[points, shown], [guide, guiding], [, old]] = sets;
    this.setScales(sets);
    const { x, y } = this;
    const isInside = (/** @type {number} */ at, /** @type {number} */ low, /** @type {number} */ high) => at >= low - 0.5 && at <= high + 0.5;
    const inside = shown.filter((i) => isInside(x.at(points.x[i]), frame.left, frame.right) && isInside(y.at(points.y[i]), frame.top, frame.bottom));
    this.spots = spotsOf(drawing, inside, x, y).sort((a, b) => a.x - b.x || b.y - a.y);
    const guides = [...grouped(guiding, (i) => guide.series?.[i]).values()].map((own) => make("svg:path", { class: "guide", d: linePath(guide, own, x, y) }));
    const lines = [...grouped(chart.kind === "scatter" ? [] : shown, (i) => points.series?.[i] ?? "")].map(([name, own]) => {
      const series = drawing.series.indexOf(name);
      const d = chart.kind === "line" ? linePath(points, own, x, y) : outcomesPath(chart, own, x, y, this.isLog("y") ? frame.bottom : y.at(0));
      return make("svg:path", { class: "line", stroke: colourOf(series), "stroke-dasharray": dashesOf(series), d });
    });
    const box = { x: frame.left, y: frame.top, width: frame.right - frame.left, height: frame.bottom - frame.top };
    this.picture.setAttribute("width", String(frame.right + 14));
    fill(this.picture, this.axes(), make("svg:svg", { ...box, viewBox: Object.values(box).join(" ") }, guides, lines,
      changeLayer(chart, old, inside.filter((i) => drawing.earlier.get(i) === -1), x, y), spotLayer(this.spots, chart.kind === "scatter")),
    labelLayer(chart, this.spots, frame), this.cursor);
    const [xLog, yLog] = [this.isLog("x"), this.isLog("y")];
    const offScale = points.x.filter((across, i) => (xLog && across <= 0) || (yLog && points.y[i] <= 0)).length;
    fill(this.leftOut, offScale > 0 && `${counted(offScale, "point")} at 0 or less cannot lie on a log scale. `,
      guiding.length < guide.count && `The log scale leaves out ${counted(guide.count - guiding.length, "point")} of the guide. `,
      inside.length < shown.length && `The zoom leaves out ${counted(shown.length - inside.length, "point")}. `,
      this.spots.some((spot) => spot.points.length > 1) && chart.kind === "scatter" && "A larger mark is a stack of points. ");
    const kept = this.chosen?.points[0];
    this.choose(kept === undefined ? undefined : this.spots.find((spot) => spot.points.includes(kept)));
  }

  /** @param {Spot} spot @returns {number[]} With the points of other series that lie under it. */
  stackAt(spot) {
    return [spot, ...this.spots.filter((other) => other !== spot && Math.hypot(other.x - spot.x, other.y - spot.y) < 1)].flatMap((one) => one.points);
  }

  /** @param {Spot | undefined} spot */
  choose(spot) {
    this.chosen = spot;
    this.cursor.setAttribute("d", spot ? shapePath(0, spot.x, spot.y, 11) : "");
    if (!spot) return void fill(this.readout, make("span", { class: "faint" }, "Point at a mark to read it, and drag to zoom. Keys: arrows, M, Enter, +, −, 0."));
    const stack = this.stackAt(spot);
    fill(this.readout, stack.length > 1 && make("b", {}, `${counted(stack.length, "point")} here`), growing(stack, 20, (point) => {
      const [record, name] = [this.chart.records[point], pointName(this.chart, point)];
      return make("div", {}, listed([record ? make("a", { href: recordAddress(record) }, name) : name, ...pointDetails(this.drawing, point)].filter(Boolean), " · "));
    }));
  }

  /** @param {MouseEvent} event @returns {[number, number]} */
  placeOf(event) {
    const corner = this.picture.getBoundingClientRect();
    return [event.clientX - corner.left, event.clientY - corner.top];
  }

  /** @param {number} x @param {number} y @returns {Spot | undefined} */
  spotNear(x, y) {
    const distance = (/** @type {Spot} */ spot) => Math.hypot(spot.x - x, spot.y - y) - (spot.isMarked ? 1 : 0);
    return this.spots.filter((spot) => Math.abs(spot.x - x) < 12 && distance(spot) < 12).sort((a, b) => distance(a) - distance(b))[0];
  }

  /** @param {MouseEvent} event */
  follow(event) {
    const [x, y] = this.placeOf(event);
    if (this.dragged && event.buttons) return this.cursor.setAttribute("d", `M${x} ${y}H${this.dragged[0]}V${this.dragged[1]}H${x}z`);
    const near = this.spotNear(x, y);
    this.picture.style.cursor = near ? "pointer" : "crosshair";
    if (near && near !== this.chosen && !this.readout.classList.contains("pinned")) this.choose(near);
  }

  /** A click on a stack holds its list in place, so that the pointer can reach it. A tap reads a point first.
   * @param {PointerEvent} event */
  release(event) {
    const [x, y] = this.placeOf(event);
    const [fromX, fromY] = this.dragged ?? [x, y];
    this.dragged = undefined;
    if (Math.abs(x - fromX) > 6 && Math.abs(y - fromY) > 6)
      return this.zoomTo([Math.min(x, fromX), Math.max(y, fromY), Math.max(x, fromX), Math.min(y, fromY)]);
    const near = this.spotNear(x, y);
    const opens = near !== undefined && this.stackAt(near).length === 1 && event.pointerType !== "touch";
    this.readout.classList.toggle("pinned", near !== undefined && !opens);
    this.choose(near);
    if (opens) this.open();
  }

  open() {
    const link = this.readout.querySelector("a");
    if (this.chosen && this.stackAt(this.chosen).length > 1) link?.focus();
    else link?.click();
  }

  /** @returns {Spot | undefined} */
  nextMarked() {
    const at = this.chosen ? this.spots.indexOf(this.chosen) : -1;
    return this.spots.find((spot, i) => i > at && spot.isMarked) ?? this.spots.find((spot) => spot.isMarked);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const step = (/** @type {Spot[]} */ order, /** @type {number} */ by) => this.choose(order[(this.chosen ? order.indexOf(this.chosen) : -1) + by] ?? this.chosen);
    const upward = () => [...this.spots].sort((a, b) => b.y - a.y);
    const action = {
      ArrowRight: () => step(this.spots, 1), ArrowLeft: () => step(this.spots, -1), ArrowUp: () => step(upward(), 1), ArrowDown: () => step(upward(), -1),
      Home: () => this.choose(this.spots[0]), End: () => this.choose(this.spots.at(-1)), m: () => this.choose(this.nextMarked() ?? this.chosen),
      Enter: () => this.open(), "+": () => this.zoomBy(0.5), "=": () => this.zoomBy(0.5), "-": () => this.zoomBy(2), 0: () => this.zoomTo(),
    }[event.key === "M" ? "m" : event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}
