// The recent states of a pose, readable at any render time.
//
// Each state is shown at its own time plus a delay that suits its update rate, by the rule that the
// server's lag compensation assumes. All adapting happens when a state is added and never alters what
// was drawn, so reading is a plain blend of two neighbours.
import { blend, distance } from "./pose.js";

/** @import { Base } from "./bunch.js" */
/** @import { Pose } from "./pose.js" */

/**
 * A state's `lead` says how far its pose is ahead of its time. No blend crosses a change in a key's
 * `jumps` or base.
 * @typedef {{ tick: number, time: number, lead: number, pose: Pose, base: Base | null, teleports: number,
 *   speed: number, throttled: boolean }} State
 * @typedef {{ shown: number, pose: Pose, base: Base | null, jumps: number }} Key
 */

const MAX_EXTRAPOLATION = 100;
const MAX_CATCH_UP = 1.5;
const EASED = 100;
const LONGEST_MOVE = 250;

/** A move at this many times the top speed so far is a jump, such as a respawn. */
const JUMP_SPEEDS = 20;
const UNKNOWN_SPEED = 500;

/** Inputs that run again ask where their base was drawn. */
const HISTORY = 1500;

export class Track {
  /** @type {Key[]} */
  #keys;
  #previous;
  #newest;
  #lastChange;
  #canJump;
  #topSpeed;
  #jumped = false;
  #delay = 0;
  /** @type {number[]} for each recent interval, how much longer it was than one tick */
  #waits = [];
  #wait = 0;

  /**
   * @param {State} first
   * @param {boolean} canJump
   */
  constructor(first, canJump) {
    this.#previous = this.#newest = this.#lastChange = first;
    this.#canJump = canJump;
    this.#topSpeed = first.speed;
    this.#keys = [{ shown: first.time + first.lead, pose: first.pose, base: first.base, jumps: 0 }];
  }

