// Charts of a table's columns: the one that a view asks for, and those of a project that declares none.

/** @param {Table} table @returns {Column[]} */
const numericColumns = (table) => table.columns.filter((column) => column.kind === "number" || column.kind === "chance");

/** Null if it did not change, or was dice, whose mean is not kept; undefined if it was absent.
 * @param {Change[]} changes @param {Column} column @returns {number | null | undefined} */
function earlierNumber(changes, column) {
  const change = changes.find((one) => one.field === column.name);
  if (!change) return null;
  return change.before ? (change.before.number ?? null) : undefined;
}

/** Without `across`, the records go by their order.
 * @param {Table} table @param {Iterable<number>} rows @param {Column | undefined} across @param {Column} up @param {Column} [colour]
 * @returns {Chart} */
function chartOfColumns(table, rows, across, up, colour) {
  const label = (/** @type {Column} */ column) => (column.kind === "chance" ? `mean of ${column.name}` : column.name);
  const isBars = !across && table.keys.length <= 40;
  /** @type {Points} */
  const points = { count: 0, x: [], y: [], value: [], series: colour && [], xName: isBars ? [] : undefined };
  /** @type {Chart & Required<Pick<Chart, "was" | "become" | "added">>} */
  const chart = { name: "chart", title: `${table.name}: ${label(up)}${across ? ` against ${label(across)}` : ""}`, doc: "",
    kind: isBars ? "bar" : "scatter", xLabel: across ? label(across) : "record", yLabel: label(up), xLog: false, yLog: false,
    percent: false, isCut: false, points, records: [], missing: [], marks: [], was: { count: 0, x: [], y: [], value: [] }, become: [], added: [] };
  const [number, findings, changes] = [numberOfTable(table), findingsIn(table), changesIn(table)];
  const lacks = [0, 0];
  for (const row of rows) {
    const [x, y] = [across ? numberIn(cellAt(across, row)) : row, numberIn(cellAt(up, row))];
    if (x === undefined || y === undefined) {
      lacks[0] += +(x === undefined);
      lacks[1] += +(y === undefined);
      chart.missing.push([number, row]);
      continue;
    }
    const point = points.count++;
    points.x.push(x);
    points.y.push(y);
    points.xName?.push(nameOf(table, row));
    if (colour) points.series?.push(exactText(cellAt(colour, row)) || "(none)");
    chart.records.push([number, row]);
    const worst = findings.get(row)?.[0];
    if (worst && worst.severity !== "note") chart.marks.push([point, findingNumbers(data.findings).get(worst) ?? 0]);
    const own = changes.byRow.get(row);
    const [oldX, oldY] = own ? [across ? earlierNumber(own, across) : null, earlierNumber(own, up)] : [null, null];
    if (changes.added.has(row) || oldX === undefined || oldY === undefined) {
      chart.added.push(point);
    } else if (oldX !== null || oldY !== null) {
      chart.was.count = chart.become.push(point);
      chart.was.x.push(oldX ?? x);
      chart.was.y.push(oldY ?? y);
    }
  }
  chart.gaps = [across, up].flatMap((column, i) => (column && lacks[i] ? [{ column: column.name, count: lacks[i],
    address: addressOf("table", { ...Object.fromEntries([...settings()].filter(([name]) => ["filter", "faulty", "changed"].includes(name))),
      name: table.name, without: column.name }) }] : []));
  return chart;
}

/** Those of its numeric columns that vary, keys aside; the ones that most records have come first.
 * @param {Table} table @returns {Column[]} */
function variedColumns(table) {
  const wanted = Math.min(3, Math.max(2, table.keys.length >> 1));
  const varies = (/** @type {Column} */ column) => {
    const values = new Set();
    return column.cells.some((cell) => numberIn(cell) !== undefined && values.add(numberIn(cell)).size >= wanted);
  };
  const isSparse = cached((/** @type {Column} */ column) => +(column.cells.reduce((/** @type {number} */ sum, cell) => sum + +(cell !== null), 0) * 2 < table.keys.length));
  return numericColumns(table).filter((column) => !column.isKey && varies(column)).sort((a, b) => isSparse(a) - isSparse(b));
}

/** The next three varied columns against the first. @param {Table} table @returns {Chart[]} */
function defaultCharts(table) {
  const columns = variedColumns(table).slice(0, 4);
  const across = columns.length > 1 ? columns.shift() : undefined;
  return columns.map((up) => ({ ...chartOfColumns(table, table.keys.keys(), across, up), name: `${table.name}.${up.name}` }));
}

/** @param {Chart} chart @param {number} point @returns {string} */
function pointName(chart, point) {
  const record = chart.records[point];
  return chart.points.label?.[point] || (record ? nameOf(data.tables[record[0]], record[1]) : "");
}

/** @param {Chart} chart @param {Points} points @param {number} point @returns {string} */
function pointFigures(chart, points, point) {
  const text = (/** @type {number} */ number) => (chart.percent ? `${numberText(number * 100)}%` : numberText(number));
  const names = [points.xName?.[point] ?? "", points.yName?.[point] ?? ""];
  if (chart.kind === "heatmap") return `${chart.xLabel} ${names[0]}, ${chart.yLabel} ${names[1]}: ${text(points.value[point])}`;
  return `${chart.kind === "bar" ? "" : `${chart.xLabel}: ${numberText(points.x[point])}, `}${chart.yLabel}: ${text(points.y[point])}`;
}

/** All that is known of a point, but its name. @param {Drawing} drawing @param {number} point @returns {string[]} */
function pointDetails({ chart, marks, earlier }, point) {
  const [finding, old] = [marks.get(point), earlier.get(point)];
  let history = "";
  if (old !== undefined) history = old >= 0 && chart.was ? `was ${pointFigures(chart, chart.was, old)}` : "new";
  return [chart.points.series?.[point] ?? "", pointFigures(chart, chart.points, point), history,
    finding ? `${finding.rule}: ${finding.message}` : ""].filter(Boolean);
}
