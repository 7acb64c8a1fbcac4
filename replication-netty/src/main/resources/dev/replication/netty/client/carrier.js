// Moves datagrams over WebTransport, or else over a WebSocket; see docs/protocol-browser.md.
import { Disconnect } from "./errors.js";

/** @import { Settings } from "./api.js" */
/** @import { Bytes } from "./bits.js" */
/** @typedef {{ name: "websocket" | "webtransport", send: (datagram: Bytes) => void, close: () => void }} Pipe */
/** @typedef {{ host?: string, port: number, certificateHash: string }} Offer */

/** A network that blocks UDP gives no answer, so this is what falling back costs. */
const WEBTRANSPORT_PATIENCE_MS = 1500;
const PATIENCE_MS = 10_000;
const REOPEN_MS = 500;
const LARGEST_DATAGRAM = 1024;

/** TCP never drops, so the sender has to, or everything would be late. */
const MAX_BUFFERED_BYTES = 64 << 10;

/** A pipe that breaks is opened again. To the session that is only a change of address. */
export class Carrier {
  /** @type {Pipe | null} */
  pipe = null;
  #url;
  #settings;
  #receive;
  #isClosed = false;

  /**
   * @param {URL} url of the server's `replication/` folder
   * @param {Settings<any>} settings
   * @param {(datagram: Bytes) => void} receive
   */
  constructor(url, settings, receive) {
    this.#url = url;
    this.#settings = settings;
    this.#receive = receive;
  }

  async open() {
    const { carrier } = this.#settings;
    const offer = await this.#askForOffer();
    const canTry = offer && carrier !== "websocket" && "WebTransport" in globalThis;
    let pipe = canTry ? await this.#openWebTransport(offer).catch(() => null) : null;
    if (!pipe && carrier === "webtransport") {
      throw unreachable(`WebTransport to ${this.#url.host} did not open. Both ends must have it, and its UDP port must be open. Leave out carrier to fall back.`);
    }
    pipe ??= await this.#openWebSocket();
    if (this.#isClosed) pipe.close();
    else this.pipe = pipe;
  }

  close() {
    this.#isClosed = true;
    this.pipe?.close();
    this.pipe = null;
  }

  /**
   * A page is not told why a socket was refused, so this request also brings that reason. Only a POST always has the origin.
   * @returns {Promise<Offer | undefined>}
   */
  async #askForOffer() {
    const response = await fetch(new URL("offer", this.#url), { method: "POST", signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => {
      throw unreachable(`Nothing answers at ${this.#url.origin}. Check the address, that the server runs, and for https that its certificate is valid.`);
    });
    const type = response.headers.get("Content-Type") ?? "";
    if (response.ok && type === "application/json") return (await response.json()).webTransport;
    if ([400, 403, 503].includes(response.status) && type.startsWith("text/plain")) throw unreachable((await response.text()).slice(0, 1000));
    throw unreachable(`${this.#url} answers with status ${response.status}, and is no BrowserTransport. Check the address, and any proxy's paths.`);
  }

  /**
   * @param {Offer} offer
   * @returns {Promise<Pipe>}
   */
  async #openWebTransport({ host, port, certificateHash }) {
    const value = Uint8Array.from(atob(certificateHash), (unit) => unit.charCodeAt(0));
    const transport = new WebTransport(`https://${host ?? this.#url.hostname}:${port}/replication/socket`, {
      serverCertificateHashes: [{ algorithm: "sha-256", value }],
    });
    const closed = transport.closed.catch(() => {});
    const timer = setTimeout(() => transport.close(), WEBTRANSPORT_PATIENCE_MS);
    await transport.ready.finally(() => clearTimeout(timer));
    const { datagrams } = transport;
    if (datagrams.maxDatagramSize < LARGEST_DATAGRAM) {
      transport.close();
      throw new RangeError("The datagrams are too small.");
    }
    // Safari has only the newer way to write.
    const writer = (/** @type {any} */ (datagrams).createWritable?.() ?? datagrams.writable).getWriter();
    datagrams.incomingHighWaterMark = 1024;
    datagrams.readable.pipeTo(new WritableStream({ write: this.#receive })).catch(() => {});
    /** @type {Pipe} */
    const pipe = {
      name: "webtransport",
      send: (datagram) => void (writer.desiredSize > -64 && writer.write(datagram).catch(() => {})),
      close: () => void writer.ready.catch(() => {}).then(() => setTimeout(() => transport.close(), 100)),
    };
    closed.then(() => this.#reopen(pipe));
    return pipe;
  }

  /** @returns {Promise<Pipe>} */
  #openWebSocket() {
    const Socket = /** @type {typeof WebSocket | undefined} */ (this.#settings.WebSocket ?? globalThis.WebSocket);
    if (!Socket) throw new TypeError("This runtime has no WebSocket. Use Node 22, run Node 20 with --experimental-websocket, or pass one as the setting WebSocket.");
    const socket = new Socket(new URL("socket", this.#url).href.replace("http", "ws"));
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => void (typeof data !== "string" && this.#receive(new Uint8Array(data)));
    /** @type {Pipe} */
    const pipe = {
      name: "websocket",
      send: (datagram) => void (socket.readyState === Socket.OPEN && socket.bufferedAmount < MAX_BUFFERED_BYTES && socket.send(datagram)),
      close: () => socket.close(),
    };
    return new Promise((resolve, reject) => {
      const fail = () => {
        clearTimeout(timer);
        reject(unreachable(`The WebSocket to ${this.#url.host} did not open. A proxy in front of the server must pass on the Upgrade header.`));
        this.#reopen(pipe);
      };
      const timer = setTimeout(() => (fail(), socket.close()), PATIENCE_MS);
      socket.onopen = () => (clearTimeout(timer), resolve(pipe));
      socket.onclose = socket.onerror = fail;
    });
  }

  /** @param {Pipe} broken */
  async #reopen(broken) {
    if (this.pipe !== broken) return;
    this.pipe = null;
    while (!this.pipe && !this.#isClosed) {
      await new Promise((resolve) => setTimeout(resolve, REOPEN_MS * (0.5 + Math.random())));
      if (!this.#isClosed) await this.open().catch(() => {});
    }
  }
}

/** @param {string} message */
function unreachable(message) {
  return new Disconnect("UNREACHABLE", message);
}
