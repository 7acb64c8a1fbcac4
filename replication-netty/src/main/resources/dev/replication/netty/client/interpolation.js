// Says where to draw actors: between two states in the past, or where this client predicts them.
import { VELOCITY } from "./bunch.js";
import { RenderClock } from "./clocks.js";
import { copyOf, onto, plus, turnBetween, turned } from "./pose.js";
import { Track } from "./track.js";

/** @import { Mirror } from "./mirror.js" */
/** @import { Pose } from "./pose.js" */
/** @import { State } from "./track.js" */
/** @import { World } from "./world.js" */

/**
 * What was last drawn of an actor. A change of its `source` or a correction is hidden by an offset that fades.
 * @typedef {{ at: number, pose: Pose, source: string, teleports: number, offset: Pose | null, from: number, until: number }} Picture
 */

const CORRECTION_MS = 100;
const HANDOVER_MS = 300;
const MAX_BASES = 32;
export const PREDICTION = "dev.replication.Prediction";

export class Interpolation {
  clock = new RenderClock();
  #world;
  #readClock;
  /** The time of the page's frame. It stands until the page's code has returned, so that one picture has one time. */
  #now = 0;
  #isInFrame = false;
  /** @type {WeakMap<Mirror, { tick: number, time: number }>} of each actor's newest state */
  #stamps = new WeakMap();
  /** @type {WeakMap<Mirror, Track>} an actor has one from the first time that it is drawn */
  #tracks = new WeakMap();
  /** @type {WeakMap<Mirror, Map<string, { track: Track, read: () => State }>>} by actor */
  #numbers = new WeakMap();
  /** @type {WeakMap<Mirror, Picture>} */
  #pictures = new WeakMap();

  /**
   * @param {World} world
   * @param {() => number} now
   */
  constructor(world, now) {
    this.#world = world;
    this.#readClock = now;
  }

