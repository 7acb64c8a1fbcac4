// @ts-check
// One moment of the server. Snapshot.java writes it, and gives the layout.

const ROW_BYTES = 27;

/**
 * @typedef {object} Client
 * @property {number} guid of its first controller
 * @property {string} name of its view target
 * @property {string} address
 * @property {number} roundTripMillis
 * @property {number} loss
 * @property {number} sent bytes a second
 * @property {number} received bytes a second
 * @property {number} budgetUse
 * @property {number} held
 * @property {number} pending
 * @property {{ x: number, y: number, yaw: number }[]} viewers
 */

/**
 * @typedef {object} Snapshot
 * @property {string} run differs after a restart, when guids name other objects
 * @property {number} seconds the server's time
 * @property {number} restMillis how long to wait before asking again
 * @property {Actors} actors
 * @property {string[]} classes
 * @property {Client[]} clients
 * @property {{ name: string, fields: Record<string, string>, facts: Record<string, string> }} [actor]
 * @property {string} [explanation] why the chosen client has or lacks the chosen actor
 * @property {Record<string, number>} stageMillis
 * @property {number} longestFrameMillis
 * @property {Record<string, number>} counters
 * @property {number} countingSince the server's time since which costs were counted without a break
 * @property {Record<string, Record<string, number>>} costs bytes so far, by kind and name
 * @property {Record<string, string>} rpcDirections
 */

/** Every actor, as a row of bytes. A large world has too many to make an object of each. */
export class Actors {
  /** @param {DataView} view */
  constructor(view) {
    this.view = view;
    this.count = view.byteLength / ROW_BYTES;
  }
  /** @param {number} i */
  guid(i) { return this.view.getFloat64(i * ROW_BYTES); }
  /** @param {number} i */
  x(i) { return this.view.getFloat64(i * ROW_BYTES + 8); }
  /** @param {number} i */
  y(i) { return this.view.getFloat64(i * ROW_BYTES + 16); }
  /** @param {number} i */
  type(i) { return this.view.getUint16(i * ROW_BYTES + 24); }
  /** @param {number} i */
  isHeld(i) { return this.view.getUint8(i * ROW_BYTES + 26) === 1; }

  /**
   * Returns the rows that pass a test.
   * @param {(i: number) => boolean} test
   */
  where(test) {
    const rows = [];
    for (let i = 0; i < this.count; i++) {
      if (test(i)) rows.push(i);
    }
    return rows;
  }
}

/**
 * @param {ArrayBuffer} buffer
 * @returns {Snapshot}
 */
export function readSnapshot(buffer) {
  const length = new DataView(buffer).getInt32(0);
  const json = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  return { ...json, actors: new Actors(new DataView(buffer, 4 + length)) };
}
