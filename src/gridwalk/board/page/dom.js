/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} [within]
 * @returns {Kind}
 */
export function find(selector, kind, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {string} name Marks that tab's button as chosen, and shows its panel. */
export function showTab(name) {
  for (const button of byId("tabs").children) {
    const isChosen = button.id === `tab-${name}`;
    Object.assign(button, { ariaSelected: `${isChosen}`, tabIndex: isChosen ? 0 : -1 });
  }
  byId("check").hidden = name !== "check";
  byId("panel").hidden = name === "check";
}

/**
 * Leaves equal text alone, so that a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Event} event Whether a text box, a dialog or another panel has the keyboard, and not the board. */
export const isForABox = ({ target }) =>
  document.querySelector("dialog[open], #panel[hidden]") !== null ||
  (target instanceof Element && target.matches("textarea, input[type=text], input[type=number]"));