  renderTime() {
    if (!this.#isInFrame) {
      this.#isInFrame = true;
      queueMicrotask(() => (this.#isInFrame = false));
      this.clock.advance((this.#now = this.#readClock()));
    }
    return Math.max(0, this.clock.time);
  }

  /**
   * @param {Mirror} actor
   * @param {number} tick
   */
  stateArrived(actor, tick) {
    this.#stamps.set(actor, { tick, time: this.clock.timeOf(tick, this.#readClock()) });
    this.#tracks.get(actor)?.add(this.#movementOf(actor), this.clock.time);
    this.#numbers.get(actor)?.forEach(({ track, read }) => track.add(read(), this.clock.time));
  }

  /**
   * Returns the pose to draw in this frame.
   * @param {Mirror} actor
   * @returns {Pose}
   */
  draw(actor, depth = 0) {
    const time = this.renderTime();
    const before = this.#pictures.get(actor);
    if (before?.at === this.#now && !actor.prediction) return before.pose;
    const { pose: plain, source } = this.#poseAt(actor, time, (base) => this.draw(base, depth + 1), depth);
    const { teleports } = actor.relations;
    const picture = before ?? { at: 0, pose: plain, source, teleports, offset: null, from: 0, until: 0 };
    if (source !== picture.source && this.#now - picture.at < HANDOVER_MS) this.#fade(picture, picture.pose, plain, HANDOVER_MS);
    if (teleports !== picture.teleports) picture.offset = null;
    Object.assign(picture, { at: this.#now, pose: this.#faded(picture, plain), source, teleports });
    this.#pictures.set(actor, picture);
    return picture.pose;
  }

  /**
   * Returns where an actor was drawn at a render time, without any fade.
   * @param {Mirror} actor
   * @param {number} time
   * @returns {Pose}
   */
  past(actor, time, depth = 0) {
    return this.#poseAt(actor, time, (base) => this.past(base, time, depth + 1), depth).pose;
  }

  /**
   * Lets a predicted actor's move from one pose to another show gradually.
   * @param {Mirror} actor
   * @param {Pose} from
   * @param {Pose} to
   */
  correct(actor, from, to) {
    const picture = this.#pictures.get(actor);
    if (picture) this.#fade(picture, this.#faded(picture, from), to, CORRECTION_MS);
  }

  /**
   * @param {Mirror} object
   * @param {string} property
   * @param {boolean} isAngle
   */
  number(object, property, isAngle) {
    const field = object.netClass.fields.findIndex((each) => each.property === property);
    if (field < 0 || !["number", "bigint"].includes(typeof object.shown[property])) {
      throw new TypeError(`${object.netClass.simpleName}.${property} is no replicated number. Name a numeric field.`);
    }
    const time = this.renderTime();
    if (object.root.prediction?.isActive || object.root.isTornOff) return Number(object.object[property]);
    const numbers = this.#numbers.get(object.root) ?? new Map();
    this.#numbers.set(object.root, numbers);
    const key = `${object.guid} ${field} ${isAngle}`;
    if (!numbers.has(key)) {
      // A number blends as a location's x does, and an angle as a yaw.
      const read = () => {
        const value = Number(object.frozen.get(field) ?? object.shown[property]);
        const pose = { location: { x: isAngle ? 0 : value, y: 0, z: 0 }, rotation: { yaw: isAngle ? value : 0, pitch: 0, roll: 0 } };
        return { ...this.#movementOf(object.root), pose, lead: 0, base: null, teleports: 0, speed: 0 };
      };
      numbers.set(key, { track: new Track(read(), false), read });
    }
    const { pose } = numbers.get(key).track.at(time);
    return isAngle ? pose.rotation.yaw : pose.location.x;
  }

  /**
   * @param {Mirror} actor
   * @param {number} time
   * @param {(base: Mirror) => Pose} poseOfBase
   * @param {number} depth
   */
  #poseAt(actor, time, poseOfBase, depth) {
    const { prediction } = actor;
    if (actor.isTornOff || !actor.hasMovement || (actor.view.movementWithheld && !prediction?.isActive)) {
      return { pose: copyOf(/** @type {Pose} */ (actor.object)), source: "own" };
    }
    if (!this.#tracks.has(actor)) this.#tracks.set(actor, new Track(this.#movementOf(actor), true));
    const key = prediction?.isActive ? null : this.#tracks.get(actor)?.at(time);
    const pose = (key ?? /** @type {{ pose: Pose }} */ (prediction)).pose;
    const carrier = key ? this.#world.byGuid.get(key.base?.guid ?? 0) : prediction?.base;
    const frame = carrier?.isActor && depth < MAX_BASES ? poseOfBase(carrier) : key?.base && this.#world.anchorOf(key.base);
    return { pose: frame ? onto(pose, frame) : pose, source: `${key ? "past" : "predicted"} ${carrier?.guid}` };
  }

  /**
   * @param {Mirror} actor
   * @returns {State}
   */
  #movementOf(actor) {
    const { tick, time } = this.#stamps.get(actor) ?? { tick: 0, time: 0 };
    const inputs = actor.children.find((child) => child.netClass.name === PREDICTION);
    const lead = (inputs?.frozen.get(inputs.netClass.fields.findIndex((field) => field.property === "lead")) ?? 0) / 2;
    const speed = Math.hypot(...actor.vectors[VELOCITY]) * this.#world.steps[VELOCITY];
    const { teleports, throttled } = actor.relations;
    return { tick, time, lead, pose: actor.pose(), base: actor.base, teleports, speed, throttled };
  }

  /**
   * @param {Picture} picture
   * @param {Pose} from
   * @param {Pose} to
   * @param {number} duration
   */
  #fade(picture, from, to, duration) {
    picture.offset = { location: plus(from.location, to.location, -1), rotation: turnBetween(from.rotation, to.rotation) };
    [picture.from, picture.until] = [this.#now, this.#now + duration];
  }

  /**
   * @param {Picture} picture
   * @param {Pose} pose
   */
  #faded({ offset, from, until }, pose) {
    if (!offset || this.#now >= until) return pose;
    const share = (until - this.#now) / (until - from);
    return { location: plus(pose.location, offset.location, share), rotation: turned(pose.rotation, offset.rotation, share) };
  }
}
