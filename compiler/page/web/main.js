// Shows the view that the address names.

/** Each with its tab's name, if it has one. @type {Map<string, [(main: HTMLElement) => void, string?]>} */
const views = new Map([["overview", [showOverview, "Overview"]], ["findings", [showFindings, "Findings"]], ["table", [showTable, "Tables"]],
  ["changes", [showChanges, data.earlier && "Changes"]], ["coverage", [showCoverage, "Not checked"]], ["waivers", [showWaivers, "Waivers"]],
  ["record", [showRecord]], ["search", [showSearch]]]);
const searchInput = /** @type {HTMLInputElement} */ (element("#search"));

function showView() {
  const [view, main] = [currentView(), element("main")];
  document.title = `${data.title}: balance report`;
  fill(element("nav"), [...views].map(([name, [, tab]]) => tab && make("a", { href: `#${name}`, "aria-current": name === view.replace("record", "table") && "page" }, tab)));
  if (view !== "search" || document.activeElement !== searchInput) searchInput.value = view === "search" ? setting("text") : "";
  const [show] = views.get(view) ?? [];
  if (show) show(main);
  else fill(main, card(make("p", { role: "alert" }, "This report has no such view. The link may be from one that an older version wrote.")));
  const [page, down, across] = history.state ?? [0, 0, 0];
  document.querySelector(".sheet")?.scrollTo(across, down);
  scrollTo(0, page);
}

/** So that Back returns to the same place, while a new view starts at its top. */
function rememberScroll() {
  const sheet = document.querySelector(".sheet");
  history.replaceState([scrollY, sheet?.scrollTop ?? 0, sheet?.scrollLeft ?? 0], "");
}

history.scrollRestoration = "manual";
element("h1").textContent = `${data.title}: balance report`;
addEventListener("click", rememberScroll, true);
addEventListener("hashchange", () => {
  showView();
  element("main").focus({ preventScroll: true });
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement) return;
  event.preventDefault();
  searchInput.select();
  searchInput.focus();
});
searchInput.addEventListener("input", () => {
  history[currentView() === "search" ? "replaceState" : "pushState"](null, "", addressOf("search", { text: searchInput.value }));
  showView();
});
searchInput.addEventListener("keydown", (event) => event.key === "Enter" && /** @type {HTMLElement | null} */ (document.querySelector("main .match a") ?? document.querySelector("main a"))?.focus());
showView();