  /**
   * @param {State} state
   * @param {number} drawn the render time so far
   */
  add(state, drawn) {
    const newest = this.#newest;
    const follows = state.teleports === newest.teleports && state.base?.guid === newest.base?.guid;
    if (!follows || !isSame(state.pose, newest.pose)) this.#noteChange(state);
    else if (this.#isRepeated(state)) return;
    const interval = state.time + state.lead - newest.time - newest.lead;
    const isLate = drawn > this.#lastKey().shown;
    // After a rest or a loss, go on from what is on the screen.
    if (isLate) this.#keys.push(keyLike(this.at(drawn), drawn, this.at(drawn).pose));
    this.#adaptDelay(interval, isLate);
    this.#noticeJump(state, follows);
    const last = this.#lastKey();
    const passage = follows && !this.#jumped ? this.#shortestPassage(state, interval) : 0;
    const shown = Math.max(state.time + state.lead + this.#delay, last.shown + Math.max(0.001, passage));
    const jumps = last.jumps + Number(this.#jumped || state.teleports !== newest.teleports);
    this.#keys.push({ shown, pose: state.pose, base: state.base, jumps });
    while (this.#keys[1].shown < shown - HISTORY - this.#delay) this.#keys.shift();
    this.#previous = newest;
    this.#newest = state;
  }

  /**
   * @param {number} time
   * @returns {Key}
   */
  at(time) {
    const keys = this.#keys;
    let next = keys.length;
    while (next > 0 && keys[next - 1].shown > time) next--;
    if (next === 0) return keys[0];
    const from = keys[next - 1];
    const to = keys.at(next);
    if (!to) return this.#extrapolate(from, time - from.shown);
    if (from.jumps !== to.jumps || from.base?.guid !== to.base?.guid) return from;
    return keyLike(from, time, blend(from.pose, to.pose, (time - from.shown) / (to.shown - from.shown)));
  }

  /**
   * Carries on up to the limit, waits, and then returns to the last state that is known.
   * @param {Key} last
   * @param {number} late
   */
  #extrapolate(last, late) {
    const previous = this.#previous;
    const newest = this.#newest;
    const interval = this.#lastInterval();
    const isBroken = this.#jumped || previous.teleports !== newest.teleports || previous.base?.guid !== newest.base?.guid;
    const ahead = Math.min(MAX_EXTRAPOLATION, late, 2 * MAX_EXTRAPOLATION + Math.min(4 * interval, 1000) - late);
    return newest.speed > 0 && interval > 0 && ahead > 0 && !isBroken ? keyLike(last, last.shown, blend(previous.pose, last.pose, 1 + ahead / interval)) : last;
  }

  /** @param {State} state */
  #noteChange(state) {
    const before = this.#lastChange;
    const ticks = state.tick - before.tick;
    const interval = state.time - before.time;
    this.#lastChange = state;
    // A longer silence was a rest.
    if (ticks <= 0 || interval > (state.throttled || (state.speed > 0 && before.speed > 0) ? 1100 : 220)) return;
    if (this.#waits.push(interval - interval / ticks) > 5) this.#waits.shift();
    // The second shortest: losses lengthen intervals, and a forced update shortens one.
    let shortest = Infinity;
    let second = Infinity;
    for (const wait of this.#waits) {
      second = Math.min(second, Math.max(shortest, wait));
      shortest = Math.min(shortest, wait);
    }
    if (this.#waits.length >= 2) this.#wait = this.#waits.length === 2 ? shortest : second;
  }

  /**
   * A lost state goes out again under a later tick, and a predicted actor may have a tick with no input.
   * @param {State} state
   */
  #isRepeated(state) {
    return state.time - this.#lastChange.time < Math.max(this.#delay, state.lead ? EASED : 0) && state.speed > 0 === this.#newest.speed > 0;
  }

  /**
   * A sudden change of the delay shows as a change of speed, so it is kept for a real need.
   * @param {number} interval
   * @param {boolean} isLate
   */
  #adaptDelay(interval, isLate) {
    const wanted = this.#wait + Math.min(this.#wait, 200) - this.#delay;
    const most = (isLate && wanted > 0) || Math.abs(wanted) > EASED ? Infinity : Math.max(0, interval) / 10;
    this.#delay += Math.max(-most, Math.min(most, wanted));
  }

  /**
   * Two such moves in a row are no jumps, but a new top speed.
   * @param {State} state
   * @param {boolean} follows
   */
  #noticeJump(state, follows) {
    this.#topSpeed = Math.max(this.#topSpeed, state.speed);
    const seconds = Math.max(0.001, Math.min(LONGEST_MOVE + this.#wait, state.time - this.#newest.time)) / 1000;
    const speed = follows ? distance(state.pose.location, this.#newest.pose.location) / seconds : 0;
    this.#jumped = this.#canJump && !this.#jumped && speed > JUMP_SPEEDS * (this.#topSpeed || UNKNOWN_SPEED);
    if (!this.#jumped) this.#topSpeed = Math.max(this.#topSpeed, speed);
  }

  /**
   * Returns the least time in which to get to a state, judging by the speed so far.
   * @param {State} state
   * @param {number} interval
   */
  #shortestPassage(state, interval) {
    const before = distance(this.#previous.pose.location, this.#newest.pose.location);
    const longest = (this.#newest.speed > 0 || state.throttled ? 2 : 1) * LONGEST_MOVE + 2 * this.#delay;
    if (before === 0 || interval > longest) return 0;
    const atOldSpeed = (distance(this.#lastKey().pose.location, state.pose.location) / before) * this.#lastInterval();
    return Math.min(atOldSpeed, interval + this.#delay) / MAX_CATCH_UP;
  }

  #lastInterval() {
    return Math.max(this.#wait, this.#newest.time + this.#newest.lead - this.#previous.time - this.#previous.lead);
  }

  #lastKey() {
    return this.#keys[this.#keys.length - 1];
  }
}

/**
 * @param {Key} key
 * @param {number} shown
 * @param {Pose} pose
 * @returns {Key}
 */
function keyLike({ base, jumps }, shown, pose) {
  return { shown, pose, base, jumps };
}

/**
 * @param {Pose} a
 * @param {Pose} b
 */
function isSame({ location, rotation: { yaw, pitch, roll } }, b) {
  return distance(location, b.location) === 0 && yaw === b.rotation.yaw && pitch === b.rotation.pitch && roll === b.rotation.roll;
}
