// A client's objects, and the order in which the page hears of changes: first everything is applied
// and its references resolved, then the listeners run, then `onAdd`.
import { malformed } from "./errors.js";
import { Mirror } from "./mirror.js";
import { poseOf } from "./pose.js";

/** @import { Base } from "./bunch.js" */
/** @import { NetClass, Schema } from "./schema.js" */
/** @import { Values } from "./values.js" */
/** @typedef {{ event: string, netClass: string, callback: (object: any, ...rest: any[]) => void }} Handler */

export class World {
  /** @type {Schema} */
  schema = { classes: [], rpcs: [], inputs: new Map() };
  /** Of location, rotation and velocity. */
  steps = [1, 1, 1];
  /** @type {Map<number, Mirror>} */
  byGuid = new Map();
  /** @type {Set<Handler>} */
  handlers = new Set();
  /** @type {Mirror | null} */
  controller = null;

  /** The hidden property by which the page's objects lead to their mirrors. */
  #key = Symbol("mirror");
  /** @type {Map<number, Map<Mirror, number>>} who mentions each guid, and how often */
  #mentions = new Map();
  /** @type {Set<Mirror>} */
  #toApply = new Set();
  /** @type {Set<Mirror>} */
  #toResolve = new Set();
  /** @type {Mirror[]} */
  #toRemove = [];
  /** @type {Mirror[]} */
  #toBegin = [];

  /**
   * @param {Values} values
   * @param {(error: unknown) => void} report
   */
  constructor(values, report) {
    this.values = values;
    this.report = report;
  }

  resolve = (/** @type {number} */ guid) => this.byGuid.get(guid)?.object ?? null;

  /**
   * @param {any} object
   * @returns {Mirror | undefined}
   */
  mirrorOf(object) {
    return object?.[this.#key];
  }

  /** @param {Base} base */
  anchorOf({ anchor }) {
    return poseOf(anchor, anchor.slice(3), this.steps);
  }

  /**
   * Runs the page's code, and reports what it throws.
   * @param {() => unknown} action
   */
  guard(action) {
    try {
      const result = action();
      if (result instanceof Promise) result.catch(this.report);
    } catch (error) {
      this.report(error);
    }
  }

  /**
   * Makes an object, which begins at the next settling.
   * @param {NetClass} netClass
   * @param {number} guid
   * @param {Mirror | null} parent
   * @param {string | null} name
   */
  make(netClass, guid, parent, name) {
    if (this.byGuid.has(guid)) throw malformed("two objects have one guid");
    const mirror = new Mirror(this, netClass, guid, parent, name);
    this.byGuid.set(guid, mirror);
    Object.defineProperty(mirror.object, this.#key, { value: mirror });
    this.#mentionersOf(guid).forEach((other) => this.#toResolve.add(other));
    this.#toApply.add(mirror);
    this.#toBegin.push(mirror);
    return mirror;
  }

  /** @param {Mirror} mirror */
  touch(mirror) {
    this.#toApply.add(mirror);
  }

  /** @param {Mirror} component */
  removeLater(component) {
    this.#toRemove.push(component);
  }

  /**
   * Takes a component from its parent's list. It still gets calls.
   * @param {Mirror} component
   */
  withdraw({ parent, object }) {
    if (parent) parent.object.netComponents = parent.object.netComponents.filter((/** @type {object} */ each) => each !== object);
  }

  /**
   * Ends an object, and then its components.
   * @param {Mirror} mirror
   * @param {string} reason
   */
  end(mirror, reason) {
    if (mirror.isEnded) return;
    this.withdraw(mirror);
    if (mirror.parent) mirror.parent.children = mirror.parent.children.filter((child) => child !== mirror);
    const tree = mirror.tree();
    for (const each of tree) {
      each.forget();
      each.object.isDestroyed = true;
      this.byGuid.delete(each.guid);
      this.#mentionersOf(each.guid).forEach((other) => this.#toResolve.add(other));
      if (this.controller === each) this.controller = null;
    }
    for (const each of tree) if (each.hasBegun) this.emit("remove", each, reason);
  }

  /**
   * @param {number} guid
   * @param {Mirror} mirror
   * @param {number} change
   */
  countMention(guid, mirror, change) {
    const counts = this.#mentions.get(guid) ?? new Map();
    const count = (counts.get(mirror) ?? 0) + change;
    if (count > 0) counts.set(mirror, count);
    else counts.delete(mirror);
    if (counts.size > 0) this.#mentions.set(guid, counts);
    else this.#mentions.delete(guid);
  }

  /**
   * @param {string} event
   * @param {Mirror} mirror
   * @param {any[]} rest
   */
  emit(event, mirror, ...rest) {
    for (const handler of [...this.handlers]) {
      if (handler.event === event && mirror.netClass.names.has(handler.netClass) && this.handlers.has(handler)) {
        this.guard(() => handler.callback(mirror.object, ...rest));
      }
    }
  }

  /**
   * Applies everything received, and runs the callbacks.
   * @param {boolean} beforeClose lets references to what has ended wait, so that a long list is resolved once for a run of closes
   */
  settle(beforeClose = false) {
    while (this.#toApply.size > 0 || this.#toRemove.length > 0 || (!beforeClose && this.#toResolve.size > 0)) {
      const applied = this.#applyAll();
      this.#toRemove.splice(0).forEach((component) => this.end(component, "DESTROYED"));
      this.#applyAll().forEach((mirror) => applied.add(mirror));
      applied.forEach((mirror) => mirror.notify());
      this.#toBegin.splice(0).forEach((mirror) => this.#begin(mirror));
    }
  }

  #applyAll() {
    for (const mirror of this.#toResolve) {
      mirror.referencesChanged();
      this.#toApply.add(mirror);
    }
    this.#toResolve.clear();
    const applied = this.#toApply;
    /** @type {Set<Mirror>} */
    const predicted = new Set();
    for (const mirror of applied) {
      if (mirror.isEnded || mirror.root.isTornOff) continue;
      mirror.apply();
      if (mirror.root.prediction) predicted.add(mirror.root);
    }
    this.#toApply = new Set();
    for (const actor of predicted) {
      actor.prediction?.reconcile();
      actor.tree().forEach((mirror) => applied.add(mirror));
    }
    return applied;
  }

  /** @param {Mirror} mirror */
  #begin(mirror) {
    if (mirror.hasBegun || mirror.isEnded) return;
    mirror.children.forEach((child) => this.#begin(child));
    mirror.hasBegun = true;
    // A server sends a controller to no one but its own player.
    if (mirror.netClass.base === "PlayerController") this.controller ??= mirror;
    this.emit("add", mirror);
  }

  /** @param {number} guid */
  #mentionersOf(guid) {
    return [...(this.#mentions.get(guid)?.keys() ?? [])];
  }
}
