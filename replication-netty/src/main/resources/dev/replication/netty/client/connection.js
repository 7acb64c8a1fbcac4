// One connection, from its handshake to its end. It is given datagrams and the time, and opens no socket.
import { Disconnect } from "./errors.js";
import { Game } from "./game.js";
import { Handshake } from "./handshake.js";
import { Link } from "./link.js";
import { Session } from "./session.js";

/** @import { Limits, Settings } from "./api.js" */
/** @import { Bytes } from "./bits.js" */
/** @import { Destination } from "./destination.js" */

/**
 * @typedef {object} Host
 * @property {() => number} now
 * @property {(datagram: Bytes) => void} send
 * @property {(map: string) => unknown} loadMap
 * @property {() => void} onJoin is to call `release` once the page has had its turn
 * @property {(ticket: string) => void} onHandOff
 * @property {(why: Disconnect) => void} onEnd
 */

/** @type {Limits} */
const LIMITS = {
  maxStateBytes: 4 << 20,
  maxClientRpcBytes: 64 << 10,
  maxConnectionBytes: 16 << 20,
  maxLoginBytes: 8 << 10,
  maxElements: 1_000_000,
  maxNesting: 32,
};

const MAX_QUEUED_DATAGRAMS = 4096;
const ACK_INTERVAL_MS = 8;
const PARTING_MS = 2000;

export class Connection {
  /** @type {Disconnect | null} */
  reason = null;
  /** @type {Session | null} */
  session = null;
  /** @type {Link | null} */
  link = null;

  #host;
  #limits;
  #timeout;
  #handshake;
  /** WebCrypto is asynchronous, so all work takes its turn in one queue. */
  #work = Promise.resolve();
  #queued = 0;
  #silence = 0;
  #tickedAt;
  #flushedAt = -Infinity;
  #isFlushDue = false;
  #hasJoined = false;
  #closeBy = Infinity;

