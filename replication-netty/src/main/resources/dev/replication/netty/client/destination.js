// Where to connect and whom to trust there: from a URL and settings, or from a ticket; see docs/protocol-tickets.md.
import { concat } from "./bits.js";
import { Disconnect } from "./errors.js";

/** @import { Settings } from "./api.js" */
/** @import { Bytes } from "./bits.js" */

/**
 * @typedef {object} Destination
 * @property {URL} folder the server's `replication/`
 * @property {string[]} trusted fingerprints; with none, any server is trusted
 * @property {Bytes} [routing] a ticket's routing key and pass
 * @property {Bytes} [token] a ticket's body
 */

const TICKET = /^rt1\.([\w-]{2,311})\.([\w-]{70,6400})$/;

/**
 * @param {string | URL} target
 * @param {Settings<any>} settings
 * @returns {Promise<Destination>}
 */
export async function destinationOf(target, settings) {
  // Whatever has a ticket in it is a secret, which no error may repeat.
  if (!/\brt\d+\.[\w-]{40}/.test(String(target))) {
    const folder = folderOf(target);
    return { folder, trusted: fingerprintsOf(settings, folder) };
  }
  const clash = ["token", "trustServer", "trustAnyServer"].find((name) => name in settings);
  if (clash) throw new TypeError(`A ticket has its own token and names its server, so leave out ${clash}.`);
  return readTicket(String(target));
}

/**
 * @param {string} ticket
 * @returns {Promise<Destination>}
 */
export async function readTicket(ticket) {
  const [pass, body] = TICKET.exec(ticket.trim())?.slice(1).filter((text) => text.length % 4 !== 1).map(fromBase64Url) ?? [];
  const urlAt = body && 35 + body[34];
  if (!body || !(urlAt + 1 + body[urlAt] <= body.length)) {
    throw new Disconnect("TICKET_INVALID", "This is no ticket, or a part of it is missing. Pass the whole text that the backend made.");
  }
  const url = new TextDecoder().decode(body.subarray(urlAt + 1, urlAt + 1 + body[urlAt]));
  if (!url) throw new Disconnect("UNREACHABLE", "The ticket names no URL for browsers. Let the backend give its Destination one.");
  return {
    folder: folderOf(url),
    trusted: [Array.from(body.subarray(0, 32), (byte) => byte.toString(16).padStart(2, "0")).join("")],
    routing: concat([new Uint8Array(await crypto.subtle.digest("SHA-256", body)), pass]),
    token: body,
  };
}

/** @param {string} text */
function fromBase64Url(text) {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (unit) => unit.charCodeAt(0));
}

/** @param {string | URL} url */
function folderOf(url) {
  const page = globalThis.location;
  const server = url && URL.canParse(url, page?.href) ? new URL(url, page?.href) : null;
  if (!server || !/^https?:$/.test(server.protocol)) {
    throw new TypeError(`Cannot connect to ${url}. Give a ticket, or the server's http or https URL, such as "http://localhost:8080".`);
  }
  if (page?.protocol === "https:" && server.protocol === "http:" && !isLoopback(server)) {
    throw new TypeError(`A page on https cannot connect to ${server.origin}. Give the BrowserTransport a certificate with tls, and use https.`);
  }
  return new URL(`${server.pathname.replace(/\/$/, "")}/replication/`, server);
}

/** @param {URL} server */
function isLoopback({ hostname }) {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/**
 * @param {Settings<any>} settings
 * @param {URL} server
 */
function fingerprintsOf({ trustServer = [], trustAnyServer }, server) {
  const trusted = [trustServer].flat().map((text) => String(text).trim().toLowerCase());
  const bad = trusted.find((text) => !/^[\da-f]{64}$/.test(text));
  if (bad !== undefined) throw new TypeError(`trustServer needs the 64 hexadecimal digits of the server's fingerprint(), but has "${bad}".`);
  if (trusted.length === 0 && trustAnyServer !== true && !isLoopback(server)) {
    throw new TypeError(
      `Cannot connect to ${server.host}: it is not a loopback address, and nothing says which server to trust there. Pass trustServer ` +
        "with the server's fingerprint(), or trustAnyServer: true to accept that someone on the path could pose as the server.",
    );
  }
  return trusted;
}
