// One of the page's objects, with what was last received for it.
import { LOCATION, NO_RELATIONS, ONLOOKER, ROTATION, VELOCITY } from "./bunch.js";
import { copyOf, onto, poseOf, vectorOf } from "./pose.js";
import { clone, isEqual, zeroOf } from "./values.js";

/** @import { Base, Change } from "./bunch.js" */
/** @import { Drawing } from "./interpolation.js" */
/** @import { Level } from "./levels.js" */
/** @import { Pose } from "./pose.js" */
/** @import { Prediction } from "./prediction.js" */
/** @import { NetClass } from "./schema.js" */
/** @import { World } from "./world.js" */
/** @typedef {{ property: string, last: any, callback: (now: any, old: any) => void }} Listener */

const MAX_BASES = 32;

export class Mirror {
  /** @type {Record<string, any>} what the page sees, and may write to */
  object;
  /** @type {Record<string, any>} the server's value of each property, which no write on the page changes */
  shown = {};
  /** @type {Map<number, any>} by field, the frozen value last received */
  frozen = new Map();
  /** @type {Mirror[]} */
  children = [];
  /** @type {Set<Listener>} */
  listeners = new Set();
  /** @type {Set<Mirror>} those whose movement is relative to this */
  riders = new Set();
  vectors = [[0, 0, 0], [0, 0, 0], [0, 0, 0]];
  relations = NO_RELATIONS;
  view = ONLOOKER;
  /** @type {Base | null} what the vectors are relative to */
  base = null;
  /** @type {Level | null} */
  level = null;
  /** @type {Prediction | null} */
  prediction = null;
  /** @type {Drawing | null} from the first time that it is drawn */
  drawing = null;
  /** The tick of its newest state, and that tick's time. */
  tick = 0;
  time = 0;
  hasBegun = false;
  hasMovement = false;
  isTornOff = false;

  #world;
  /** @type {number[]} the fields that wait to be applied */
  #due = [];
  /** @type {Map<number, number[]>} by field, or -1 for the relations, the guids that it mentions */
  #mentions = new Map();
  #relationsAreDue = true;
  #movementIsDue = false;

  /**
   * @param {World} world
   * @param {NetClass} netClass
   * @param {number} guid
   * @param {Mirror | null} parent of a component
   * @param {string | null} name
   */
  constructor(world, netClass, guid, parent, name) {
    this.#world = world;
    this.netClass = netClass;
    this.guid = guid;
    this.parent = parent;
    /** @type {Mirror} */
    this.root = parent?.root ?? this;
    this.isActor = netClass.names.has("Actor");
    this.object = { netGuid: guid, netClass: netClass.simpleName, netName: name, netComponents: [], isDestroyed: false };
    if (parent) {
      this.object.netParent = parent.object;
      parent.children.push(this);
      parent.object.netComponents.push(this.object);
    }
    if (this.isActor) this.#showMovement(this.pose(), 0);
    for (const { property, type } of netClass.fields) this.show(property, zeroOf(type));
  }

  get isEnded() {
    return /** @type {boolean} */ (this.object.isDestroyed);
  }

  /** @returns {Mirror[]} this and its components, parents first */
  tree() {
    return [this, ...this.children.flatMap((child) => child.tree())];
  }

