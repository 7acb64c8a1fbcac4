// @ts-check
// The list that reaches any actor: by class, by guid, or by its spot on the map.

import { Table, element, setText, whole } from "./page.js";

/** @typedef {import("./snapshot.js").Snapshot} Snapshot */

const PAGE_ROWS = 6;

/**
 * Reads "wolf", "1,013", "#1013" or "Wolf#1013". Digits that end a word belong to the class.
 * @param {string} text
 */
function parseSearch(text) {
  const [, name, number] = /^(.*?)(?:(?:^|[#\s])([\d\s,.'’_]*))?$/su.exec(text.trim()) ?? [];
  return { name: name.trim().toLowerCase(), digits: (number ?? "").replace(/\D/g, "") };
}

export class ActorList {
  #input = element("find", HTMLInputElement);
  #table = new Table("actors");
  #choose;
  #page = 0;
  #chosen = 0;

  /** @type {Snapshot | undefined} */
  #snapshot;

  /** @type {Set<number> | undefined} The guids at the spot that was clicked. */
  #spot;

  /** @param {(guid: number) => void} choose */
  constructor(choose) {
    this.#choose = choose;
    this.#input.oninput = () => this.showSpot([]);
    this.#input.onkeydown = event => {
      if (event.key === "Enter") this.#chooseBest();
      else if (event.key === "Escape") this.showSpot([]);
    };
    element("all-actors", HTMLElement).onclick = () => {
      this.#input.value = "";
      this.showSpot([]);
    };
    element("previous", HTMLElement).onclick = () => this.#turnTo(this.#page - 1);
    element("next", HTMLElement).onclick = () => this.#turnTo(this.#page + 1);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {number} chosen
   */
  show(snapshot, chosen) {
    this.#snapshot = snapshot;
    this.#chosen = chosen;
    this.#turnTo(this.#page);
  }

  /**
   * Lists the actors that share a spot, if several do, and otherwise those that are searched for.
   * @param {number[]} guids
   */
  showSpot(guids) {
    this.#spot = guids.length > 1 ? new Set(guids) : undefined;
    if (this.#spot) this.#input.value = "";
    this.#turnTo(0);
  }

  /** A guid that was typed is meant exactly, even if only longer ones start with it. */
  #chooseBest() {
    const { name, digits } = parseSearch(this.#input.value);
    const [first] = this.#snapshot ? this.#matches(this.#snapshot) : [];
    if (digits && (!name || first !== undefined)) this.#choose(Number(digits.slice(0, 16)));
    else if (this.#snapshot && first !== undefined) this.#choose(this.#snapshot.actors.guid(first));
  }

  /** @param {Snapshot} snapshot */
  #matches({ actors, classes }) {
    const { name, digits } = parseSearch(this.#input.value);
    const named = classes.map(each => each.toLowerCase().includes(name));
    return actors
      .where(i => this.#spot?.has(actors.guid(i))
        ?? (named[actors.type(i)] && (!digits || String(actors.guid(i)).startsWith(digits))))
      .sort((a, b) => actors.guid(a) - actors.guid(b));
  }

  /** @param {number} page */
  #turnTo(page) {
    if (!this.#snapshot) return;
    const { actors, classes } = this.#snapshot;
    const matches = this.#matches(this.#snapshot);
    const lastPage = Math.max(0, Math.ceil(matches.length / PAGE_ROWS) - 1);
    this.#page = Math.max(0, Math.min(page, lastPage));
    const start = this.#page * PAGE_ROWS;
    const rows = matches.slice(start, start + PAGE_ROWS).map(i => ({
      key: actors.guid(i),
      cells: [
        `${classes[actors.type(i)]}#${actors.guid(i)}`,
        `x ${whole(actors.x(i))}  y ${whole(actors.y(i))}`,
      ],
      chosen: actors.guid(i) === this.#chosen,
      choose: () => this.#choose(actors.guid(i)),
    }));
    this.#table.show(rows, actors.count === 0 ? "The server has no actors."
      : this.#spot ? "The actors that were at this spot are gone."
        : "No actor has such a class or guid.");
    const range = `${whole(start + 1)}–${whole(start + rows.length)} of ${whole(matches.length)}`;
    setText(element("listed", HTMLElement), rows.length ? range + (this.#spot ? " at this spot" : "") : "");
    // A button that is really disabled would lose the focus.
    element("previous", HTMLElement).ariaDisabled = String(this.#page === 0);
    element("next", HTMLElement).ariaDisabled = String(this.#page === lastPage);
  }
}
