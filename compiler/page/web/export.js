// Saves a view as CSV, for a spreadsheet.

/** A spreadsheet would run text that starts as a formula does, so that gets an apostrophe. @param {Cell} cell @returns {string} */
function csvField(cell) {
  let text = exactText(cell);
  if (/^\s*[=+\-@]|^[\t\r]/.test(text) && !(numberIn(cell) !== undefined && /^-[\d.]+(e[-+]\d+)?$/.test(text))) text = `'${text}`;
  return /[",;\r\n\t]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {Table} table @param {Column[]} columns @param {number[]} rows */
function saveCsv(table, columns, rows) {
  const lines = [columns.map(({ name }) => name), ...rows.map((row) => columns.map((column) => cellAt(column, row)))];
  // Excel takes a file for UTF-8 only by its byte order mark.
  const file = new Blob(["\uFEFF", ...lines.map((cells) => `${cells.map(csvField).join(",")}\r\n`)], { type: "text/csv" });
  const href = URL.createObjectURL(file);
  make("a", { href, download: `${table.name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
