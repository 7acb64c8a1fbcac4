// What a client remembers of an object, so that it can read later bunches against it.

/** @import { Bunch, Change } from "./bunch.js" */
/** @import { NetClass } from "./schema.js" */
/** @typedef {{ tick: number, micros: number, columns: any[] }} State */

export const WINDOW_TICKS = 512;
const WINDOW_MICROS = 2_000_000;

/** A state outlives the server's use of it by this long, for packets that come out of order. */
const GRACE_MICROS = 500_000;
const MAX_VERSIONS = 8192;

/** Thrown for a payload that builds on something that is gone. It is then not acknowledged. */
export const STALE = new Error("A payload builds on something that is gone.");

/**
 * Returns the place of the newest item of no later tick, or -1.
 * @param {{ tick: number }[]} items
 * @param {number} tick
 */
function placeAt(items, tick) {
  let place = items.length - 1;
  while (place >= 0 && items[place].tick > tick) place--;
  return place;
}

export class History {
  /** @type {State[]} by rising tick */
  states = [];
  /** @type {Map<number, { tick: number, value: any }[]>} by field, the versions that deltas may build on */
  #values = new Map();

  /**
   * @param {NetClass} netClass
   * @param {number} guid
   */
  constructor(netClass, guid) {
    this.netClass = netClass;
    this.guid = guid;
  }

  /**
   * @param {number} tick
   * @returns {State | undefined}
   */
  stateAt(tick) {
    return this.states[placeAt(this.states, tick)];
  }

  /**
   * @param {number} field
   * @param {number} baseline
   */
  valueAt(field, baseline) {
    const versions = this.#values.get(field) ?? [];
    const version = versions[placeAt(versions, baseline)];
    if (!version) throw STALE;
    return version.value;
  }

  /**
   * Keeps the state before a tick with the changes laid over it, and returns its columns.
   * @param {Change[]} changes
   * @param {Bunch} bunch
   * @param {number} keptFrom
   */
  keep(changes, { tick, micros }, keptFrom) {
    while (this.states.length > 1 && this.states[1].tick <= keptFrom) this.states.shift();
    const place = placeAt(this.states, tick);
    const before = this.states[place];
    const columns = (before?.columns ?? this.netClass.columns).slice();
    // Later states make room, unless this tick has come before.
    const isRepeat = before?.tick === tick;
    for (let later = this.states.length; !isRepeat && later > place + 1; later--) this.states[later] = this.states[later - 1];
    this.states[isRepeat ? place : place + 1] = { tick, micros, columns };
    for (const change of changes) {
      const { column } = this.netClass.fields[change.field];
      if (column >= 0) columns[column] = change.word;
      if (change.baseline >= 0) this.#keepVersion(change, tick);
    }
    return columns;
  }

  /**
   * @param {Change} change
   * @param {number} tick
   */
  #keepVersion({ field, value, baseline }, tick) {
    const versions = this.#values.get(field) ?? [];
    this.#values.set(field, versions);
    const place = placeAt(versions, tick);
    if (versions[place]?.tick !== tick) versions.splice(place + 1, 0, { tick, value });
    versions.splice(0, placeAt(versions, baseline));
    if (versions.length > MAX_VERSIONS) versions.splice(1, 1);
  }
}

/** The history of the actor in one slot, with its components. */
export class ActorHistory extends History {
  newestTick = 0;
  /** No bunch will build on an earlier tick. */
  keptFrom = 0;
  /** @type {Map<number, History>} by number */
  components = new Map();

  /**
   * Keeps a bunch as a baseline, and returns whether it is the newest so far.
   * @param {Bunch} bunch
   */
  commit(bunch) {
    const isNewest = bunch.tick > this.newestTick;
    if (isNewest) {
      this.newestTick = bunch.tick;
      const oldestMicros = Math.max(bunch.baselineMicros, bunch.micros - WINDOW_MICROS) - GRACE_MICROS;
      for (const { tick, micros } of this.states) {
        if (micros >= oldestMicros && tick >= bunch.tick - WINDOW_TICKS) break;
        this.keptFrom = Math.max(this.keptFrom, tick);
      }
    }
    const columns = this.keep(bunch.changes, bunch, this.keptFrom);
    for (let i = 0; i < bunch.vectors.length; i++) {
      const vector = bunch.vectors[i];
      for (let axis = 0; vector && axis < 3; axis++) columns[3 * i + axis] = vector[axis];
    }
    for (const { history, number, description, changes } of bunch.parts) {
      if (isNewest && description) this.components.set(number, history);
      history.keep(changes, bunch, this.keptFrom);
    }
    const { roster } = bunch;
    if (isNewest && roster) this.forget((guid) => !roster.has(guid));
    return isNewest;
  }

  /** @param {(guid: number) => boolean} isGone */
  forget(isGone) {
    for (const [number, { guid }] of this.components) if (isGone(guid)) this.components.delete(number);
  }
}