  /**
   * @param {Host} host
   * @param {Settings<any>} settings
   * @param {Omit<Destination, "folder">} destination
   */
  constructor(host, settings, { trusted, routing, token }) {
    this.#host = host;
    this.#limits = { ...LIMITS, ...settings.limits };
    this.#timeout = settings.timeout ?? 15_000;
    this.#tickedAt = host.now();
    this.game = new Game({
      now: host.now,
      loadMap: host.loadMap,
      handOff: host.onHandOff,
      fail: (why) => this.end(why),
      report: settings.onError ?? console.error,
      serializers: settings.serializers ?? {},
      limits: this.#limits,
    });
    this.game.outbox.hello(...credentialsOf(token ? { ...settings, token } : settings, this.#limits));
    this.game.outbox.onWrite = () => this.#flushSoon();
    this.#handshake = new Handshake(host.send, trusted, routing);
  }

  get isClosing() {
    return this.#closeBy < Infinity;
  }

  /** @param {Bytes} datagram */
  receive(datagram) {
    const now = this.#host.now();
    if (this.#queued === MAX_QUEUED_DATAGRAMS) return;
    this.#queued++;
    this.#enqueue(async () => {
      this.#queued--;
      await (this.session ? this.#receivePacket(this.session, datagram, now) : this.#receiveHandshake(datagram, now));
      if (this.#queued > 0 || this.reason) return;
      this.#run();
      // A hidden tab gets messages but few timers, so it answers as they arrive.
      if (now - this.#flushedAt >= ACK_INTERVAL_MS) this.#flush();
    });
  }

  /** Resends, acknowledges and keeps time. */
  tick() {
    this.#enqueue(async () => {
      const now = this.#host.now();
      // A page that was frozen has yet to read what arrived meanwhile.
      this.#silence += Math.min(1000, now - this.#tickedAt);
      this.#tickedAt = now;
      if (this.#silence > this.#timeout) {
        throw new Disconnect("TIMED_OUT", `The client heard nothing from the server for ${this.#timeout} ms. Check that it runs and is ticked.`);
      }
      if (!this.session) return this.#handshake.tick(now);
      this.#run();
      this.#flush();
    });
  }

  /** Lets the calls run that came with the join. */
  release() {
    this.game.holdsCalls = false;
    this.tick();
  }

  /** Leaves once the server has all reliable calls, or after two seconds. */
  close() {
    this.#closeBy = Math.min(this.#closeBy, this.#host.now() + PARTING_MS);
    this.game.calls.isOpen = false;
    this.#flushSoon();
  }

  /** Settles once no work is left and all has been sent. */
  async idle() {
    for (let work; work !== this.#work; ) await (work = this.#work);
    await this.session?.sending;
  }

  /** @param {Disconnect} why */
  end(why, isServersWord = false) {
    if (this.reason) return;
    this.reason = why;
    if (!isServersWord) this.session?.sayGoodbye(why);
    this.game.close();
    this.#host.onEnd(why);
  }

  /** @param {() => Promise<void> | void} task */
  #enqueue(task) {
    this.#work = this.#work
      .then(() => (this.reason ? undefined : task()))
      .catch((error) => this.end(error instanceof Disconnect ? error : new Disconnect("PROTOCOL_ERROR", `A message could not be read: ${error}`)));
  }

  /**
   * @param {Bytes} datagram
   * @param {number} now
   */
  async #receiveHandshake(datagram, now) {
    const keys = await this.#handshake.receive(datagram, now);
    if (!keys) return;
    this.session = new Session(this.#host.send, keys);
    this.link = new Link(this.session, this.game, this.#limits);
    this.#silence = 0;
  }

  /**
   * @param {Session} session
   * @param {Bytes} datagram
   * @param {number} now
   */
  async #receivePacket(session, datagram, now) {
    const packet = await session.open(datagram, now);
    if (!packet || this.reason) return;
    this.#silence = 0;
    if (packet.plaintext) this.link?.receive(packet.number, packet.plaintext, now);
    this.link?.checkHeld(this.game.waitingBytes);
  }

  #run() {
    if (!this.isClosing) this.game.run();
    if (!this.#hasJoined && this.game.world.controller) {
      this.#hasJoined = true;
      this.#host.onJoin();
    }
    const isHeld = this.#hasJoined && this.game.holdsCalls;
    const ending = isHeld ? null : this.session?.ending(this.#host.now(), this.#silence);
    if (ending) this.end(ending, true);
  }

  #flushSoon() {
    if (this.#isFlushDue) return;
    this.#isFlushDue = true;
    this.#enqueue(() => this.#flush());
  }

  #flush() {
    const { link, game } = this;
    const now = this.#host.now();
    if (link && !this.reason) {
      this.#isFlushDue = true;
      game.calls.predictions.forEach((prediction) => prediction.flush(now));
      game.outbox.takeMessages().forEach((message) => link.ordered.add(message));
      link.checkHeld(game.waitingBytes);
      link.flush(game.outbox.takePayloads(), now);
      this.#flushedAt = now;
    }
    this.#isFlushDue = false;
    if (this.isClosing && (now >= this.#closeBy || !link?.ordered.heldBytes)) {
      this.end(new Disconnect("CLOSED", "The client was closed."));
    }
  }
}

/**
 * @param {Settings<any>} settings
 * @param {Limits} limits
 * @returns {[Record<string, string>, Uint8Array]}
 */
function credentialsOf({ options = {}, token = "" }, { maxLoginBytes }) {
  const encoder = new TextEncoder();
  for (const [name, value] of Object.entries(options)) {
    if (typeof value !== "string") throw new TypeError(`options.${name} must be a string, but is ${value}.`);
  }
  if (typeof token !== "string" && !(token instanceof Uint8Array)) throw new TypeError("token must be a string or a Uint8Array.");
  const bytes = typeof token === "string" ? encoder.encode(token) : token;
  if (bytes.length + encoder.encode(Object.entries(options).flat().join("")).length > maxLoginBytes) {
    throw new RangeError(`The login's options and token take over ${maxLoginBytes} bytes. Send less, or raise maxLoginBytes on both ends.`);
  }
  return [options, bytes];
}
