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
 * What was last drawn of an actor. A correction, or a change of where its pose comes from, is hidden by an offset that fades.
 * @typedef {{ pose: Pose, carrier: Mirror | undefined, kind: "own" | "past" | "predicted" }} Sample
 * @typedef {{ at: number, sample: Sample, pose: Pose, teleports: number, offset: Pose | null, from: number, until: number }} Picture
 * @typedef {{ track: Track | null, picture: Picture | null, numbers: Map<string, { track: Track, read: () => State }> | null }} Drawing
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
    actor.tick = tick;
    actor.time = this.clock.timeOf(tick, this.#readClock);
    actor.drawing?.track?.add(this.#movementOf(actor), this.clock.time);
    actor.drawing?.numbers?.forEach(({ track, read }) => track.add(read(), this.clock.time));
  }

  /**
   * Returns the pose to draw in this frame.
   * @param {Mirror} actor
   * @returns {Pose}
   */
  draw(actor, depth = 0) {
    const time = this.renderTime();
    const drawing = drawingOf(actor);
    if (drawing.picture?.at === this.#now && !actor.prediction) return drawing.picture.pose;
    const sample = this.#sample(actor, time, depth, true);
    const { teleports } = actor.relations;
    const picture = (drawing.picture ??= { at: 0, sample, pose: sample.pose, teleports, offset: null, from: 0, until: 0 });
    const hasChanged = sample.kind !== picture.sample.kind || sample.carrier !== picture.sample.carrier;
    if (hasChanged && this.#now - picture.at < HANDOVER_MS) this.#fade(picture, picture.pose, sample.pose, HANDOVER_MS);
    if (teleports !== picture.teleports) picture.offset = null;
    picture.at = this.#now;
    picture.sample = sample;
    picture.pose = this.#faded(picture, sample.pose);
    picture.teleports = teleports;
    return picture.pose;
  }

  /**
   * Returns where an actor was drawn at a render time, without any fade.
   * @param {Mirror} actor
   * @param {number} time
   * @returns {Pose}
   */
  past(actor, time, depth = 0) {
    return this.#sample(actor, time, depth, false).pose;
  }

  /**
   * Lets a predicted actor's move from one pose to another show gradually.
   * @param {Mirror} actor
   * @param {Pose} from
   * @param {Pose} to
   */
  correct(actor, from, to) {
    const picture = actor.drawing?.picture;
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
    const numbers = (drawingOf(object.root).numbers ??= new Map());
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
   * @param {number} depth
   * @param {boolean} isDrawn whether its base is to be as drawn, with any fade
   * @returns {Sample}
   */
  #sample(actor, time, depth, isDrawn) {
    const { prediction } = actor;
    if (actor.isTornOff || !actor.hasMovement || (actor.view.movementWithheld && !prediction?.isActive)) {
      return { pose: copyOf(/** @type {Pose} */ (actor.object)), carrier: undefined, kind: "own" };
    }
    const track = (drawingOf(actor).track ??= new Track(this.#movementOf(actor), true));
    const key = prediction?.isActive ? null : track.at(time);
    const pose = (key ?? /** @type {{ pose: Pose }} */ (prediction)).pose;
    const carrier = key ? (key.base ? this.#world.byGuid.get(key.base.guid) : undefined) : prediction?.base;
    let frame = key?.base && this.#world.anchorOf(key.base);
    if (carrier?.isActor && depth < MAX_BASES) frame = isDrawn ? this.draw(carrier, depth + 1) : this.past(carrier, time, depth + 1);
    return { pose: frame ? onto(pose, frame) : pose, carrier, kind: key ? "past" : "predicted" };
  }

  /**
   * @param {Mirror} actor
   * @returns {State}
   */
  #movementOf(actor) {
    const { tick, time } = actor;
    const inputs = actor.children.find((child) => child.netClass.name === PREDICTION);
    const lead = (inputs?.frozen.get(inputs.netClass.fields.findIndex((field) => field.property === "lead")) ?? 0) / 2;
    const velocity = actor.vectors[VELOCITY];
    const speed = Math.sqrt(velocity[0] ** 2 + velocity[1] ** 2 + velocity[2] ** 2) * this.#world.steps[VELOCITY];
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

/** @param {Mirror} actor */
function drawingOf(actor) {
  return (actor.drawing ??= { track: null, picture: null, numbers: null });
}
