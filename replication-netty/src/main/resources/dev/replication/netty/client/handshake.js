// From the first hello to a pair of keys; see docs/protocol-session.md.
import { concat, sameBytes } from "./bits.js";
import { Disconnect } from "./errors.js";
import { startHandshake } from "./noise.js";
import { readReason } from "./session.js";

/** @import { Bytes } from "./bits.js" */
/** @import { Keys } from "./session.js" */

const VERSION = 2;
const PROLOGUE = Uint8Array.of(0x52, 0x45, 0x50, 0x4c, 0, VERSION);
const [HELLO, COOKIE, REPLY, VERSION_NOTICE] = [0xc0, 0xc1, 0xc2, 0xc3];
const HELLO_BYTES = 320;
const RESEND_MS = 100;

/** Anyone on the path can send a notice or a wrong key, so the real server gets this long. */
const DOUBT_MS = 500;

export class Handshake {
  #send;
  #trusted;
  #routing;
  #noise = startHandshake(PROLOGUE);
  /** @type {Bytes | null} */
  #cookie = null;
  #sentAt = -Infinity;
  /** @type {{ why: Disconnect, since: number } | null} */
  #objection = null;

  /**
   * @param {(datagram: Bytes) => void} send
   * @param {string[]} trusted fingerprints; with none, any server is trusted
   * @param {Bytes} [routing] of a ticket
   */
  constructor(send, trusted, routing) {
    this.#send = send;
    this.#trusted = trusted;
    this.#routing = routing;
  }

  /**
   * Repeats the hello, or throws the objection that has stood for long enough.
   * @param {number} now
   */
  async tick(now) {
    if (this.#objection && now - this.#objection.since > DOUBT_MS) throw this.#objection.why;
    if (now - this.#sentAt >= RESEND_MS) {
      this.#sentAt = now;
      const hello = new Uint8Array(HELLO_BYTES);
      hello.set(concat([[HELLO], PROLOGUE, (await this.#noise).message, this.#cookie ?? new Uint8Array(16), this.#routing ?? []]));
      this.#send(hello);
    }
  }

  /**
   * Returns the keys if this is the trusted server's reply, and throws if that is a refusal.
   * @param {Bytes} datagram
   * @param {number} now
   * @returns {Promise<Keys | null>}
   */
  async receive(datagram, now) {
    const noise = await this.#noise;
    const rest = datagram.slice(9);
    if (!sameBytes(datagram.subarray(1, 9), noise.message.subarray(0, 8))) return null;
    if (datagram[0] === COOKIE && rest.length === 16 && !sameBytes(rest, this.#cookie ?? [])) {
      if (!this.#cookie) [this.#objection, this.#sentAt] = [null, -Infinity];
      this.#cookie = rest;
      await this.tick(now);
    } else if (datagram[0] === VERSION_NOTICE && rest.length === 2) {
      const theirs = rest[0] * 256 + rest[1];
      this.#object("VERSION_DIFFERS", `The server speaks version ${theirs} of the protocol, and this client ${VERSION}. Load the client from that server.`, now);
    } else if (datagram[0] === REPLY) {
      const reply = await noise.finish(rest).catch(() => null);
      if (reply && this.#trusted.length > 0 && !this.#trusted.includes(reply.fingerprint)) {
        this.#object(
          this.#routing ? "TICKET_FOREIGN" : "UNTRUSTED_SERVER",
          `The server's fingerprint is ${reply.fingerprint}, but ${this.#routing ? "the ticket" : "trustServer"} has ${this.#trusted.join(" and ")}. ` +
            "Either this is another server, or its key changed: a server keeps its key over a restart only if it has an identity file.",
          now,
        );
      } else if (reply) {
        if (reply.payload[0] !== 0) throw readReason(reply.payload);
        return { ...reply, id: reply.payload.slice(1, 5), resetToken: reply.payload.slice(5, 21) };
      }
    }
    return null;
  }

  /**
   * @param {string} cause
   * @param {string} message
   * @param {number} now
   */
  #object(cause, message, now) {
    this.#objection ??= { why: new Disconnect(cause, message), since: now };
  }
}
