// One connection on a real carrier and the real clock.
import { FLUSH_MS } from "./acks.js";
import { Carrier } from "./carrier.js";
import { Connection } from "./connection.js";

/** @import { Settings } from "./api.js" */
/** @import { Destination } from "./destination.js" */
/** @import { Disconnect } from "./errors.js" */

/**
 * @typedef {object} Owner
 * @property {(map: string) => unknown} loadMap
 * @property {(ticket: string) => void} onHandOff
 * @property {(why: Disconnect) => void} onEnd hears only of an end between the join and any hand-off
 */

export class Visit {
  #carrier;
  #joined = deferred();
  #freed = deferred();
  #isPlaying = false;
  /** @type {number | undefined} */
  #timer;

  /** Settles once the connection has ended and its socket is freed. */
  closed = this.#freed.promise;

  /**
   * @param {Destination} destination
   * @param {Settings<any>} settings
   * @param {Owner} owner
   */
  constructor(destination, settings, owner) {
    this.#carrier = new Carrier(destination.folder, settings, (datagram) => this.connection.receive(datagram));
    /** @type {Connection} */
    this.connection = new Connection(
      {
        now: this.now,
        send: (datagram) => this.#carrier.pipe?.send(datagram),
        loadMap: owner.loadMap,
        onJoin: () => {
          this.#isPlaying = true;
          this.#joined.resolve();
          setTimeout(() => this.connection.release());
        },
        onHandOff: (ticket) => {
          this.#isPlaying = false;
          owner.onHandOff(ticket);
          this.#joined.resolve();
        },
        onEnd: (why) => {
          this.#joined.reject(why);
          if (this.#isPlaying) owner.onEnd(why);
          this.#free();
        },
      },
      settings,
      destination,
    );
  }

  now() {
    return performance.now();
  }

  get carrier() {
    return this.#carrier.pipe?.name ?? null;
  }

  /** Resolves once the player has a controller, or is handed off. */
  join() {
    this.#carrier.open().then(() => this.#start(), this.#joined.reject);
    return this.#joined.promise;
  }

  #start() {
    if (this.connection.reason) return;
    this.#timer = setInterval(() => this.connection.tick(), FLUSH_MS);
    globalThis.addEventListener?.("pagehide", this.#sayFarewell);
    this.connection.tick();
  }

  #sayFarewell = () => {
    const farewell = this.connection.session?.farewell;
    if (farewell) this.#carrier.pipe?.send(farewell);
  };

  async #free() {
    clearInterval(this.#timer);
    globalThis.removeEventListener?.("pagehide", this.#sayFarewell);
    await this.connection.session?.sending;
    this.#carrier.close();
    this.#freed.resolve();
  }
}

function deferred() {
  /** @type {{ resolve: (value?: void) => void, reject: (error: unknown) => void }} */
  let ends = { resolve() {}, reject() {} };
  /** @type {Promise<void>} */
  const promise = new Promise((resolve, reject) => (ends = { resolve, reject }));
  return { ...ends, promise };
}
