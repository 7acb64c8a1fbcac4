// Runs a player's inputs ahead of the server, and again whenever its state arrives; see "Inputs" in
// docs/protocol-schema.md.
import { BitReader, BitWriter, fromRawBits, sameBytes } from "./bits.js";
import { PREDICTION } from "./interpolation.js";
import { quantize } from "./numbers.js";
import { copyOf, distance, onto, turnBetween, within } from "./pose.js";

/** @import * as Api from "./api.js" */
/** @import { Game } from "./game.js" */
/** @import { Mirror } from "./mirror.js" */
/** @import { Pose } from "./pose.js" */
/** @import { Type } from "./schema.js" */
/** @typedef {{ number: number, bytes: Uint8Array, bitCount: number, type: Type, micros: number, renderTime: number }} Input */

const MAX_MICROS = 100_000;
const MAX_INPUT_BYTES = 256;
const MAX_PENDING = 2048;
const BATCH_BITS = 8 * 600;
const BATCH_INPUTS = 256;
const SEND_INTERVAL_MS = 12;

/** An input is offered until the later ones cover more time than the server would catch up on. */
const OFFERED_MICROS = 370_000;

/** @implements {Api.Prediction} */
export class Prediction {
  isResimulating = false;
  corrections = 0;
  /** Whether this client controls the actor. */
  isActive = false;
  /** @type {Pose} where the steps have left the actor, relative to `base` if there is one */
  pose;
  /** @type {Mirror | undefined} */
  base;

  #game;
  #actor;
  #component;
  /** @type {Input[]} those that the server has yet to answer */
  #pending = [];
  #velocity = { x: 0, y: 0, z: 0 };
  #lastNumber = 0;
  #sentInOrder = 0;
  #sentAt = -Infinity;
  #turn = 0;

  /**
   * @param {Game} game
   * @param {Mirror} actor
   * @param {(input: any, seconds: number) => void} step
   */
  constructor(game, actor, step) {
    const component = actor.children.find((child) => child.netClass.name === PREDICTION);
    if (!component) throw new TypeError(`${actor.netClass.simpleName} has no Prediction. Add one in its Java constructor.`);
    this.#game = game;
    this.#actor = actor;
    this.#component = component;
    this.step = step;
    this.pose = actor.pose();
    actor.prediction = this;
    game.calls.predictions.add(this);
    this.reconcile();
  }

