// Makes elements. Content reaches the page only through `append` and attributes, which keep text as text.

/** A tag that starts with `svg:` is SVG's. An attribute that is a function listens to the event of its name.
 * @param {string} tag @param {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} attributes
 * @param {...(Child | Child[])} children @returns {HTMLElement} */
function make(tag, attributes, ...children) {
  const node = /** @type {HTMLElement} */ (
    tag.startsWith("svg:") ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4)) : document.createElement(tag));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined && value !== false) node.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(node, ...children);
}

/** @param {HTMLElement} node @param {...(Child | Child[])} children @returns {HTMLElement} */
function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

/** @param {string} selector @returns {HTMLElement} */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @param {...(Child | Child[])} children @returns {HTMLElement} */
const card = (...children) => make("section", { class: "card" }, ...children);
/** @param {...(Child | Child[])} children @returns {HTMLElement} */
const remark = (...children) => make("p", { class: "faint" }, ...children);
/** @param {string} text @param {() => void} action @param {string} [label] @returns {HTMLElement} */
const button = (text, action, label) => make("button", { type: "button", click: action, "aria-label": label }, text);
/** @param {Child[]} parts @param {string} [between] @returns {Child[]} */
const listed = (parts, between = ", ") => parts.flatMap((part, i) => (i ? [between, part] : [part]));

/** @param {string} text @param {boolean} isOn @param {(isOn: boolean) => void} change @returns {HTMLElement} */
function checkbox(text, isOn, change) {
  return make("label", {}, make("input", { type: "checkbox", checked: isOn, change: (event) => change(event.target.checked) }), ` ${text}`);
}

/** @param {string} label @param {[value: string, text: string][]} choices @param {string} chosen
 * @param {(value: string) => void} change @returns {HTMLElement} */
function chooser(label, choices, chosen, change) {
  const options = choices.map(([value, text]) => make("option", { value, selected: value === chosen }, text));
  return make("label", {}, `${label} `, make("select", { "aria-label": label, change: (event) => change(event.target.value) }, options));
}

/** @param {string} label @param {string} example @param {string} text @param {(text: string) => void} change @returns {HTMLElement} */
function searchBox(label, example, text, change) {
  return make("input", { type: "search", "aria-label": label, placeholder: example, value: text, spellcheck: "false",
    input: (event) => change(event.target.value) });
}

/** Shows the first few, and a button for more.
 * @template Item @param {Item[]} items @param {number} first @param {(item: Item) => Child | Child[]} view
 * @param {HTMLElement} [list] @returns {HTMLElement[]} */
function growing(items, first, view, list = make("div", {})) {
  let shown = 0;
  const more = button("", () => {
    const first = list.children.length;
    add(100);
    // The focus goes to what is new, since the button may be gone.
    const next = /** @type {HTMLElement} */ (list.children[first]);
    next.tabIndex = -1;
    next.focus();
  });
  const add = (/** @type {number} */ count) => {
    for (const child of items.slice(shown, (shown += count)).flatMap(view)) if (child) list.append(child);
    more.textContent = `Show more (${counted(items.length - shown)} left)`;
    more.hidden = shown >= items.length;
  };
  add(first);
  return more.hidden ? [list] : [list, more];
}

/** The first few on one line. @template Item @param {Item[]} items @param {(item: Item) => Child} view @returns {HTMLElement[]} */
const someOf = (items, view) => growing(items, 8, (item) => make("span", {}, view(item)), make("span", { class: "some" }));

/** Makes a table one stop of the Tab key, inside which the arrows move from link to link, or from heading
 * to heading. @param {HTMLElement} body */
function moveByArrows(body) {
  const links = /** @type {HTMLElement[]} */ ([...body.querySelectorAll("a, button")]);
  links.forEach((link, i) => (link.tabIndex = i ? -1 : 0));
  body.onkeydown = (event) => {
    const from = /** @type {HTMLElement} */ (event.target);
    const at = links.indexOf(from);
    if (at < 0 || event.altKey || !event.key.startsWith("Arrow")) return;
    const rowOf = (/** @type {Element | undefined} */ link) => link?.closest("tr");
    let to = links[at + (event.key === "ArrowLeft" ? -1 : 1)];
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const ahead = event.key === "ArrowDown" ? links.slice(at) : links.slice(0, at).reverse();
      to = rowOf(ahead.find((link) => rowOf(link) !== rowOf(from)))?.querySelector("a") ?? from;
    }
    if (!to) return;
    event.preventDefault();
    [from.tabIndex, to.tabIndex] = [-1, 0];
    to.focus();
  };
}