  /** Returns the pose last received, which is relative to the base if there is one. */
  pose() {
    return poseOf(this.vectors[LOCATION], this.vectors[ROTATION], this.#world.steps);
  }

  /** @param {Change[]} changes */
  receive(changes) {
    for (const { field, value } of changes) {
      this.frozen.set(field, value);
      this.#markDue(field);
    }
    this.#world.touch(this);
  }

  /** @param {(number[] | null)[]} vectors */
  receiveMovement(vectors) {
    for (let i = LOCATION; i <= VELOCITY; i++) {
      this.#movementIsDue ||= Boolean(vectors[i]);
      this.vectors[i] = vectors[i] ?? this.vectors[i];
    }
  }

  /**
   * @param {typeof this.view | null} view
   * @param {typeof this.relations | null} relations
   */
  receiveRelations(view, relations) {
    this.view = view ?? this.view;
    this.relations = relations ?? this.relations;
    if (relations && !(this.view.movementWithheld && this.hasMovement)) this.base = relations.base;
    this.#relationsAreDue ||= Boolean(view || relations);
  }

  /** Notes that an object which this one mentions has come or gone. */
  referencesChanged() {
    for (const field of this.#mentions.keys()) {
      if (field < 0) this.#relationsAreDue = true;
      else this.#markDue(field);
    }
  }

  /** Writes what is due into the page's object, and runs none of its callbacks. */
  apply() {
    for (const field of this.#due) {
      this.#mention(field, (resolve) => this.show(this.netClass.fields[field].property, this.#thaw(field, resolve)));
    }
    this.#due.length = 0;
    if (this.#relationsAreDue && this.isActor) this.#mention(-1, (resolve) => this.#applyRelations(resolve));
    if (this.#movementIsDue && this.isActor) this.#place(0);
    this.#relationsAreDue = this.#movementIsDue = false;
  }

  /** Takes back whatever the page has written. Its steps then change copies, and not what is `shown`. */
  restore() {
    this.netClass.fields.forEach(({ property, type }, field) => {
      this.object[property] = this.frozen.has(field) ? this.#thaw(field, this.#world.resolve) : zeroOf(type);
    });
    if (!this.isActor) return;
    const { location, rotation, velocity, netBase } = this.shown;
    Object.assign(this.object, copyOf({ location, rotation }), { velocity: { ...velocity }, netBase });
  }

  notify() {
    for (const listener of this.listeners) {
      const { property, last, callback } = listener;
      listener.last = this.present(property);
      if (!this.isEnded && !isEqual(last, listener.last)) this.#world.guard(() => callback(this.object[property], last));
    }
  }

  /**
   * Returns what listeners go by: the server's value, or a copy of the predicted one, which steps change in place.
   * @param {string} property
   */
  present(property) {
    return this.root.prediction?.isActive ? clone(this.object[property]) : this.shown[property];
  }

  /** Stops the server's values and references from reaching the object. */
  forget() {
    for (const field of [...this.#mentions.keys()]) this.#mention(field, () => {});
    this.#due.length = 0;
    this.#world.mirrorOf(this.shown.netBase)?.riders.delete(this);
  }

  /**
   * @param {string} property
   * @param {any} value
   */
  show(property, value) {
    this.shown[property] = this.object[property] = value;
  }

  /** @param {number} field */
  #markDue(field) {
    if (!this.#due.includes(field)) this.#due.push(field);
  }

  /**
   * @param {number} field
   * @param {(guid: number) => object | null} resolve
   */
  #thaw(field, resolve) {
    const { type, property } = this.netClass.fields[field];
    try {
      return this.#world.values.thaw(type, this.frozen.get(field), resolve);
    } catch (error) {
      this.#world.report(error);
      return this.shown[property];
    }
  }

  /**
   * Runs something that resolves references, and lists this mirror under each guid that it asks for.
   * @param {number} field
   * @param {(resolve: (guid: number) => object | null) => void} action
   */
  #mention(field, action) {
    /** @type {number[]} */
    const guids = [];
    action((guid) => (guids.push(guid), this.#world.resolve(guid)));
    const before = this.#mentions.get(field);
    if (!before && guids.length === 0) return;
    guids.forEach((guid) => this.#world.countMention(guid, this, 1));
    before?.forEach((guid) => this.#world.countMention(guid, this, -1));
    if (guids.length > 0) this.#mentions.set(field, guids);
    else this.#mentions.delete(field);
  }

  /** @param {(guid: number) => object | null} resolve */
  #applyRelations(resolve) {
    const [owner, instigator, attachParent, partner, viewTarget] = this.relations.links.map((guid) => (guid ? resolve(guid) : null));
    const netBase = this.base && resolve(this.base.guid);
    this.#world.mirrorOf(this.shown.netBase)?.riders.delete(this);
    this.#world.mirrorOf(netBase)?.riders.add(this);
    this.#movementIsDue ||= Boolean(this.base || this.shown.netBase);
    const { owned, autonomous } = this.view;
    const netRole = autonomous ? "AUTONOMOUS_PROXY" : "SIMULATED_PROXY";
    const { simulatesPhysics } = this.relations;
    const values = { owner, instigator, attachParent, netBase, simulatesPhysics, isLocallyOwned: owned, netRole };
    for (const [property, value] of Object.entries(values)) this.show(property, value);
    if (this.netClass.base === "Pawn") this.show("controller", partner);
    if (this.netClass.base === "PlayerController") {
      this.show("pawn", partner);
      this.show("viewTarget", viewTarget ?? partner ?? this.object);
    }
  }

  /** @param {number} depth how many bases have moved to bring this about */
  #place(depth) {
    this.hasMovement = true;
    const carrier = this.#world.mirrorOf(this.shown.netBase);
    const frame = carrier?.isActor ? /** @type {Pose} */ (carrier.shown) : this.base && this.#world.anchorOf(this.base);
    this.#showMovement(frame ? onto(this.pose(), frame) : this.pose(), depth);
  }

  /**
   * @param {Pose} pose
   * @param {number} depth
   */
  #showMovement({ location, rotation }, depth) {
    const { shown, object } = this;
    shown.location = object.location = location;
    shown.rotation = object.rotation = rotation;
    shown.velocity = object.velocity = vectorOf(this.vectors[VELOCITY], this.#world.steps[VELOCITY]);
    if (depth === MAX_BASES) return;
    for (const rider of this.riders) {
      rider.#place(depth + 1);
      this.#world.touch(rider);
    }
  }
}
