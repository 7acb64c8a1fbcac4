// Sealed, numbered packets; see docs/protocol-session.md.
import { concat, sameBytes } from "./bits.js";
import { Disconnect } from "./errors.js";
import { hmac } from "./noise.js";

/** @import { Bytes } from "./bits.js" */
/** @import { Cipher } from "./noise.js" */
/** @typedef {{ toServer: Cipher, toClient: Cipher, id: Bytes, resetToken: Bytes }} Keys */

const [DATA, GOODBYE, CHALLENGE, RESPONSE, RESET] = [0x80, 0x81, 0x82, 0x83, 0xc4];
const PACKETS_PER_KEY = 2 ** 22;
const HALF_SHORT = 2 ** 14;
const REPLAY_WINDOW = 2048;
const GOODBYE_COPIES = 6;
const STRAGGLER_MS = 250;
const RESET_SILENCE_MS = 2000;

/** By their codes, from 1. */
const CAUSES = (
  "CLOSED CLOSED_BY_PEER TIMED_OUT KICKED REPLACED LOGIN_REFUSED SERVER_FULL TYPES_DIFFER VERSION_DIFFERS " +
  "UNTRUSTED_SERVER RPC_REJECTED LIMIT_EXCEEDED PROTOCOL_ERROR SERVER_RESTARTED " +
  "TICKET_INVALID TICKET_EXPIRED TICKET_FOREIGN TICKET_USED HANDED_OFF HAND_OFF_FAILED"
).split(" ");

/** @param {Bytes} reason */
export function readReason(reason) {
  return new Disconnect(CAUSES[reason[0] - 1] ?? "CLOSED_BY_PEER", new TextDecoder().decode(reason.subarray(1)));
}

/** @param {Disconnect} why as this end sees it */
function writeReason(why) {
  const code = Math.max(CAUSES.indexOf(why.cause), CAUSES.indexOf("CLOSED_BY_PEER")) + 1;
  return concat([[code], new TextEncoder().encode(why.message.slice(0, 200))]);
}

export class Session {
  /** The highest of this end's numbers that the server has acknowledged. */
  acknowledged = -1;
  nextNumber = 0;
  /** Settles once all that was sealed so far has been sent. */
  sending = Promise.resolve();

  /**
   * A goodbye sealed in advance, since a page that is closing cannot wait for WebCrypto. It has
   * the last number of the current key, which no other packet takes.
   * @type {Bytes | null}
   */
  farewell = null;

  #send;
  #keys;
  #toClient;
  #newest = -1;
  #seen = new Float64Array(REPLAY_WINDOW).fill(-1);
  /** @type {Bytes[]} the ends of the packets sent since the server was last heard */
  #unanswered = [];
  /** @type {{ why: Disconnect, at: number, number: number } | null} */
  #goodbye = null;
  #wasReset = false;

  /**
   * @param {(datagram: Bytes) => void} send
   * @param {Keys} keys
   */
  constructor(send, keys) {
    this.#send = send;
    this.#keys = keys;
    this.#toClient = new Map([[0, keys.toClient]]);
    this.#prepareFarewell();
  }

  /**
   * Sends a packet, and returns its number.
   * @param {Bytes} plaintext
   */
  send(plaintext, kind = DATA) {
    if ((this.nextNumber + 1) % PACKETS_PER_KEY === 0) {
      this.nextNumber++;
      this.#keys.toServer = this.#keys.toServer.rekey();
      this.#prepareFarewell();
    }
    const sealed = this.#seal(kind, this.nextNumber, plaintext);
    this.sending = this.sending.then(async () => {
      const datagram = await sealed;
      this.#unanswered = [...this.#unanswered.slice(-63), datagram.slice(-8)];
      this.#send(datagram);
    });
    return this.nextNumber++;
  }

  /** @param {Disconnect} why */
  sayGoodbye(why) {
    for (let copy = 0; copy < GOODBYE_COPIES; copy++) this.send(writeReason(why), GOODBYE);
  }

