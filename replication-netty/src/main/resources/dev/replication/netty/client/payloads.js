// Reads the server's payloads, and keeps each whole or not at all; see "Payloads" in docs/protocol.md.
import { BitReader, unzigzag } from "./bits.js";
import { malformed } from "./errors.js";
import { STALE } from "./history.js";

/** @import { Bunch, Kind } from "./bunch.js" */
/** @import { Calls } from "./calls.js" */
/** @import { Mirror } from "./mirror.js" */
/** @import { Slots } from "./slots.js" */
/** @typedef {{ packet: number, tick: number, micros: number }} Stamp */

const KEPT_STAMPS = 512;

/** @type {Kind[]} by the count of ones that a bunch starts with */
const KINDS = ["predicted", "predicted", "whole", "spawn"];

export class Payloads {
  /** @type {(stamp: Stamp, now: number) => void} hears of each payload, before its bunches */
  onStamp = () => {};
  #slots;
  #calls;
  /** @type {Stamp[]} */
  #stamps = [];
  /** @type {{ tick: number, slot: number, needed: number[], run: (actor: Mirror) => void }[]} */
  #waiting = [];

  /**
   * @param {Slots} slots
   * @param {Calls} calls
   */
  constructor(slots, calls) {
    this.#slots = slots;
    this.#calls = calls;
  }

  /**
   * Returns whether the payload was kept. No callback runs yet.
   * @param {number} packet
   * @param {Uint8Array} payload
   * @param {number} now
   */
  read(packet, payload, now) {
    const bits = new BitReader(payload);
    let stamp, bunches;
    try {
      const [read, age] = this.#readClock(bits, packet);
      [stamp, bunches] = [read, this.#readBunches(bits, read, age)];
    } catch (error) {
      if (error === STALE) return false;
      throw error;
    }
    while (bits.readBoolean()) {
      const slot = bits.unsigned();
      const needed = bits.readBoolean() ? [slot] : [];
      while (bits.readBoolean()) needed.push(bits.unsigned());
      this.#waiting.push({ tick: stamp.tick, slot, needed, run: this.#calls.read(bits) });
    }
    if (!(this.#stamps[packet % KEPT_STAMPS]?.packet > packet)) this.#stamps[packet % KEPT_STAMPS] = stamp;
    this.#slots.latestMicros = Math.max(this.#slots.latestMicros, stamp.micros);
    this.onStamp(stamp, now);
    for (const { slot, bunch } of bunches) this.#slots.commit(slot, bunch);
    return true;
  }

  /** Runs the unreliable calls read so far whose state has arrived, and drops the rest. */
  runCalls() {
    for (const { tick, slot, needed, run } of this.#waiting.splice(0)) {
      const actor = this.#slots.wasClosedSince(slot, tick) ? null : this.#slots.actorAt(slot);
      if (actor && needed.every((each) => this.#slots.hasStateOf(each, tick))) run(actor);
    }
  }

  /**
   * @param {BitReader} bits
   * @param {number} packet
   * @returns {[Stamp, number]} the stamp, and the age of its reference
   */
  #readClock(bits, packet) {
    if (!bits.readBoolean()) {
      const stamp = { packet, tick: bits.unsigned(), micros: bits.unsigned() };
      if (stamp.tick === 0) throw malformed("a payload's tick is 0");
      return [stamp, 0];
    }
    const number = packet - 1 - bits.gamma();
    const reference = this.#stamps[number % KEPT_STAMPS];
    if (reference?.packet !== number) throw STALE;
    const age = bits.gamma();
    return [{ packet, tick: reference.tick + age, micros: reference.micros + bits.expGolomb(17) }, age];
  }

  /**
   * @param {BitReader} bits
   * @param {Stamp} stamp
   * @param {number} firstAge
   */
  #readBunches(bits, stamp, firstAge) {
    /** @type {{ slot: number, bunch: Bunch }[]} */
    const bunches = [];
    const order = bits.readBits(3);
    for (let slot = -1, age = firstAge; ; ) {
      let ones = 0;
      while (ones < 4 && bits.readBoolean()) ones++;
      if (ones === 4) return bunches;
      if (ones === 1) age += unzigzag(bits.expGolomb(1) + 1);
      slot += 1 + bits.expGolomb(order);
      bunches.push({ slot, bunch: this.#slots.read(bits, KINDS[ones], slot, stamp, age) });
    }
  }
}
