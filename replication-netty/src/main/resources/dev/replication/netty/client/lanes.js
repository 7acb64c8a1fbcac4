// Reliable streams of messages, cut into frames; see docs/protocol-packets.md.
import { concat } from "./bits.js";
import { atMost, Disconnect } from "./errors.js";

/** @import { Bytes } from "./bits.js" */
/** @typedef {{ offset: number, data: Bytes }} Frame */

const MAX_AHEAD = 4 << 20;

/** What a frame that came early costs beyond its bytes. */
const FRAME_OVERHEAD = 80;

/** Puts one of the server's lanes together again. */
export class LaneReader {
  heldBytes = 0;
  #deliver;
  #mostBytes;
  #position = 0;
  /** @type {Frame[]} by falling offset */
  #early = [];
  /** @type {Bytes[]} */
  #parts = [];
  #length = 0;
  #lengthBytes = 0;
  /** The bytes that the message still lacks, or -1 while its length is being read. */
  #missing = -1;

  /**
   * @param {(message: Bytes) => void} deliver
   * @param {number} mostBytes of one message
   */
  constructor(deliver, mostBytes) {
    this.#deliver = deliver;
    this.#mostBytes = mostBytes;
  }

  /** @param {Frame} frame */
  add(frame) {
    atMost(Math.max(0, frame.offset + frame.data.length - this.#position), MAX_AHEAD, "a frame's lead");
    const place = this.#early.findIndex((other) => other.offset <= frame.offset);
    const twin = this.#early[place];
    if (twin?.offset === frame.offset && twin.data.length >= frame.data.length) return;
    this.#early.splice(place < 0 ? this.#early.length : place, 0, frame);
    this.heldBytes += frame.data.length + FRAME_OVERHEAD;
    for (let next = this.#early.at(-1); next && next.offset <= this.#position; next = this.#early.at(-1)) {
      this.#early.pop();
      this.heldBytes -= next.data.length + FRAME_OVERHEAD;
      this.#take(next.data.subarray(this.#position - next.offset));
    }
  }

  /** @param {Bytes} data */
  #take(data) {
    this.#position += data.length;
    for (let at = 0; at < data.length; ) {
      if (this.#missing < 0) {
        this.#takeLengthByte(data[at++]);
      } else {
        const part = data.subarray(at, at + this.#missing);
        this.#parts.push(part);
        this.#missing -= part.length;
        at += part.length;
      }
      if (this.#missing === 0) {
        const message = concat(this.#parts);
        [this.#parts, this.#length, this.#lengthBytes, this.#missing] = [[], 0, 0, -1];
        this.#deliver(message);
      }
    }
  }

  /** @param {number} byte */
  #takeLengthByte(byte) {
    this.#length += (byte & 127) * 128 ** atMost(this.#lengthBytes++, 4, "the size of a length");
    if (this.#length > this.#mostBytes) {
      throw new Disconnect("LIMIT_EXCEEDED", `A message has over ${this.#mostBytes} bytes. Raise limits.maxStateBytes.`);
    }
    if (byte < 128) this.#missing = this.#length;
  }
}

/** This end's ordered lane. A frame is cut once, and sent again as it is. */
export class LaneWriter {
  heldBytes = 0;
  #frameBytes;
  #end = 0;
  /** @type {Set<Frame>} by rising offset */
  #unacknowledged = new Set();
  /** @type {Set<Frame>} */
  #unsent = new Set();
  /** @type {Set<Frame>} */
  #lost = new Set();

  /** @param {number} frameBytes */
  constructor(frameBytes) {
    this.#frameBytes = frameBytes;
  }

  /** @param {Bytes} message */
  add(message) {
    const length = [];
    for (let rest = message.length; length.length === 0 || rest > 0; rest >>>= 7) {
      length.push((rest & 127) | (rest > 127 ? 128 : 0));
    }
    const stream = concat([length, message]);
    for (let at = 0; at < stream.length; at += this.#frameBytes) {
      const frame = { offset: this.#end + at, data: stream.subarray(at, at + this.#frameBytes) };
      this.#unacknowledged.add(frame);
      this.#unsent.add(frame);
    }
    this.#end += stream.length;
    this.heldBytes += stream.length;
  }

  /** Returns the frame to send next, if there is one. */
  peek() {
    const [frame] = this.#lost.size > 0 ? this.#lost : this.#unsent;
    const [oldest] = this.#unacknowledged;
    return frame && frame.offset + this.#frameBytes - oldest.offset <= MAX_AHEAD ? frame : undefined;
  }

  /** @param {Frame} frame */
  sent(frame) {
    this.#unsent.delete(frame);
    this.#lost.delete(frame);
  }

  /** @param {Frame} frame */
  lost(frame) {
    if (this.#unacknowledged.has(frame)) this.#lost.add(frame);
  }

  /** @param {Frame} frame */
  acknowledged(frame) {
    if (this.#unacknowledged.delete(frame)) this.heldBytes -= frame.data.length;
    this.#lost.delete(frame);
  }
}
