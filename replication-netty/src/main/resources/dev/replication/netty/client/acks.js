// The numbers of the packets that this end has kept, as the runs of an acknowledgement.
import { BitWriter } from "./bits.js";

/** How often the client flushes, at the least. */
export const FLUSH_MS = 25;

const MOST_RUNS = 100;

/** A number is repeated in this many acknowledgements, to survive their loss. */
const REPEATS = 20;

export class Acks {
  isDue = false;
  /** @type {{ low: number, high: number }[]} by falling number */
  #runs = [];
  /** The largest among those that asked for an acknowledgement. */
  #largest = -1;
  #largestAt = 0;
  /** @type {number[]} the largest in each recent acknowledgement */
  #told = [];

  /**
   * @param {number} number
   * @param {boolean} asks
   * @param {number} now
   */
  add(number, asks, now) {
    const runs = this.#runs;
    const found = runs.findIndex((run) => run.high < number);
    const place = found < 0 ? runs.length : found;
    const [above, below] = [runs[place - 1], runs[place]];
    if (above?.low === number + 1) {
      above.low = below?.high === number - 1 ? runs.splice(place, 1)[0].low : number;
    } else if (below?.high === number - 1) {
      below.high = number;
    } else {
      runs.splice(place, 0, { low: number, high: number });
      runs.length = Math.min(runs.length, MOST_RUNS);
    }
    this.isDue ||= asks;
    if (asks && number > this.#largest) [this.#largest, this.#largestAt] = [number, now];
  }

  /**
   * Returns the acknowledgement part of a packet, or null if there is nothing to say.
   * @param {number} now
   */
  write(now) {
    this.isDue = false;
    this.#told.push(this.#largest);
    const forgotten = this.#told.length > REPEATS ? (this.#told.shift() ?? 0) : 0;
    this.#runs = this.#runs.filter((run) => run.high >= forgotten);
    const runs = this.#runs.filter((run) => run.low <= this.#largest);
    if (!(runs[0]?.high >= this.#largest)) return null;
    const out = new BitWriter();
    out.writeBoolean(false);
    out.writeCount(this.#largest);
    out.expGolomb(Math.round(10 * Math.max(0, now - this.#largestAt)), 4);
    out.expGolomb(FLUSH_MS, 4);
    out.gamma(runs.length - 1);
    out.expGolomb(this.#largest - runs[0].low, 4);
    for (let i = 1; i < runs.length; i++) {
      out.gamma(runs[i - 1].low - runs[i].high - 2);
      out.gamma(runs[i].high - runs[i].low);
    }
    return out.toBytes();
  }
}