  /**
   * Returns an authentic packet, whose plaintext is null unless it is data; or null.
   * @param {Bytes} datagram
   * @param {number} now
   */
  async open(datagram, now) {
    const kind = datagram[0] < DATA ? DATA : datagram[0];
    if (kind === RESET) await this.#noteReset(datagram);
    const headerBytes = datagram[0] < DATA ? 2 : 9;
    if (kind > CHALLENGE || datagram.length < headerBytes + 16) return null;
    const number = this.#numberOf(datagram);
    if (number <= this.#newest - REPLAY_WINDOW || this.#has(number)) return null;
    const plaintext = await this.#cipherFor(number)
      ?.open(number, datagram.subarray(0, headerBytes), datagram.subarray(headerBytes))
      .catch(() => null);
    if (!plaintext) return null;
    this.#seen[number % REPLAY_WINDOW] = number;
    this.#newest = Math.max(this.#newest, number);
    this.#unanswered = [];
    this.#wasReset = false;
    if (kind === CHALLENGE) this.send(plaintext, RESPONSE);
    if (kind === GOODBYE) this.#goodbye ??= { why: readReason(plaintext), at: now, number };
    return { number, plaintext: kind === DATA ? plaintext : null };
  }

  /**
   * Returns how the server has ended the connection, once nothing more is to be expected from it.
   * @param {number} now
   * @param {number} silence
   */
  ending(now, silence) {
    if (this.#wasReset && silence >= RESET_SILENCE_MS) {
      return new Disconnect("SERVER_RESTARTED", "The server has restarted. Connect again.");
    }
    if (!this.#goodbye) return null;
    const { why, at, number } = this.#goodbye;
    const isComplete = Array.from({ length: Math.min(64, number) }, (_, i) => number - 1 - i).every((n) => this.#has(n));
    return isComplete || now - at >= STRAGGLER_MS ? why : null;
  }

  /**
   * @param {number} kind
   * @param {number} number
   * @param {Bytes} plaintext
   */
  async #seal(kind, number, plaintext) {
    const long = new DataView(new ArrayBuffer(9));
    long.setUint8(0, kind);
    long.setBigUint64(1, BigInt(number));
    const isShort = kind === DATA && number - this.acknowledged <= HALF_SHORT;
    const header = concat([isShort ? [(number >> 8) & 127, number & 255] : new Uint8Array(long.buffer), this.#keys.id]);
    return concat([header, await this.#keys.toServer.seal(number, header, plaintext)]);
  }

  async #prepareFarewell() {
    const why = new Disconnect("CLOSED", "The page was closed.");
    this.farewell = await this.#seal(GOODBYE, this.nextNumber + PACKETS_PER_KEY - 1, writeReason(why));
  }

  /** @param {Bytes} datagram */
  #numberOf(datagram) {
    if (datagram[0] >= DATA) return Number(new DataView(datagram.buffer, datagram.byteOffset).getBigUint64(1));
    const lowest = Math.max(0, this.#newest + 1 - HALF_SHORT);
    return lowest + ((datagram[0] * 256 + datagram[1] - lowest) & (2 * HALF_SHORT - 1));
  }

  /** @param {number} number */
  #has(number) {
    return this.#seen[number % REPLAY_WINDOW] === number;
  }

  /** @param {number} number */
  #cipherFor(number) {
    const current = Math.floor(Math.max(0, this.#newest) / PACKETS_PER_KEY);
    const wanted = Math.floor(number / PACKETS_PER_KEY);
    const cipher = this.#toClient.get(current);
    if (cipher && wanted === current + 1 && !this.#toClient.has(wanted)) {
      this.#toClient.set(wanted, cipher.rekey());
      this.#toClient.delete(current - 2);
    }
    return Math.abs(wanted - current) <= 1 ? this.#toClient.get(wanted) : undefined;
  }

  /** @param {Bytes} datagram */
  async #noteReset(datagram) {
    const end = datagram.slice(1, 9);
    if (this.#unanswered.some((sent) => sameBytes(sent, end))) {
      this.#wasReset ||= sameBytes(datagram.subarray(9), (await hmac(this.#keys.resetToken, end)).subarray(0, 12));
    }
  }
}
