// Everything above the packet layer: it takes payloads and messages, and fills an outbox.
import { BitReader } from "./bits.js";
import { Calls } from "./calls.js";
import { ServerClock } from "./clocks.js";
import { atMost, Disconnect, malformed } from "./errors.js";
import { Interpolation } from "./interpolation.js";
import { Levels } from "./levels.js";
import { Outbox } from "./outbox.js";
import { Payloads } from "./payloads.js";
import { readSchema } from "./schema.js";
import { Slots } from "./slots.js";
import { Values } from "./values.js";
import { World } from "./world.js";

/** @import { Limits, Serializer } from "./api.js" */

/**
 * @typedef {object} Host
 * @property {() => number} now
 * @property {(error: unknown) => void} report
 * @property {(map: string) => unknown} loadMap
 * @property {(ticket: string) => void} handOff
 * @property {(why: Disconnect) => void} fail ends the connection
 * @property {Record<string, Serializer>} serializers
 * @property {Limits} limits
 */

const [END, STATE, CLOSE, AWAIT, CONTROL, END_COMPONENT, ANSWER, CALL] = [0, 1, 2, 3, 4, 5, 6, 8];

export class Game {
  outbox = new Outbox();
  clock = new ServerClock();
  /** The bytes of the ordered messages that wait for their turn. */
  waitingBytes = 0;
  /** Calls wait until the page that asked to connect has had its turn to name their handlers. */
  holdsCalls = true;

