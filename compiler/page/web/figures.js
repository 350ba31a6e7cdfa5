// Numbers as text. None is rounded into another claim: a small chance is never 0%, and a large real keeps its fraction.

/** A real has ten digits, as in `tabard eval`. @param {number} number @returns {string} */
function numberText(number) {
  if (Math.abs(number) >= 2 ** 53) return number.toExponential(9).replace(/\.?0*e/, "e");
  if (Number.isInteger(number)) return String(number);
  return String(+number.toPrecision(Math.abs(number) < 1e8 ? 10 : 15));
}

/** @param {number} share @returns {string} */
function percentText(share) {
  let digits = 3;
  while (digits < 12 && share !== 1 && +(share * 100).toPrecision(digits) === 100) ++digits;
  return `${+(share * 100).toPrecision(Math.abs(share) < 10 ? digits : 10)}%`;
}

/** For a chart's cell or bar, which has little room. What is not whole never looks it. @param {number} number @returns {string} */
function briefText(number) {
  let digits = 4;
  while (digits < 10 && !Number.isInteger(number) && Number.isInteger(+number.toPrecision(digits))) ++digits;
  return numberText(Number.isInteger(number) ? number : +number.toPrecision(digits));
}

/** @param {number} count @param {string} [noun] @returns {string} */
function counted(count, noun) {
  const digits = count.toLocaleString("en");
  return noun ? `${digits} ${noun}${count === 1 ? "" : "s"}` : digits;
}

/** @param {number | undefined} before @param {number | undefined} after @returns {string} */
function growthText(before, after) {
  if (!before || after === undefined || before === after) return "";
  if (after / before >= 10) return `×${briefText(after / before)}`;
  return (after > before ? "+" : "") + percentText((after - before) / Math.abs(before));
}
