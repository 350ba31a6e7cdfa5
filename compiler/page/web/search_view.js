// One search over every table and finding.

/** Those with the words in their names come first. @param {Table} table @param {string[]} words @returns {Child} */
function tableMatches(table, words) {
  const tests = words.map((word) => wordTest(table, word));
  const rows = [...table.keys.keys()].filter((row) => tests.every((test) => test(row)));
  if (!rows.length) return false;
  const [patterns, holds] = [words.map(patternOf), words.map(textTest)];
  const whole = words.join(" ").toLowerCase();
  /** @param {number} row @returns {number} */
  const rankOf = (row) => {
    if ([keyOf(table, row), nameColumnOf(table)?.cells[row]].some((name) => typeof name === "string" && name.toLowerCase() === whole)) return 0;
    return patterns.every((pattern) => pattern.test(nameOf(table, row))) ? 1 : 2;
  };
  const ranks = grouped(rows, rankOf);
  const filter = words.map((word) => `"${word}"`).join(" ");
  return card(make("h2", {}, make("a", { href: addressOf("table", { name: table.name, filter }) }, `${table.name} (${counted(rows.length)})`)),
    growing([0, 1, 2].flatMap((rank) => ranks.get(rank) ?? []), 8, (row) => {
      const column = rankOf(row) === 2 && table.columns.find((one) => holds.some((test) => test(cellAt(one, row))));
      return make("div", { class: "match" }, recordLink([numberOfTable(table), row]), column && make("span", { class: "faint" }, ` ${column.name}: `, lineView(cellAt(column, row))));
    }));
}

/** @param {HTMLElement} main */
function showSearch(main) {
  const text = setting("text");
  const words = wordsOf(text);
  if (!words.length) return void fill(main, card("Type in the box above to search every table and finding."));
  /** @type {[string, Finding[]][]} */
  const lists = [["Findings", data.findings], ["Waived", data.waived], ["Not checked", data.passedOver]];
  const cards = [...data.tables.map((table) => tableMatches(table, words)), ...lists.map(([name, all]) => {
    const some = all.filter(findingTest(text));
    return some.length > 0 && card(make("h2", {}, `${name} (${counted(some.length)})`), growing(some, 5, (finding) => findingView(finding, true)));
  })].filter(Boolean);
  fill(main, cards.length ? cards : card(`Nothing holds “${text}”.`));
}
