// An axis: its ticks, their labels, and where a value lies on it.

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = "12px system-ui, sans-serif";
/** @param {string} text @returns {number} */
const widthOf = (text) => ruler.measureText(text).width;

/** @param {string} text @param {number} width @returns {string} */
function fitted(text, width) {
  if (widthOf(text) <= width) return text;
  // No letter is under three pixels wide.
  const letters = [...text].slice(0, Math.max(1, width / 3));
  while (letters.length > 1 && widthOf(`${letters.join("")}…`) > width) letters.pop();
  return `${letters.join("")}…`;
}

/** @param {Iterable<number>} values @returns {[number, number]} */
function extentOf(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

/** @param {number} low @param {number} high @param {number} most @param {boolean} isWhole @returns {number[]} */
function evenTicks(low, high, most, isWhole) {
  const rough = (high - low) / most;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10), isWhole ? 1 : 0);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.max(0, Math.floor(high / step) - first + 1) }, (_, i) => +((first + i) * step).toPrecision(15));
}

/** @param {number} low @param {number} high @param {number} most @returns {number[]} */
function logTicks(low, high, most) {
  const decades = Math.log10(high) - Math.log10(low);
  const factors = decades * 3 <= most + 1 ? [1, 2, 5] : [1];
  const powers = evenTicks(Math.floor(Math.log10(low)), Math.ceil(Math.log10(high)), factors.length > 1 ? 100 : most + 1, true);
  return powers.flatMap((power) => factors.map((factor) => +`${factor}e${power}`)).filter((tick) => tick >= low && tick <= high);
}

/** Short, but never at the cost of a digit. @param {number[]} ticks @param {boolean} isPercent @returns {string[]} */
function tickLabels(ticks, isPercent) {
  const isRound = ticks.every((tick) => +tick.toPrecision(3) === tick);
  return ticks.map((tick) => {
    const shown = isPercent ? +(tick * 100).toPrecision(14) : tick;
    const size = Math.abs(shown);
    const notation = isRound && size >= 1e4 ? "compact" : "standard";
    const text = size >= 1e15 || (size > 0 && size < 1e-5) ? shown.toExponential() : shown.toLocaleString("en", { notation, maximumSignificantDigits: 15 });
    return isPercent ? `${text}%` : text;
  });
}

/** Widens an extent a little, so that no point lies on the frame.
 * @param {[number, number]} extent @param {boolean} isLog @returns {[number, number]} */
function padded([low, high], isLog) {
  if (isLog) {
    const factor = high > low ? (high / low) ** 0.04 : 2;
    return [low / factor, high * factor];
  }
  const margin = Math.max((high - low) * 0.04 || Math.abs(low) / 10 || 1, Math.abs(low) * 1e-13);
  return [low - margin, high + margin];
}

/** @param {[number, number]} domain @param {[number, number]} pixels
 * @param {{isLog: boolean, isWhole: boolean, isPercent: boolean, isAcross: boolean}} manner @returns {Scale} */
function scaleOf([low, high], [from, to], { isLog, isWhole, isPercent, isAcross }) {
  const map = isLog ? Math.log10 : (/** @type {number} */ value) => value;
  const [start, span] = [map(low), map(high) - map(low)];
  const ticksFor = (/** @type {number} */ gap) => {
    const most = Math.max(2, Math.abs(to - from) / gap);
    return isLog && span >= 0.9 ? logTicks(low, high, most) : evenTicks(low, high, most, isWhole && high - low > 2);
  };
  let ticks = ticksFor(isAcross ? 50 : 36);
  if (isAcross) ticks = ticksFor(Math.max(50, ...tickLabels(ticks, isPercent).map((label) => widthOf(label) + 22)));
  return {
    ticks,
    labels: tickLabels(ticks, isPercent),
    at: (value) => from + ((map(value) - start) / span) * (to - from),
    valueAt: (pixel) => {
      const value = start + ((pixel - from) / (to - from)) * span;
      return isLog ? 10 ** value : value;
    },
  };
}
