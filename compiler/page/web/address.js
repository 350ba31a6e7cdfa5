// The address after `#` holds all of a view: its name, and its settings as a query. It names records by key.

/** @param {string} view @param {Record<string, string> | string[][]} [settings] @returns {string} */
function addressOf(view, settings = {}) {
  const query = String(new URLSearchParams(settings));
  return query ? `#${view}?${query}` : `#${view}`;
}

/** @returns {string} */
const currentView = () => location.hash.slice(1).split("?")[0] || "overview";
/** @returns {URLSearchParams} */
const settings = () => new URLSearchParams(location.hash.replace(/^[^?]*/, ""));
/** @param {string} name @returns {string} */
const setting = (name) => settings().get(name) ?? "";

/** Changes the address in place, without showing the view afresh. What is empty is left out.
 * @param {Record<string, string | string[]>} changes */
function remember(changes) {
  const all = settings();
  for (const [name, value] of Object.entries(changes)) {
    all.delete(name);
    for (const one of Array.isArray(value) ? value : [value].filter(Boolean)) all.append(name, one);
  }
  // Browsers limit how often this may be done.
  if (String(all) !== String(settings())) history.replaceState(history.state, "", addressOf(currentView(), [...all]));
}
