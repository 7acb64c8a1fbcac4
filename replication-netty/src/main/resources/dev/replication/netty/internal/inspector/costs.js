// @ts-check
// The costliest fields, classes or RPCs, as rates from the server's running totals.

import { Table, element, whole } from "./page.js";

/** @typedef {import("./snapshot.js").Snapshot} Snapshot */

const SECONDS = 5;
const ROWS = 8;

export class CostTable {
  #kind = element("cost-kind", HTMLSelectElement);
  #table = new Table("costs");

  /** @type {Pick<Snapshot, "run" | "countingSince" | "seconds" | "costs">[]} */
  #past = [];

  /** @param {Snapshot} snapshot */
  show({ run, countingSince, seconds, costs, rpcDirections, clients }) {
    // The server stops counting while nobody looks, so a rate must not span such a break.
    const unbroken = this.#past.filter(old => old.run === run && old.countingSince === countingSince);
    this.#past = unbroken.filter((old, i) => old.seconds >= seconds - SECONDS || i === unbroken.length - 1);
    this.#past.push({ run, countingSince, seconds, costs });

    const kind = this.#kind.value;
    const elapsed = seconds - this.#past[0].seconds;
    const before = new Map(Object.entries(this.#past[0].costs[kind]));
    const rows = Object.entries(costs[kind])
      .map(([name, bytes]) => ({ name, rate: (bytes - (before.get(name) ?? 0)) / elapsed }))
      .filter(({ rate }) => rate > 0 && elapsed > 0)
      .sort((a, b) => b.rate - a.rate)
      .slice(0, ROWS)
      .map(({ name, rate }) => ({
        key: `${kind} ${name}`,
        cells: [name, ...(kind === "rpcs" ? [rpcDirections[name]] : []), `${whole(rate)} B/s`],
      }));
    const idle = kind === "rpcs" ? "No RPC was sent or received" : "No state was sent";
    this.#table.show(rows, clients.length === 0 ? "No client is connected, so nothing is sent."
      : elapsed === 0 ? "Measuring…"
        : `${idle} in the last ${Math.max(1, Math.round(elapsed))} s.`);
  }
}
