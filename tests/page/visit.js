// Appended to the report of this folder's project. It acts as a reader would, and leaves its verdict on the body.
(async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const click = async (node) => {
    node.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
    await new Promise((resolve) => setTimeout(resolve, 200));
  };
  const named = (selector, text) => all(selector).find((node) => node.textContent.startsWith(text));
  const keys = () => all("tbody tr td:first-child a").map((link) => link.textContent).join(" ");
  const expect = (actual, wanted) => {
    if (actual !== wanted) throw new Error(`${actual} is not ${wanted}`);
  };
  try {
    expect(named(".card", "empty").textContent.includes("This chart has no points."), true);
    expect(document.querySelector("a .violation title").textContent.split("\n")[0], "maul");
    await click(document.querySelector("a .violation"));
    expect(document.querySelector("h2").textContent, "weapons / maul");
    expect(document.querySelector("td.marked").textContent, "100");
    await click(named("td a", "iron"));
    expect(document.querySelector("h2").textContent, "materials / iron");

    await click(named("nav a", "Tables"));
    expect(keys(), "axe maul club");
    await click(named("th button", "damage"));
    expect(keys(), "club axe maul");
    await click(named("th button", "damage"));
    expect(keys(), "maul axe club");
    const filter = document.querySelector("input[type=search]");
    filter.value = "IRON";
    filter.dispatchEvent(new Event("input"));
    expect(keys(), "maul axe");
    expect(named("td", "<\/script>").children.length, 0);

    await click(named("nav a", "Findings"));
    expect(document.querySelector("mark").textContent, "100");
    await click(named("nav a", "Waivers"));
    expect(all("td").slice(2, 4).map((cell) => cell.textContent).join(": "), "the council: a <b>trophy</b>");
    expect(performance.getEntriesByType("resource").length + all("img").length, 0);
    document.body.dataset.verdict = "passed";
  } catch (error) {
    document.body.dataset.verdict = error.stack;
  }
})();