  #host;
  #slots;
  #payloads;
  /** @type {Set<BitReader>} */
  #messages = new Set();
  #bulkCounts = [0, 0, 0, 0];
  #awaited = { lane: 0, count: 0 };
  #tick = 0;
  #hasSchema = false;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.world = new World(new Values(host.serializers, host.limits, host.report), host.report);
    this.levels = new Levels(this.world, this.outbox);
    this.calls = new Calls(this.world, this.outbox, host.limits);
    this.interpolation = new Interpolation(this.world, host.now);
    this.#slots = new Slots(this.world, this.levels);
    this.#slots.onState = (mirror, tick) => this.interpolation.stateArrived(mirror, tick);
    this.#payloads = new Payloads(this.#slots, this.calls);
    this.#payloads.onStamp = ({ tick, micros }, now) => {
      this.clock.sample(micros / 1000, now);
      this.interpolation.clock.arrived(tick, micros / 1000, now);
    };
  }

  /**
   * @param {number} packet
   * @param {Uint8Array} payload
   * @param {number} now
   */
  payload(packet, payload, now) {
    return !this.calls.isOpen || this.#payloads.read(packet, payload, now);
  }

  /** @param {Uint8Array} message */
  ordered(message) {
    this.#messages.add(new BitReader(message));
    this.waitingBytes += message.length + 100;
  }

  /**
   * @param {number} lane
   * @param {Uint8Array} message
   */
  bulk(lane, message) {
    if (message.length > 0 && this.calls.isOpen) {
      const bits = new BitReader(message);
      const [tick, slot] = [bits.unsigned(), bits.unsigned()];
      this.#slots.commitReliable(bits, bits.readBoolean(), slot, tick);
    }
    this.#bulkCounts[lane]++;
  }

  /**
   * @param {number} rtt
   * @param {number} now
   */
  roundTrip(rtt, now) {
    this.clock.roundTrip(rtt, now);
  }

  /** Hands what has arrived to the page: states, unreliable calls, and then the ordered lane. */
  run() {
    this.world.settle();
    if (!this.#isHeld()) this.#payloads.runCalls();
    for (const bits of this.#messages) {
      for (let more = true; more; more = this.#runNext(bits)) {
        if (this.#bulkCounts[this.#awaited.lane] < this.#awaited.count || this.#mustWait(bits)) return this.world.settle();
      }
      this.#messages.delete(bits);
      this.waitingBytes -= bits.data.length + 100;
    }
    this.world.settle();
  }

  /** Ends all that came over the connection. What is torn off stays, unless another match follows. */
  close(isHandOff = false) {
    for (const mirror of [...this.world.byGuid.values()]) {
      if (!mirror.parent && (isHandOff || !mirror.isTornOff)) this.world.end(mirror, "DISCONNECTED");
    }
    this.#messages.clear();
    this.calls.close();
  }

  #isHeld() {
    return this.holdsCalls && this.world.controller !== null;
  }

  /**
   * Settles as the next operation needs, and returns whether that has to wait.
   * @param {BitReader} bits
   */
  #mustWait(bits) {
    const { position } = bits;
    const op = bits.readBoolean() ? CALL : bits.readBits(3);
    bits.position = position;
    if (op !== STATE && op !== END) this.world.settle(op === CLOSE);
    return !this.calls.isOpen || (op !== STATE && op !== END && this.#isHeld());
  }

  /**
   * Returns false at the end of the message.
   * @param {BitReader} bits
   */
  #runNext(bits) {
    const op = bits.readBoolean() ? CALL : bits.readBits(3);
    if (op === STATE || op === CLOSE) this.#tick += bits.gamma();
    switch (op) {
      case END:
        return false;
      case STATE: {
        const [slot, isSpawn, end] = [bits.unsigned(), bits.readBoolean(), bits.readCount() + bits.position];
        this.#slots.commitReliable(bits, isSpawn, slot, this.#tick);
        bits.skip(end - bits.position);
        break;
      }
      case CLOSE:
        this.#slots.close(bits.unsigned(), this.#tick, bits.readBits(2));
        break;
      case AWAIT:
        this.#awaited = { lane: bits.readBits(2), count: bits.unsigned() };
        break;
      case CONTROL:
        this.#runControl(bits);
        break;
      case END_COMPONENT:
        this.#slots.endComponent(bits.unsigned(), bits.unsigned());
        break;
      case ANSWER:
        this.calls.readAnswer(bits);
        break;
      case CALL: {
        const [actor, run] = [this.#slots.actorAt(bits.unsigned()), this.calls.read(bits)];
        if (actor) run(actor);
        break;
      }
      default:
        throw malformed("an operation is of no known kind");
    }
    return true;
  }

  /** @param {BitReader} bits */
  #runControl(bits) {
    switch (bits.readBits(4)) {
      case 1: {
        const [length, speed, angle] = [bits.readDouble(), bits.readDouble(), bits.readDouble()];
        this.world.steps = [length, angle, speed];
        return this.clock.sample(bits.unsigned(), this.#host.now());
      }
      case 2:
        return void this.#loadMap(bits.unsigned(), bits.readString());
      case 3:
        return this.levels.bind(bits.unsigned(), bits.unsigned());
      case 4:
        return this.levels.differs(bits.unsigned(), Array.from({ length: atMost(bits.unsigned(), bits.remaining / 8, "a manifest's length") }, () => bits.readString()));
      case 5:
        return this.levels.memberGone(bits.unsigned(), bits.unsigned());
      case 6:
        return this.levels.serverUnloaded(bits.unsigned());
      case 8:
        if (this.#hasSchema) throw malformed("the server has sent a second schema");
        this.#hasSchema = true;
        this.world.schema = readSchema(bits.readBytes());
        // A page gives every member of a struct, so it needs none as the server constructs it.
        for (let left = bits.readCount(); left > 0; left--) void [bits.unsigned(), bits.readBytes()];
        return;
      case 9:
        this.close(true);
        return this.#host.handOff(bits.readString());
      default:
        throw malformed("a control message is of no known kind");
    }
  }

  /**
   * @param {number} serial
   * @param {string} map
   */
  async #loadMap(serial, map) {
    try {
      if (map) await this.#host.loadMap(map);
      this.outbox.mapLoaded(serial);
    } catch (error) {
      this.#host.report(error);
      this.#host.fail(new Disconnect("CLOSED", `The map "${map}" failed to load: ${error}`));
    }
  }
}
