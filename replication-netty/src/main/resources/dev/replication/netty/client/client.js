// Joins a game from a browser or Node, and follows its hand-offs. api.d.ts describes what this returns.
import { destinationOf, readTicket } from "./destination.js";
import { Disconnect, RequestFailed } from "./errors.js";
import { Client } from "./face.js";
import { Visit } from "./visit.js";

export { Disconnect, RequestFailed };

/** @import { Settings } from "./api.js" */
/** @import { Destination } from "./destination.js" */

const SETTINGS = "options token trustServer trustAnyServer loadMap serializers onError timeout limits carrier WebSocket".split(" ");

/**
 * Joins the server at an http or https URL, or that of a ticket, and resolves once the player has a controller.
 * @param {string | URL} target
 * @param {Settings<any>} settings
 * @returns {Promise<Client>}
 */
export async function connect(target, settings = {}) {
  const unknown = Object.keys(settings).find((name) => !SETTINGS.includes(name));
  if (unknown) throw new TypeError(`connect has no setting ${unknown}. It has: ${SETTINGS.join(", ")}. What preLogin reads goes into options.`);
  await checkCrypto();
  const client = new Client();
  /** @type {Promise<void> | null} */
  let handOff = null;

  /** @param {Destination} destination */
  function join(destination) {
    /** @type {Visit} */
    const visit = new Visit(destination, settings, {
      loadMap: (map) => settings.loadMap?.(map, client),
      onHandOff: (ticket) => (handOff = follow(visit, ticket)),
      onEnd: (why) => Client.ended(client, why),
    });
    Client.attach(client, visit);
    return visit.join();
  }

  /**
   * @param {Visit} former
   * @param {string} ticket
   */
  async function follow(former, ticket) {
    try {
      const destination = await readTicket(ticket);
      if (former.connection.isClosing) throw new Disconnect("CLOSED", "The client was closed.");
      await join(destination);
      former.connection.end(new Disconnect("HANDED_OFF", ""));
    } catch (error) {
      const { cause = "TICKET_INVALID", message } = /** @type {Disconnect} */ (error);
      const why = new Disconnect("HAND_OFF_FAILED", `${cause}: ${message}`);
      former.connection.end(why);
      Client.ended(client, cause === "CLOSED" ? new Disconnect(cause, message) : why);
    }
  }

  await join(await destinationOf(target, settings));
  // A match may pass a player on before the player has seen it.
  for (let awaited; !client.controller && awaited !== handOff; ) await (awaited = handOff);
  if (!client.controller && client.disconnectReason) throw client.disconnectReason;
  return client;
}

async function checkCrypto() {
  if (!globalThis.crypto?.subtle) {
    throw new Error("This page is on plain HTTP, where browsers offer no cryptography. Serve it over https, or open it as http://localhost.");
  }
  await crypto.subtle.generateKey("X25519", false, ["deriveBits"]).catch(() => {
    throw new Error("This browser lacks X25519, which the handshake needs. Update it.");
  });
}
