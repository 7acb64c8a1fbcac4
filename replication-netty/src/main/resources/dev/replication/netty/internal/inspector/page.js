// @ts-check
// Finds and fills the page's elements. Text from the game only ever reaches them as textContent.

/** @param {number} number */
export const whole = number => Math.round(number).toLocaleString("en");

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} #${id}.`);
  return found;
}

/**
 * Leaves an unchanged text alone, so that a selection survives and a screen reader stays quiet.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @typedef {object} Row
 * @property {string | number} key what the row is about
 * @property {string[]} cells
 * @property {string} [title]
 * @property {boolean} [chosen]
 * @property {() => void} [choose] makes it a row for the mouse and the keyboard
 */

/** A table's body, in which each row keeps its element, and so its focus, while others come and go. */
export class Table {
  #body;

  /** @type {Map<string | number, HTMLTableRowElement>} */
  #rows = new Map();

  /** @param {string} id */
  constructor(id) {
    this.#body = element(id, HTMLTableSectionElement);
    this.#body.tabIndex = -1;
  }

  /**
   * @param {Row[]} rows
   * @param {string} whyEmpty is shown if there are none
   */
  show(rows, whyEmpty) {
    const shown = rows.length > 0 ? rows : [{ key: "", cells: [whyEmpty] }];
    const focused = [...this.#body.rows].findIndex(row => row === document.activeElement);
    const before = this.#rows;
    this.#rows = new Map(shown.map(row => [row.key, fill(before.get(row.key), row)]));
    before.forEach((row, key) => this.#rows.has(key) || row.remove());
    [...this.#rows.values()].forEach((row, i) => {
      if (this.#body.rows[i] !== row) this.#body.insertBefore(row, this.#body.rows[i] ?? null);
    });
    this.#body.classList.toggle("empty", rows.length === 0);
    if (focused >= 0 && !this.#body.contains(document.activeElement)) {
      (this.#body.rows[Math.min(focused, rows.length - 1)] ?? this.#body).focus();
    }
  }
}

/**
 * @param {HTMLTableRowElement | undefined} known
 * @param {Row} row
 */
function fill(known, { key, cells, title = "", chosen = false, choose }) {
  const row = known ?? document.createElement("tr");
  cells.forEach((text, i) => setText(row.cells[i] ?? row.insertCell(), text));
  if (key === "") row.cells[0].colSpan = 9;
  if (choose) {
    Object.assign(row, { title, tabIndex: 0, ariaCurrent: String(chosen), onclick: choose });
    row.classList.toggle("chosen", chosen);
    row.onkeydown = event => {
      const neighbour = { ArrowUp: row.previousSibling, ArrowDown: row.nextSibling }[event.key];
      if (event.key === "Enter" || event.key === " ") choose();
      else if (neighbour instanceof HTMLElement) neighbour.focus();
      else return;
      event.preventDefault();
    };
  }
  return row;
}
