// Acknowledgements, payloads and reliable lanes inside packets; see docs/protocol-packets.md.
import { Acks } from "./acks.js";
import { BitReader, BitWriter, concat } from "./bits.js";
import { atMost, Disconnect, malformed } from "./errors.js";
import { LaneReader, LaneWriter } from "./lanes.js";

/** @import { Limits } from "./api.js" */
/** @import { Bytes } from "./bits.js" */
/** @import { Frame } from "./lanes.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Listener
 * @property {(number: number, payload: Bytes, now: number) => boolean} payload returns whether it was kept
 * @property {(message: Bytes) => void} ordered
 * @property {(lane: number, message: Bytes) => void} bulk
 * @property {(rtt: number, now: number) => void} roundTrip
 */

const [HAS_PAYLOAD, HAS_ACK, ORDERED_SHIFT, BULK_SHIFT] = [1, 2, 2, 5];

/** Sealed, this fits the 1,024 bytes that every WebTransport takes. */
const PACKET_BYTES = 990;
export const PAYLOAD_BYTES = 960;
const PACKET_OVERHEAD = 50;
const BYTES_PER_MS = 100;
const BURST_BYTES = 10_000;
const KEEP_ALIVE_MS = 1000;

export class Link {
  roundTripTime = 0;
  ordered = new LaneWriter(PAYLOAD_BYTES);
  #acks = new Acks();
  #session;
  #listener;
  #limits;
  #lanes;
  /** @type {Map<number, { at: number, frame?: Frame }>} the packets that wait for an acknowledgement */
  #inFlight = new Map();
  #deviation = 0;
  #peerFlushMs = 0;
  #askedAt = -Infinity;
  #flushedAt = -Infinity;
  #budget = BURST_BYTES;

  /**
   * @param {Session} session
   * @param {Listener} listener
   * @param {Limits} limits
   */
  constructor(session, listener, limits) {
    this.#session = session;
    this.#listener = listener;
    this.#limits = limits;
    // The server limits state by an estimate, so the wire may be somewhat larger.
    const most = 3 * limits.maxStateBytes + (1 << 20);
    this.#lanes = [0, 1, 2, 3].map((lane) => new LaneReader((message) => listener.bulk(lane, message), most));
    this.#lanes.push(new LaneReader((message) => listener.ordered(message), most));
  }

