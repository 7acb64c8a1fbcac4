// RPCs in both directions, and the answers to requests.
import { bitsFor, BitWriter } from "./bits.js";
import { malformed, RequestFailed } from "./errors.js";
import { at } from "./schema.js";

/** @import { Limits } from "./api.js" */
/** @import { BitReader } from "./bits.js" */
/** @import { Mirror } from "./mirror.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Prediction } from "./prediction.js" */
/** @import { Rpc } from "./schema.js" */
/** @import { World } from "./world.js" */
/** @typedef {{ resolve: (answer: any) => void, reject: (error: unknown) => void }} Asker */

export class Calls {
  /** @type {Set<Prediction>} */
  predictions = new Set();
  isOpen = true;
  #world;
  #outbox;
  #limits;
  /** @type {Map<number, { rpc: Rpc, asker?: Asker }>} both ends number requests in the order of the lane */
  #waiting = new Map();
  #requests = 0;

  /**
   * @param {World} world
   * @param {Outbox} outbox
   * @param {Limits} limits
   */
  constructor(world, outbox, limits) {
    this.#world = world;
    this.#outbox = outbox;
    this.#limits = limits;
  }

  /**
   * Sends one of the page's calls, after the inputs that were given before it if it is reliable.
   * @param {Mirror} target
   * @param {string} name
   * @param {any[]} args
   * @param {Asker} [asker]
   */
  call(target, name, args, asker) {
    const rpc = target.netClass.rpcs.get(name);
    if (!rpc?.toServer || (asker && !rpc.answers)) {
      const names = [...target.netClass.rpcs.values()].filter((each) => each.toServer && (each.answers || !asker));
      throw new TypeError(
        `${target.netClass.simpleName} has no @ServerRpc named ${name}${asker ? " that has an answer" : ""}. ` +
          `It has: ${names.map((each) => each.name).join(", ") || "none"}.`,
      );
    }
    const call = this.#encode(rpc, args);
    const predictions = [...this.predictions];
    if (!this.isOpen || target.isEnded || !target.root.view.owned || target.root.isTornOff || predictions.some((each) => each.isResimulating)) {
      asker?.reject(new RequestFailed(rpc.qualifiedName, this.isOpen ? "DROPPED" : "DISCONNECTED"));
      return false;
    }
    if (rpc.reliable) predictions.forEach((prediction) => prediction.sendInOrder());
    if (rpc.answers) this.#waiting.set(++this.#requests, { rpc, asker });
    return this.#outbox.call(target.guid, call, rpc.reliable);
  }

  /**
   * Sends a batch of inputs.
   * @param {Mirror} component
   * @param {Uint8Array} batch
   * @param {boolean} isOrdered
   */
  sendInputs(component, batch, isOrdered) {
    const rpc = component.netClass.rpcs.get(isOrdered ? "runInputs" : "receiveInputs");
    if (rpc) this.#outbox.call(component.guid, this.#encode(rpc, [batch]), isOrdered);
  }

  /**
   * Reads one of the server's calls, and returns what runs it on the actor in its slot.
   * @param {BitReader} bits
   */
  read(bits) {
    const world = this.#world;
    const offset = bits.readBoolean() ? bits.unsigned() : 0;
    const rpc = at(world.schema.rpcs, bits.readBits(bitsFor(world.schema.rpcs.length)));
    if (rpc.toServer) throw malformed("the server called an RPC that is its own");
    const frozen = rpc.parameters.map((type) => world.values.reader.read(bits, type));
    return (/** @type {Mirror} */ actor) => {
      const target = world.byGuid.get(actor.guid + offset);
      if (target?.root !== actor || target.netClass.rpcs.get(rpc.name) !== rpc) return;
      world.guard(() => world.emit(`rpc ${rpc.name}`, target, ...rpc.parameters.map((type, i) => world.values.thaw(type, frozen[i], world.resolve))));
    };
  }

  /** @param {BitReader} bits */
  readAnswer(bits) {
    const number = bits.unsigned();
    const request = this.#waiting.get(number);
    if (!request) throw malformed("an answer is to no open request");
    const { rpc, asker } = request;
    const { values, resolve } = this.#world;
    const failure = bits.readBoolean() && new RequestFailed(rpc.qualifiedName, bits.readBoolean() ? "THREW" : "DROPPED");
    const frozen = !failure && rpc.answer && values.reader.read(bits, rpc.answer);
    this.#waiting.delete(number);
    try {
      if (failure) asker?.reject(failure);
      else asker?.resolve(rpc.answer && values.thaw(rpc.answer, frozen, resolve));
    } catch (error) {
      asker?.reject(error);
    }
  }

  /** Fails the requests that wait. */
  close() {
    this.isOpen = false;
    for (const { rpc, asker } of this.#waiting.values()) asker?.reject(new RequestFailed(rpc.qualifiedName, "DISCONNECTED"));
    this.#waiting.clear();
  }

  /**
   * @param {Rpc} rpc
   * @param {any[]} args
   */
  #encode({ id, parameters, qualifiedName }, args) {
    if (args.length !== parameters.length) {
      throw new TypeError(`${qualifiedName} takes ${parameters.length} argument(s), but was given ${args.length}.`);
    }
    const out = new BitWriter();
    out.writeBits(id, bitsFor(this.#world.schema.rpcs.length));
    parameters.forEach((type, i) => this.#world.values.write(out, type, args[i], `${qualifiedName}: argument ${i + 1}`));
    if (out.length / 8 > this.#limits.maxClientRpcBytes) {
      throw new RangeError(`${qualifiedName}: the arguments take over ${this.#limits.maxClientRpcBytes} bytes. Send less, or raise maxClientRpcBytes on both ends.`);
    }
    return out;
  }
}
