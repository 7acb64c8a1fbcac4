// Decodes one actor's news, and changes nothing; see "Bunches" in docs/protocol.md.
import { bitsFor } from "./bits.js";
import { atMost, malformed } from "./errors.js";
import { ActorHistory, History, STALE, WINDOW_TICKS } from "./history.js";
import { decode, readPredictedWord, readWord } from "./numbers.js";
import { at, hasPatches } from "./schema.js";

/** @import { BitReader } from "./bits.js" */
/** @import { State } from "./history.js" */
/** @import { World } from "./world.js" */

/**
 * A change's baseline is the oldest tick that the server may still build on, or -1 if it takes no deltas.
 * @typedef {{ field: number, word: any, value: any, baseline: number }} Change
 * @typedef {{ parentGuid: number, name: string | null }} Description
 * @typedef {{ history: History, number: number, description: Description | null, changes: Change[], initial: Change[] }} Part
 * @typedef {{ guid: number, anchor: number[] }} Base
 * @typedef {{ links: number[], simulatesPhysics: boolean, teleports: number, throttled: boolean, base: Base | null }} Relations
 * @typedef {{ owned: boolean, autonomous: boolean, movementWithheld: boolean }} View
 * @typedef {"predicted" | "whole" | "spawn"} Kind
 */

export const LOCATION = 0;
export const ROTATION = 1;
export const VELOCITY = 2;
const RATE = 3;

/** @type {Relations} */
export const NO_RELATIONS = { links: [0, 0, 0, 0, 0], simulatesPhysics: false, teleports: 0, throttled: false, base: null };

/** @type {View} */
export const ONLOOKER = { owned: false, autonomous: false, movementWithheld: false };

const MAX_RATE = 2 ** 29;

export class Bunch {
  /** @type {(number[] | null)[]} location, rotation, velocity and hidden rate, in steps */
  vectors = [null, null, null, null];
  /** @type {Change[]} */
  changes = [];
  /** @type {Part[]} */
  parts = [];
  /** @type {{ vectors: (number[] | null)[], changes: Change[] } | null} what only a new replica gets */
  initial = null;
  /** @type {{ loadId: number, place: number } | null} */
  placement = null;
  /** @type {View | null} */
  view = null;
  /** @type {Relations | null} */
  relations = null;
  /** @type {Set<number> | null} */
  roster = null;
  /** @type {number[]} */
  leaving = [];
  baselineMicros = -1;

  #bits;
  #world;
  /** 0 unless it is predicted. */
  #baseline = 0;

  /**
   * Reads a bunch whose head has been read, or throws STALE.
   * @param {BitReader} bits
   * @param {World} world
   * @param {Kind} kind
   * @param {ActorHistory | undefined} known the actor in its slot
   * @param {{ tick: number, micros: number }} stamp
   * @param {number} age
   */
  constructor(bits, world, kind, known, { tick, micros }, age) {
    this.#bits = bits;
    this.#world = world;
    this.tick = tick;
    this.micros = micros;
    if (known && tick < known.keptFrom) throw STALE;
    if (kind === "spawn") {
      this.actor = this.#readIdentity(known);
      this.#readSpawn();
    } else if (known?.stateAt(tick)) {
      this.actor = known;
      if (kind === "whole") this.#readChanges();
      else this.#readPredicted(age);
    } else {
      throw STALE;
    }
  }

  /** @param {ActorHistory | undefined} known */
  #readIdentity(known) {
    const [netClass, guid] = [this.#readClass(false), this.#bits.unsigned()];
    if (guid === 0) throw malformed("a guid is 0");
    if (known && (known.guid !== guid || known.netClass !== netClass)) throw STALE;
    return known ?? new ActorHistory(netClass, guid);
  }

  #readSpawn() {
    const bits = this.#bits;
    if (bits.readBoolean()) this.placement = { loadId: bits.unsigned(), place: bits.unsigned() };
    this.vectors[RATE] = [0, 0, 0];
    [this.view, this.relations, this.roster] = [ONLOOKER, NO_RELATIONS, new Set()];
    this.#readChanges();
    if (bits.readBoolean()) this.initial = { vectors: readMovement(bits, []), changes: this.#readFields(this.actor, false) };
  }