  /**
   * @param {number} number
   * @param {Bytes} packet
   * @param {number} now
   */
  receive(number, packet, now) {
    const bits = new BitReader(packet);
    const flags = bits.readBits(8);
    const asks = (flags & HAS_ACK ? this.#readAck(bits, now) : true) || flags !== HAS_ACK;
    const bulkSize = flags >> BULK_SHIFT;
    const ordered = readFrame(bits, (flags >> ORDERED_SHIFT) & 7, bulkSize === 0 && !(flags & HAS_PAYLOAD));
    const bulk = readFrame(bits, bulkSize, !(flags & HAS_PAYLOAD));
    if (!(flags & HAS_PAYLOAD)) atMost(bits.remaining, 0, "the count of bits after a packet");
    const kept = !(flags & HAS_PAYLOAD) || this.#listener.payload(number, packet.subarray(bits.position / 8), now);
    if (ordered) this.#lanes[4].add(ordered);
    if (bulk) this.#lanes[bulk.offset % 4].add({ offset: Math.floor(bulk.offset / 4), data: bulk.data });
    if (kept) this.#acks.add(number, asks, now);
  }

  /**
   * Throws if too much is held.
   * @param {number} waitingBytes what the layer above holds
   */
  checkHeld(waitingBytes) {
    const held = this.#lanes.reduce((sum, lane) => sum + lane.heldBytes, waitingBytes + this.ordered.heldBytes);
    if (held > this.#limits.maxConnectionBytes) {
      throw new Disconnect("LIMIT_EXCEEDED", `Over ${this.#limits.maxConnectionBytes} bytes were waiting (limits.maxConnectionBytes).`);
    }
  }

  /**
   * Sends what is due. Payloads that the budget has no room for are dropped.
   * @param {Bytes[]} payloads
   * @param {number} now
   */
  flush(payloads, now) {
    this.#budget = Math.min(BURST_BYTES, this.#budget + (now - this.#flushedAt) * BYTES_PER_MS);
    this.#flushedAt = now;
    this.#findLosses(now);
    let ack = this.#acks.isDue ? this.#acks.write(now) : null;
    for (let next = 0; ; ack = null) {
      let room = this.#budget > 0 ? PACKET_BYTES - 1 - (ack?.length ?? 0) : 0;
      const payload = payloads[next]?.length <= room ? payloads[next++] : undefined;
      room -= payload?.length ?? 0;
      const waiting = this.ordered.peek();
      const frame = waiting && waiting.data.length + 9 <= room ? waiting : undefined;
      if (!ack && !payload && !frame) break;
      this.#send(ack, frame, payload, now);
    }
    if (now - this.#askedAt >= KEEP_ALIVE_MS) this.#send(null, undefined, undefined, now);
  }

  /**
   * @param {Bytes | null} ack
   * @param {Frame | undefined} frame
   * @param {Bytes | undefined} payload
   * @param {number} now
   */
  #send(ack, frame, payload, now) {
    const head = new BitWriter();
    const positionBytes = frame ? Math.ceil(frame.offset.toString(16).length / 2) : 0;
    if (frame) {
      head.writeBits(frame.offset, 8 * positionBytes);
      const isLong = frame.data.length > 127;
      if (payload) head.writeBits(2 * frame.data.length + Number(isLong), isLong ? 16 : 8);
      this.ordered.sent(frame);
    }
    const flags = (ack ? HAS_ACK : 0) | (payload ? HAS_PAYLOAD : 0) | (positionBytes << ORDERED_SHIFT);
    const packet = concat([[flags], ack ?? [], head.toBytes(), frame?.data ?? [], payload ?? []]);
    const number = this.#session.send(packet);
    this.#budget -= packet.length + PACKET_OVERHEAD;
    if (flags !== HAS_ACK) {
      this.#inFlight.set(number, { at: now, frame });
      this.#askedAt = now;
    }
  }

  /**
   * Returns whether the packet asks for an acknowledgement.
   * @param {BitReader} bits
   * @param {number} now
   */
  #readAck(bits, now) {
    const asks = bits.readBoolean();
    const largest = atMost(bits.unsigned(), this.#session.nextNumber - 1, "an acknowledged number");
    const delay = bits.expGolomb(4) / 10;
    this.#peerFlushMs = Math.min(2000, bits.expGolomb(4));
    const further = atMost(bits.gamma(), 511, "a count of runs");
    const runs = [{ high: largest, low: largest - bits.expGolomb(4) }];
    for (let i = 0; i < further; i++) {
      const high = runs[i].low - 2 - bits.gamma();
      runs.push({ high, low: high - bits.gamma() });
    }
    atMost(runs[further].low, largest, "an acknowledged number");
    bits.skip(bits.remaining % 8);
    const newest = this.#inFlight.get(largest);
    if (newest) this.#sample(Math.max(0, now - newest.at - Math.min(delay, 2 * this.#peerFlushMs + 25)), now);
    this.#session.acknowledged = Math.max(this.#session.acknowledged, largest);
    for (const [number, { frame }] of this.#inFlight) {
      if (runs.some((run) => run.low <= number && number <= run.high)) {
        this.#inFlight.delete(number);
        if (frame) this.ordered.acknowledged(frame);
      }
    }
    return asks;
  }

  /**
   * @param {number} rtt
   * @param {number} now
   */
  #sample(rtt, now) {
    const before = this.roundTripTime || rtt;
    this.#deviation += (Math.abs(rtt - before) - this.#deviation) / 4;
    this.roundTripTime = before + (rtt - before) / 8;
    this.#listener.roundTrip(rtt, now);
  }

  /**
   * A lost packet stays listed for a while, as its acknowledgement may yet come and measure the path.
   * @param {number} now
   */
  #findLosses(now) {
    const rtt = this.roundTripTime;
    const timeout = rtt ? rtt + Math.max(10, 4 * this.#deviation) + 1.5 * this.#peerFlushMs : 400;
    for (const [number, packet] of this.#inFlight) {
      const age = now - packet.at;
      if (packet.frame && (age > timeout || (number < this.#session.acknowledged && age > 1.125 * rtt))) {
        this.ordered.lost(packet.frame);
        packet.frame = undefined;
      }
      if (age > timeout + 3000) this.#inFlight.delete(number);
    }
  }
}

/**
 * @param {BitReader} bits
 * @param {number} positionBytes 0 if there is no frame
 * @param {boolean} isLast
 * @returns {Frame | null}
 */
function readFrame(bits, positionBytes, isLast) {
  if (positionBytes === 0) return null;
  const offset = bits.readBits(8 * positionBytes);
  const length = isLast ? bits.remaining / 8 : bits.readBits(bits.readBoolean() ? 15 : 7);
  if (length === 0) throw malformed("a frame is empty");
  return { offset, data: bits.bytes(length) };
}
