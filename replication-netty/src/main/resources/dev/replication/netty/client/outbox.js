// What a client sends: controls and calls, packed into messages and payloads at each flush.
import { BitWriter } from "./bits.js";
import { PAYLOAD_BYTES } from "./link.js";

/** @import { Bytes } from "./bits.js" */

const CONTROL = 4;
const MESSAGE_BITS = 8 * 4096;
const PAYLOAD_BITS = 8 * PAYLOAD_BYTES - 80;
const MAX_PAYLOADS = 256;

export class Outbox {
  /** @type {() => void} asks for a flush */
  onWrite = () => {};
  /** @type {BitWriter[]} */
  #messages = [];
  /** @type {BitWriter[]} */
  #payloads = [];
  #orderedTarget = 0;
  #payloadTarget = 0;

  /**
   * The hash 0 says that this client has no types of its own, and wants the server's.
   * @param {Record<string, string>} options
   * @param {Uint8Array} token
   */
  hello(options, token) {
    const out = this.#control(0);
    out.big(0n, 64);
    for (const [name, value] of Object.entries(options)) {
      out.writeBoolean(true);
      out.writeString(name);
      out.writeString(value);
    }
    out.writeBoolean(false);
    out.writeBytes(token);
  }

  /** @param {number} serial */
  mapLoaded(serial) {
    this.#control(1).writeCount(serial);
  }

  /**
   * @param {string} name
   * @param {number} id
   * @param {bigint} hash
   */
  levelLoaded(name, id, hash) {
    const out = this.#control(2);
    out.writeString(name);
    out.writeCount(id);
    out.big(hash, 64);
  }

  /** @param {string} name */
  levelUnloaded(name) {
    this.#control(3).writeString(name);
  }

  /**
   * Queues a call, and returns false if too many unreliable ones wait.
   * @param {number} guid
   * @param {BitWriter} call its method and arguments
   * @param {boolean} isOrdered
   */
  call(guid, call, isOrdered) {
    if (isOrdered || call.length > PAYLOAD_BITS) {
      writeCall(this.#message(), guid, this.#orderedTarget, call);
      this.#orderedTarget = guid;
      return true;
    }
    let payload = this.#payloads.at(-1);
    if (!payload || payload.length + call.length > PAYLOAD_BITS) {
      if (this.#payloads.length === MAX_PAYLOADS) return false;
      this.#payloads.push((payload = new BitWriter()));
      this.#payloadTarget = 0;
    }
    writeCall(payload, guid, this.#payloadTarget, call);
    this.#payloadTarget = guid;
    this.onWrite();
    return true;
  }

  /** @returns {Bytes[]} */
  takeMessages() {
    return this.#messages.splice(0).map((message) => (message.writeBits(0, 4), message.toBytes()));
  }

  /** @returns {Bytes[]} */
  takePayloads() {
    return this.#payloads.splice(0).map((payload) => (payload.writeBoolean(false), payload.toBytes()));
  }

  /** @param {number} kind */
  #control(kind) {
    const out = this.#message();
    out.writeBits(CONTROL << 1, 4);
    out.writeBits(kind, 3);
    return out;
  }

  #message() {
    let message = this.#messages.at(-1);
    if (!message || message.length > MESSAGE_BITS) this.#messages.push((message = new BitWriter()));
    this.onWrite();
    return message;
  }
}

/**
 * @param {BitWriter} out
 * @param {number} guid
 * @param {number} lastGuid
 * @param {BitWriter} call
 */
function writeCall(out, guid, lastGuid, call) {
  out.writeBoolean(true);
  out.writeBoolean(guid === lastGuid);
  if (guid !== lastGuid) out.writeCount(guid);
  out.append(call.toBytes(), call.length);
}
