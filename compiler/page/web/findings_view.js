// Findings, by rule; what was not checked; and waivers.

/** @param {Note[]} notes @returns {HTMLElement[]} */
const notesView = (notes) => notes.map(([message, place]) => make("div", { class: "faint" }, `note: ${message}`, place && [" — ", make("code", {}, place)]));

/** @param {Finding} finding @param {boolean} namesRule @returns {HTMLElement} */
function findingView(finding, namesRule) {
  const { line, record, rule } = finding;
  return make("div", { class: "finding" },
    make("div", {}, make("span", { class: finding.severity }, `${finding.severity} `), gainedFindings.has(finding) && make("ins", {}, "new "),
      namesRule && [make("a", { href: addressOf(rule.startsWith("coverage/") ? "coverage" : "findings", { rule }), title: ruleDocs.get(rule) }, rule), ": "], finding.message),
    line && make("pre", {}, line[0], make("mark", {}, line[1]), line[2]),
    make("div", { class: "faint" }, record && [recordLink(record), " — "], make("code", {}, finding.place), finding.help && ` — ${finding.help}`),
    namesRule && !finding.help && make("div", { class: "faint" }, ruleDocs.get(rule)),
    notesView(finding.notes ?? []),
    finding.cure && make("div", { class: "cure" }, make("b", {}, "Passes with "), finding.cure),
    finding.fix && make("div", { class: "cure" }, make("code", {}, "check --fix"), ` sets ${finding.fix}`));
}

/** Whether a finding holds every word. @param {string} text @returns {(finding: Finding) => boolean} */
function findingTest(text) {
  const patterns = wordsOf(text).map(patternOf);
  return (finding) => patterns.every((pattern) => [finding.message, finding.rule, finding.place, finding.help, finding.field].some((part) => part && pattern.test(part)) ||
    (finding.record !== undefined && pattern.test(nameOf(data.tables[finding.record[0]], finding.record[1]))));
}

/** A phrase in quotes is one. @param {string} text @returns {string[]} */
const wordsOf = (text) => [...text.matchAll(/"([^"]+)"|[^\s"]+/g)].map((match) => match[1] ?? match[0]);

/** @param {Finding[]} own All of one rule. @returns {HTMLElement} */
function ruleView(own) {
  const { rule, severity } = own[0];
  return make("details", { class: "card", open: true }, make("summary", {}, `${rule} `, make("span", { class: severity }, `(${counted(own.length)})`)),
    remark(ruleDocs.get(rule), own.length > 500 && " Of a rule's findings, the first 500 quote their line."), growing(own, 10, (finding) => findingView(finding, false)));
}

/** @param {Finding[]} all @returns {Child[]} */
function findingsBrowser(all) {
  const [list, count] = [make("div", {}), make("span", { class: "faint", "aria-live": "polite" })];
  /** @type {Record<string, (finding: Finding) => string>} */
  const facets = { severity: (one) => one.severity, rule: (one) => one.rule, table: (one) => (one.record ? data.tables[one.record[0]].name : "") };
  const change = (/** @type {Record<string, string>} */ changes) => {
    remember(changes);
    const wanted = Object.keys(facets).filter(setting).map((name) => /** @type {const} */ ([facets[name], setting(name)]));
    const [holds, wantsNew] = [findingTest(setting("text")), setting("new")];
    const some = all.filter((one) => wanted.every(([facet, value]) => facet(one) === value) && (!wantsNew || gainedFindings.has(one)) && holds(one));
    count.textContent = `${counted(some.length)} of ${counted(all.length, "finding")}`;
    const rules = [...grouped(some, (one) => `${one.rule} ${one.severity}`).values()].sort((a, b) => worstFirst(a[0], b[0]) || collator.compare(a[0].rule, b[0].rule));
    fill(list, some.length ? growing(rules, 50, ruleView) : card("No finding matches."));
  };
  const choosers = Object.entries(facets).map(([name, facet]) => {
    const values = [...new Set([...all.map(facet), setting(name)])].filter(Boolean).sort(collator.compare);
    return chooser(name[0].toUpperCase() + name.slice(1), [["", "any"], ...values.map((value) => /** @type {[string, string]} */ ([value, value]))], setting(name), (value) => change({ [name]: value }));
  });
  change({});
  return [make("div", { class: "tools" }, searchBox("Search findings", "Search findings", setting("text"), (text) => change({ text })), choosers,
    data.earlier && !data.earlier.isBundle && checkbox("new only", Boolean(setting("new")), (isOn) => change({ new: isOn ? "1" : "" })), count), list];
}

/** @param {HTMLElement} main */
function showFindings(main) {
  const { baselined, waived } = data.summary;
  fill(main, data.findings.length ? findingsBrowser(data.findings) : card("There are no findings."),
    remark(baselined > 0 && `${counted(baselined)} more are in the baseline, and not listed. `,
      waived > 0 && [make("a", { href: "#waivers" }, `${counted(waived)} more are waived`), ". "],
      data.unsearched > 0 && `No passing value was sought for ${counted(data.unsearched, "finding")}, which were too many; tabard tune takes them all.`));
}

/** @param {HTMLElement} main */
function showCoverage(main) {
  const all = [...data.findings.filter((finding) => finding.rule.startsWith("coverage/")), ...data.passedOver];
  fill(main, card(data.coverage.length ? `Not checked: ${data.coverage.join(", ")}.` : "Nothing was passed over."), all.length > 0 && findingsBrowser(all));
}

/** @param {Waiver} waiver @returns {Child[]} */
const reasonView = (waiver) => [waiver.by && `by ${waiver.by}: `, make("q", {}, waiver.reason), " — ", make("code", {}, waiver.place)];

/** @param {HTMLElement} main */
function showWaivers(main) {
  const findings = grouped(data.waived.keys(), (i) => waiverOfWaived[i]);
  fill(main, data.waivers.length === 0 ? card("There are no waivers.") : growing(data.waivers, 100, (waiver) => card(
    make("h2", {}, waiver.rule, waiver.subject && ` for ${waiver.subject}`), remark(`${counted(waiver.count, "finding")} waived `, reasonView(waiver)),
    growing(findings.get(waiver) ?? [], 3, (i) => findingView(data.waived[i], false)))));
}
