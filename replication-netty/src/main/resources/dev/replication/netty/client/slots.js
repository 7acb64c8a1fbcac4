// A client's replicas by slot: hands decoded bunches to their objects, and ends them.
import { Bunch, ONLOOKER } from "./bunch.js";
import { atMost, malformed } from "./errors.js";
import { STALE } from "./history.js";

/** @import { BitReader } from "./bits.js" */
/** @import { Kind } from "./bunch.js" */
/** @import { ActorHistory } from "./history.js" */
/** @import { Levels } from "./levels.js" */
/** @import { Mirror } from "./mirror.js" */
/** @import { World } from "./world.js" */

/**
 * The mirror is null if its level is gone. `initialized` has the components that got their first fields.
 * @typedef {{ history: ActorHistory, mirror: Mirror | null, initialized: Set<number> }} Replica
 */

const REASONS = ["IRRELEVANT", "DESTROYED", "LEVEL_UNLOADED", "TORN_OFF"];
const MAX_COMPONENT_DEPTH = 512;

export class Slots {
  /** The time of the newest payload, which stands in for that of a lane's bunch. */
  latestMicros = 0;
  /** @type {(mirror: Mirror, tick: number) => void} hears of each newest state */
  onState = () => {};
  #world;
  #levels;
  /** @type {Map<number, Replica>} */
  #replicas = new Map();
  /** @type {Set<number>} */
  #guids = new Set();
  /** @type {Map<number, number>} */
  #closedAt = new Map();

  /**
   * @param {World} world
   * @param {Levels} levels
   */
  constructor(world, levels) {
    this.#world = world;
    this.#levels = levels;
  }

  /** @param {number} slot */
  actorAt(slot) {
    const mirror = this.#replicas.get(slot)?.mirror;
    return mirror && !mirror.isEnded ? mirror : null;
  }

  /**
   * @param {number} slot
   * @param {number} tick
   */
  wasClosedSince(slot, tick) {
    return (this.#closedAt.get(slot) ?? 0) >= tick;
  }

  /**
   * @param {number} slot
   * @param {number} tick
   */
  hasStateOf(slot, tick) {
    return (this.#replicas.get(slot)?.history.newestTick ?? 0) >= tick;
  }

  /**
   * Decodes a bunch and changes nothing, or throws STALE.
   * @param {BitReader} bits
   * @param {Kind} kind
   * @param {number} slot
   * @param {{ tick: number, micros: number }} stamp
   */
  read(bits, kind, slot, stamp, age = 0) {
    if (this.wasClosedSince(slot, stamp.tick)) throw STALE;
    const known = this.#replicas.get(slot)?.history;
    const bunch = new Bunch(bits, this.#world, kind, known, stamp, age);
    if (!known && this.#guids.has(bunch.actor.guid)) throw STALE;
    return bunch;
  }

  /**
   * Reads and keeps a bunch of a lane, unless its slot has a newer state or has closed since.
   * @param {BitReader} bits
   * @param {boolean} isSpawn
   * @param {number} slot
   * @param {number} tick
   */
  commitReliable(bits, isSpawn, slot, tick) {
    if (this.wasClosedSince(slot, tick) || this.hasStateOf(slot, tick)) return;
    try {
      this.commit(slot, this.read(bits, isSpawn ? "spawn" : "whole", slot, { tick, micros: this.latestMicros }));
    } catch (error) {
      throw error === STALE ? malformed("a reliable bunch builds on a state that this client lacks") : error;
    }
  }

  /**
   * @param {number} slot
   * @param {Bunch} bunch
   */
  commit(slot, bunch) {
    const known = this.#replicas.get(slot);
    const replica = known ?? this.#open(slot, bunch);
    const { mirror } = replica;
    if (!bunch.actor.commit(bunch) || !mirror || mirror.isEnded) return;
    if (!known && bunch.initial) {
      mirror.receiveMovement(bunch.initial.vectors);
      mirror.receive(bunch.initial.changes);
    }
    mirror.receiveMovement(bunch.vectors);
    mirror.receiveRelations(bunch.view, bunch.relations);
    mirror.receive(bunch.changes);
    this.#commitComponents(replica, mirror, bunch);
    this.onState(mirror, bunch.tick);
  }

  /**
   * @param {number} slot
   * @param {number} offset of its guid from the actor's
   */
  endComponent(slot, offset) {
    const replica = this.#replicas.get(slot);
    if (!replica) return;
    const guid = replica.history.guid + offset;
    replica.history.forget((each) => each === guid);
    replica.initialized.delete(guid);
    const component = this.#world.byGuid.get(guid);
    if (component?.parent && component.root === replica.mirror) this.#world.removeLater(component);
  }

  /**
   * @param {number} slot
   * @param {number} tick
   * @param {number} code of the reason
   */
  close(slot, tick, code) {
    const mirror = this.actorAt(slot);
    this.#closedAt.set(slot, tick);
    this.#guids.delete(this.#replicas.get(slot)?.history.guid ?? 0);
    this.#replicas.delete(slot);
    if (!mirror) return;
    if (REASONS[code] === "TORN_OFF") {
      mirror.tree().forEach((each) => each.forget());
      mirror.isTornOff = true;
      mirror.show("netRole", "AUTHORITY");
      mirror.show("isLocallyOwned", false);
      mirror.notify();
    } else if (REASONS[code] === "IRRELEVANT" && mirror.level) {
      mirror.receiveRelations(ONLOOKER, null);
      this.#world.touch(mirror);
    } else {
      this.#world.end(mirror, REASONS[code]);
    }
  }

  /**
   * @param {number} slot
   * @param {Bunch} bunch
   */
  #open(slot, { actor: history, placement }) {
    if (this.#guids.has(history.guid)) throw malformed("one actor is in two slots");
    this.#guids.add(history.guid);
    const found = placement
      ? this.#levels.member(placement.loadId, history.guid - placement.place, placement.place)
      : this.#world.make(history.netClass, history.guid, null, null);
    const replica = { history, mirror: found?.netClass === history.netClass ? found : null, initialized: new Set() };
    this.#replicas.set(slot, replica);
    return replica;
  }

  /**
   * @param {Replica} replica
   * @param {Mirror} actor
   * @param {Bunch} bunch
   */
  #commitComponents({ initialized }, actor, { parts, roster, leaving }) {
    const world = this.#world;
    for (const { history, description, changes, initial } of parts) {
      const parent = description && world.byGuid.get(description.parentGuid);
      if (description && parent?.root === actor && !world.byGuid.has(history.guid)) {
        for (let above = parent, depth = 0; above.parent; above = above.parent) atMost(++depth, MAX_COMPONENT_DEPTH, "the nesting of components");
        world.make(history.netClass, history.guid, parent, description.name);
      }
      const component = world.byGuid.get(history.guid);
      if (component?.root !== actor || component.netClass !== history.netClass) continue;
      if (initial.length > 0 && !initialized.has(history.guid)) {
        initialized.add(history.guid);
        component.receive(initial);
      }
      component.receive(changes);
    }
    for (const component of roster ? actor.tree().slice(1) : []) {
      if (!roster?.has(component.guid)) {
        initialized.delete(component.guid);
        world.removeLater(component);
      }
    }
    for (const component of leaving.map((guid) => world.byGuid.get(guid))) {
      if (component?.root === actor) world.withdraw(component);
    }
  }
}