  /** @param {number} age */
  #readPredicted(age) {
    if (age <= 0 || age >= this.tick || age > WINDOW_TICKS) throw malformed("a baseline's age is impossible");
    this.#baseline = this.tick - age;
    const base = this.actor.stateAt(this.#baseline);
    if (base?.tick !== this.#baseline || base.tick < this.actor.keptFrom) throw STALE;
    this.baselineMicros = base.micros;
    if (this.#bits.readBoolean()) this.#readChanges();
    else this.vectors[LOCATION] = [0, 0, 0];
    this.#addPrediction(base);
  }

  /** @param {State} base */
  #addPrediction({ columns, micros, tick }) {
    const location = this.vectors[LOCATION];
    for (let i = LOCATION; i <= VELOCITY; i++) {
      const vector = this.vectors[i];
      for (let axis = 0; vector && axis < 3; axis++) vector[axis] += columns[3 * i + axis];
    }
    if (!location) return;
    const scale = this.#world.steps[VELOCITY] / this.#world.steps[LOCATION];
    const oldRate = [columns[3 * RATE], columns[3 * RATE + 1], columns[3 * RATE + 2]];
    const newRate = this.vectors[RATE] ?? oldRate;
    for (let axis = 0; axis < 3; axis++) {
      const perTick = usable(oldRate[axis]) + usable(newRate[axis]);
      const oldVelocity = columns[3 * VELOCITY + axis];
      const perSecond = speed(oldVelocity, oldRate, scale) + speed(this.vectors[VELOCITY]?.[axis] ?? oldVelocity, newRate, scale);
      location[axis] +=
        Math.floor((perTick * (this.tick - tick) + 16) / 32) + Math.floor((perSecond * (this.micros - micros) + 1e6) / 2e6);
    }
  }

  #readChanges() {
    const bits = this.#bits;
    readMovement(bits, this.vectors);
    if (!bits.readBoolean()) return;
    if (bits.readBoolean()) this.changes = this.#readFields(this.actor, this.#baseline > 0);
    while (bits.readBoolean()) this.#readExtra(bits.readBits(3));
    for (let number = -1; bits.readBoolean(); ) {
      number += 1 + bits.gamma();
      const history = this.actor.components.get(number);
      if (!history) throw STALE;
      this.parts.push({ history, number, description: null, changes: this.#readFields(history, this.#baseline > 0), initial: [] });
    }
  }

  /** @param {number} kind */
  #readExtra(kind) {
    const bits = this.#bits;
    switch (kind) {
      case 0: {
        const unit = bits.readBoolean() ? 16 : 1;
        this.vectors[RATE] = readVector(bits).map((part) => part * unit);
        break;
      }
      case 1:
        this.view = { owned: bits.readBoolean(), autonomous: bits.readBoolean(), movementWithheld: bits.readBoolean() };
        break;
      case 2:
        this.relations = readRelations(bits);
        break;
      case 3:
        this.roster = new Set();
        for (let left = bits.gamma(), guid = this.actor.guid; left > 0; left--) this.roster.add((guid += 1 + bits.gamma()));
        break;
      case 4:
        this.parts.push(this.#readDescription());
        break;
      case 5:
        this.leaving.push(this.actor.guid + 1 + bits.gamma());
        break;
      default:
        throw malformed("an extra is of no known kind");
    }
  }

  /** @returns {Part} */
  #readDescription() {
    const bits = this.#bits;
    const [number, guid, netClass] = [bits.gamma(), this.actor.guid + 1 + bits.gamma(), this.#readClass(true)];
    const history = this.actor.components.get(number) ?? new History(netClass, guid);
    if (history.guid !== guid || history.netClass !== netClass) throw malformed("a component has changed its guid or class");
    const parentGuid = this.actor.guid + bits.gamma();
    // Whether it is a default one, and its ordinal, matter only to a client that has constructors.
    bits.skip(1);
    const name = bits.readBoolean() ? bits.readString() : null;
    if (name === null) bits.gamma();
    const isVisible = bits.readBoolean();
    const changes = isVisible ? this.#readFields(history, false) : [];
    const initial = isVisible && bits.readBoolean() ? this.#readFields(history, false) : [];
    return { history, number, description: { parentGuid, name }, changes, initial };
  }

  /**
   * @param {History} history
   * @param {boolean} isPredicted
   */
  #readFields(history, isPredicted) {
    const bits = this.#bits;
    const { fields } = history.netClass;
    const base = isPredicted ? history.stateAt(this.#baseline) : null;
    if (base === undefined) throw STALE;
    /** @type {Change[]} */
    const changes = [];
    for (let field = nextField(bits, fields.length, -1); field >= 0; field = nextField(bits, fields.length, field)) {
      const { type, isWord, column } = fields[field];
      if (isWord) {
        const word = base && column >= 0 ? readPredictedWord(bits, type, base.columns[column]) : readWord(bits, type);
        changes.push({ field, word, value: decode(type, word), baseline: -1 });
      } else if (hasPatches(type)) {
        const age = isPredicted ? this.tick - this.#baseline : atMost(bits.unsigned(), this.tick - 1, "a baseline's age");
        const baseline = age && this.tick - age;
        const { reader } = this.#world.values;
        const value = bits.readBoolean() ? reader.readDelta(bits, type, history.valueAt(field, baseline)) : reader.read(bits, type);
        changes.push({ field, word: 0, value, baseline });
      } else {
        changes.push({ field, word: 0, value: this.#world.values.reader.read(bits, type), baseline: -1 });
      }
    }
    return changes;
  }

  /** @param {boolean} isComponent */
  #readClass(isComponent) {
    const { classes } = this.#world.schema;
    const netClass = at(classes, this.#bits.readBits(bitsFor(classes.length)));
    if ((netClass.base === "ActorComponent") !== isComponent) throw malformed("a class is of the wrong kind");
    return netClass;
  }
}

/**
 * Returns the index of the next field that is sent, or -1.
 * @param {BitReader} bits
 * @param {number} count
 * @param {number} previous
 */
function nextField(bits, count, previous) {
  if (count > 12) {
    const step = atMost(bits.gamma(), count - 1 - previous, "a step between fields");
    return step ? previous + step : -1;
  }
  for (let field = previous + 1; field < count; field++) if (bits.readBoolean()) return field;
  return -1;
}

/**
 * @param {BitReader} bits
 * @param {(number[] | null)[]} into
 */
function readMovement(bits, into) {
  const mask = bits.readBoolean() ? bits.readBits(3) : 7;
  for (let i = LOCATION; i <= VELOCITY; i++) into[i] = mask & (1 << i) ? readVector(bits) : null;
  return into;
}

/** @param {BitReader} bits */
function readVector(bits) {
  let width = 0;
  let axes = 2;
  if (!bits.readBoolean()) {
    width = bits.readBits(4);
  } else if (bits.readBoolean()) {
    width = 1 + atMost(bits.expGolomb(3), 63, "a vector's width");
    axes = !bits.readBoolean() ? 3 : bits.readBoolean() ? 2 : 1;
  }
  return [bits.zigzag(width), axes > 1 ? bits.zigzag(width) : 0, axes > 2 ? bits.zigzag(width) : 0];
}

/**
 * @param {BitReader} bits
 * @returns {Relations}
 */
function readRelations(bits) {
  const links = NO_RELATIONS.links.map(() => (bits.readBoolean() ? bits.unsigned() : 0));
  const [simulatesPhysics, teleports, hasMore] = [bits.readBoolean(), bits.readBoolean() ? bits.readInt() : 0, bits.readBoolean()];
  const throttled = hasMore && bits.readBoolean();
  const base = hasMore && bits.readBoolean() ? { guid: bits.unsigned(), anchor: Array.from({ length: 6 }, () => bits.readInt()) } : null;
  // The origin serves predicted spawns, which this client does not make.
  if (hasMore && bits.readBoolean()) for (let i = 0; i < 4; i++) bits.unsigned();
  return { links, simulatesPhysics, teleports, throttled, base };
}

/** @param {number} rate */
function usable(rate) {
  return Math.abs(rate) < MAX_RATE ? rate : 0;
}

/**
 * @param {number} velocity
 * @param {number[]} rate
 * @param {number} scale
 */
function speed(velocity, rate, scale) {
  return rate[0] || rate[1] || rate[2] ? 0 : usable(Math.trunc(velocity * scale));
}