  /**
   * @param {any} value
   * @param {number} seconds
   */
  submit(value, seconds) {
    if (!(seconds >= 0)) throw new RangeError(`An input's seconds must be zero or more, but are ${seconds}.`);
    const outcome = this.#outcome();
    if (!outcome) return false;
    const { values, schema } = this.#game.world;
    const type = schema.inputs.get(outcome.inputFormat);
    if (!type) throw new TypeError(`The input of ${this.#actor.netClass.simpleName} is not in the schema. Keep its Prediction in a field declared as Prediction<TheInput>.`);
    const out = new BitWriter();
    values.write(out, type, value ?? undefined, "The input");
    if (out.length > 8 * MAX_INPUT_BYTES) throw new RangeError(`An input may take ${MAX_INPUT_BYTES} bytes. Send large values with an RPC.`);
    const micros = Math.min(MAX_MICROS, Math.round(seconds * 1e6));
    const renderTime = Math.floor(this.#game.interpolation.renderTime());
    const input = { number: ++this.#lastNumber, bytes: out.toBytes(), bitCount: out.length, type, micros, renderTime };
    if (this.#pending.push(input) > MAX_PENDING) this.#pending.shift();
    this.#run(input);
    this.#game.outbox.onWrite();
    this.#actor.tree().forEach((mirror) => mirror.notify());
    return true;
  }

  /** Goes back to the server's state and forward again, and hides any surprise. */
  reconcile() {
    const [wasActive, pose, base, velocity] = [this.isActive, this.pose, this.base, this.#velocity];
    const outcome = this.#outcome();
    this.isActive = Boolean(outcome);
    if (outcome || wasActive) this.#actor.tree().forEach((mirror) => mirror.restore());
    const answered = outcome ? Number(outcome.lastInput) : Infinity;
    this.#pending = this.#pending.filter((input) => input.number > answered);
    if (!outcome) return;
    this.#lastNumber = Math.max(this.#lastNumber, answered);
    this.#startFrom(outcome.bodies[0]);
    this.isResimulating = true;
    this.#pending.forEach((input) => this.#run(input));
    this.isResimulating = false;
    if (wasActive && !(base === this.base && this.#isNear(pose, velocity))) {
      this.corrections++;
      const { interpolation } = this.#game;
      if (base === this.base) interpolation.correct(this.#actor, this.#inWorld(pose, interpolation.clock.time), this.#inWorld(this.pose, interpolation.clock.time));
    }
  }

  /**
   * Sends a batch if one is due. If not all fit, the older ones take every other turn.
   * @param {number} now
   */
  flush(now) {
    if (this.#actor.isEnded || this.#actor.isTornOff) this.#game.calls.predictions.delete(this);
    if (!this.#outcome() || this.#pending.length === 0 || now - this.#sentAt < SEND_INTERVAL_MS) return;
    this.#sentAt = now;
    const batches = this.#batches(0);
    const turn = this.#turn++;
    const older = batches.length - 1;
    this.#game.calls.sendInputs(this.#component, batches[older && turn % 2 ? older - ((turn >> 1) % older) : 0], false);
  }

  /** Sends each input that has not yet gone by the ordered lane, ahead of a reliable call. */
  sendInOrder() {
    if (!this.#outcome()) return;
    this.#batches(this.#sentInOrder).reverse().forEach((batch) => this.#game.calls.sendInputs(this.#component, batch, true));
    this.#sentInOrder = this.#lastNumber;
  }

  /** Returns the server's last word, unless this client does not control the actor. */
  #outcome() {
    const isInControl = this.#actor.shown.netRole === "AUTONOMOUS_PROXY" && !this.#component.isEnded;
    return isInControl && this.#component.shown.outcome?.bodies?.[0] ? this.#component.shown.outcome : null;
  }

  /** @param {any} body the actor's movement and quantized fields, unrounded */
  #startFrom(body) {
    const { world, interpolation } = this.#game;
    const { object } = this.#actor;
    this.base = world.byGuid.get(Number(body.base));
    this.pose = copyOf(this.base || !body.base ? body : object);
    this.#velocity = { ...body.velocity };
    Object.assign(object, this.#inWorld(this.pose, interpolation.clock.time), { velocity: { ...body.velocity }, netBase: this.base?.object ?? null });
    for (const { object: guid, field, numbers } of body.fields) {
      const mirror = world.byGuid.get(Number(guid));
      const declared = mirror?.root === this.#actor ? mirror.netClass.fields[field] : undefined;
      if (!mirror || !declared?.type.grid || numbers.length !== 1) continue;
      const { property, type: { kind, grid } } = declared;
      const exact = kind === "long" ? numbers[0] : kind === "float" || kind === "double" ? fromRawBits(numbers[0], kind === "double") : Number(numbers[0]);
      // The last state of an actor that ends brings no new outcome.
      if (grid && quantize(grid, exact, kind) === quantize(grid, mirror.object[property], kind)) mirror.object[property] = exact;
    }
  }

  /**
   * A player steers by a base as it is drawn, so during a step it stands where it did then, as on the server.
   * @param {Input} input
   */
  #run({ bytes, type, micros, renderTime }) {
    const { world, interpolation } = this.#game;
    const { object } = this.#actor;
    if (this.base) Object.assign(object, this.#inWorld(this.pose, renderTime));
    world.guard(() => this.step(world.values.thaw(type, world.values.reader.read(new BitReader(bytes), type), world.resolve), micros / 1e6));
    this.base = world.mirrorOf(object.netBase);
    const pose = copyOf(/** @type {Pose} */ (object));
    this.pose = this.base ? within(pose, interpolation.past(this.base, renderTime)) : pose;
    this.#velocity = { ...object.velocity };
  }

  /**
   * @param {Pose} pose
   * @param {number} time
   */
  #inWorld(pose, time) {
    return this.base ? onto(pose, this.#game.interpolation.past(this.base, time)) : copyOf(pose);
  }

  /**
   * Forgives what is below the precision, as `Math` differs between languages.
   * @param {Pose} pose
   * @param {Api.Vec3} velocity
   */
  #isNear(pose, velocity) {
    const [length, angle] = this.#game.world.steps;
    const turn = Object.values(turnBetween(pose.rotation, this.pose.rotation));
    return (
      distance(pose.location, this.pose.location) <= length &&
      distance(velocity, this.#velocity) <= length &&
      Math.hypot(...turn) <= 0.01 + (this.base ? 4 * angle : 0)
    );
  }

  /**
   * Returns the offered inputs after a number as batches, the newest first.
   * @param {number} after
   */
  #batches(after) {
    let first = this.#pending.length;
    for (let micros = 0; first > 0 && micros < OFFERED_MICROS; ) micros += this.#pending[--first].micros;
    const inputs = this.#pending.slice(first).filter((input) => input.number > after).reverse();
    const batches = [];
    for (let next = 0; next < inputs.length; ) {
      const out = new BitWriter();
      out.writeCount(inputs[next].number);
      out.writeCount(inputs[next].number - this.#pending[first].number);
      for (const start = next; next < inputs.length && next - start < BATCH_INPUTS && out.length < BATCH_BITS; next++) {
        writeInput(out, inputs[next], next > start ? inputs[next - 1] : undefined);
      }
      out.writeBoolean(false);
      batches.push(out.toBytes());
    }
    return batches;
  }
}

/**
 * @param {BitWriter} out
 * @param {Input} input
 * @param {Input | undefined} before
 */
function writeInput(out, { bytes, bitCount, micros, renderTime }, before) {
  const isNewValue = !before || !sameBytes(before.bytes, bytes);
  out.writeBoolean(true);
  out.writeBoolean(isNewValue);
  if (isNewValue) out.append(bytes, bitCount);
  out.writeBoolean(micros !== before?.micros);
  if (micros !== before?.micros) out.writeCount(micros);
  out.writeInt(renderTime - (before?.renderTime ?? 0));
}
