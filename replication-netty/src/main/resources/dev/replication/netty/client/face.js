// What a page holds of a connection. api.d.ts describes each member.
import { RequestFailed } from "./errors.js";
import { Prediction } from "./prediction.js";
import { resolveClass } from "./schema.js";

/** @import * as Api from "./api.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Disconnect } from "./errors.js" */
/** @import { Handler } from "./world.js" */

/**
 * @typedef {object} Host
 * @property {Connection} connection
 * @property {() => number} now
 * @property {Api.Client["carrier"]} carrier
 * @property {Promise<void>} closed settles once the connection has ended and its socket is freed
 */

/** @implements {Api.Client<any>} */
export class Client {
  #host = /** @type {Host} */ ({});
  /** @type {Set<Handler>} */
  #handlers = new Set();
  /** @type {Set<{ callback: (why: Disconnect) => void }>} */
  #onDisconnect = new Set();
  /** @type {Disconnect | null} */
  #reason = null;

  /**
   * Turns a client to a connection. After a hand-off its handlers go on, and so do its classes until the new server's arrive.
   * @param {Client} client
   * @param {Host} host
   */
  static attach(client, host) {
    const { world } = host.connection.game;
    world.handlers = client.#handlers;
    if (client.#host.connection) world.schema = client.#world.schema;
    client.#host = host;
  }

  /**
   * Tells a client's handlers of its end.
   * @param {Client} client
   * @param {Disconnect} why
   */
  static ended(client, why) {
    client.#reason = why;
    for (const { callback } of [...client.#onDisconnect]) client.#world.guard(() => callback(why));
  }

  get #game() {
    return this.#host.connection.game;
  }

  get #world() {
    return this.#game.world;
  }

  get controller() {
    return /** @type {any} */ (this.#world.controller?.object ?? null);
  }

  get carrier() {
    return this.#host.carrier;
  }

  get disconnectReason() {
    return this.#reason;
  }

  get roundTripTime() {
    return this.#host.connection.link?.roundTripTime ?? 0;
  }

  get serverTime() {
    return this.#game.clock.read(this.#host.now());
  }

  get renderTime() {
    return this.#game.interpolation.renderTime();
  }

  /**
   * @param {string} netClass
   * @returns {any[]}
   */
  actors(netClass) {
    const name = resolveClass(this.#world.schema, netClass);
    const found = [];
    for (const mirror of this.#world.byGuid.values()) if (mirror.hasBegun && mirror.netClass.names.has(name)) found.push(mirror.object);
    return found;
  }

  /** @param {number} netGuid */
  find(netGuid) {
    return /** @type {any} */ (this.#world.resolve(Number(netGuid)));
  }

  /**
   * @param {Api.NetObject} parent
   * @param {string} netClass
   * @returns {any}
   */
  component(parent, netClass) {
    const name = resolveClass(this.#world.schema, netClass);
    return this.#mirrorOf(parent).object.netComponents.find((/** @type {object} */ each) => this.#mirrorOf(each).netClass.names.has(name)) ?? null;
  }

  /**
   * @param {string} netClass
   * @param {Handler["callback"]} callback
   */
  onAdd(netClass, callback) {
    const present = this.actors(netClass);
    const unsubscribe = this.#on("add", netClass, callback);
    present.forEach((object) => this.#world.guard(() => callback(object)));
    return unsubscribe;
  }

  /**
   * @param {string} netClass
   * @param {Handler["callback"]} callback
   */
  onRemove(netClass, callback) {
    return this.#on("remove", netClass, callback);
  }

  /**
   * @param {string} netClass
   * @param {string} rpc
   * @param {(object: any, ...args: any) => void} callback
   */
  onRpc(netClass, rpc, callback) {
    const name = resolveClass(this.#world.schema, netClass);
    const all = this.#world.schema.classes.filter((each) => each.names.has(name)).flatMap((each) => [...each.rpcs.values()]);
    const known = new Set(all.filter((each) => !each.toServer).map((each) => each.name));
    if (!known.has(rpc)) throw new TypeError(`${netClass} has no @ClientRpc or @MulticastRpc named ${rpc}. It has: ${[...known].join(", ") || "none"}.`);
    return this.#on(`rpc ${rpc}`, netClass, callback);
  }

  /**
   * @param {Api.NetObject} object
   * @param {string} property
   * @param {(now: any, old: any) => void} callback
   */
  listen(object, property, callback) {
    const mirror = this.#mirrorOf(object);
    const { shown, listeners } = mirror;
    if (!Object.hasOwn(shown, property)) throw new TypeError(`${object.netClass} has no property ${property} to listen to. It has: ${Object.keys(shown).join(", ")}.`);
    return subscribe(listeners, { property, last: mirror.present(property), callback });
  }

  /** @param {(why: Disconnect) => void} callback */
  onDisconnect(callback) {
    const why = this.disconnectReason;
    if (why) this.#world.guard(() => callback(why));
    return subscribe(why ? new Set() : this.#onDisconnect, { callback });
  }

  /**
   * @param {Api.NetObject} object
   * @param {string} rpc
   * @param {any} args
   */
  rpc(object, rpc, ...args) {
    return !isGone(object) && this.#game.calls.call(this.#mirrorOf(object), rpc, args);
  }

  /**
   * @param {Api.NetObject} object
   * @param {string} rpc
   * @param {any} args
   * @returns {Promise<any>}
   */
  request(object, rpc, ...args) {
    if (isGone(object)) return Promise.reject(new RequestFailed(rpc, this.controller ? "DROPPED" : "DISCONNECTED"));
    return new Promise((resolve, reject) => this.#game.calls.call(this.#mirrorOf(object), rpc, args, { resolve, reject }));
  }

  /** @param {Api.Actor} actor */
  location(actor) {
    const { x, y, z } = this.#game.interpolation.draw(this.#actorOf(actor)).location;
    return { x, y, z };
  }

  /** @param {Api.Actor} actor */
  rotation(actor) {
    const { yaw, pitch, roll } = this.#game.interpolation.draw(this.#actorOf(actor)).rotation;
    return { yaw, pitch, roll };
  }

  /**
   * @param {Api.NetObject} object
   * @param {string} field
   */
  number(object, field) {
    return this.#game.interpolation.number(this.#mirrorOf(object), field, false);
  }

  /**
   * @param {Api.NetObject} object
   * @param {string} field
   */
  angle(object, field) {
    return this.#game.interpolation.number(this.#mirrorOf(object), field, true);
  }

  /**
   * @param {Api.Actor} actor
   * @param {(input: any, seconds: number) => void} step
   */
  predict(actor, step) {
    const mirror = this.#actorOf(actor);
    if (typeof step !== "function") throw new TypeError(`The step must be a function, but is ${step}.`);
    return Object.assign(mirror.prediction ?? new Prediction(this.#game, mirror, step), { step });
  }

  /**
   * @param {string} name
   * @param {Record<string, object>} initial
   */
  loadLevel(name, initial = {}) {
    this.#game.levels.load(name, initial);
  }

  /** @param {string} name */
  unloadLevel(name) {
    this.#game.levels.unload(name);
  }

  /** @param {Api.Actor} actor */
  destroy(actor) {
    const mirror = this.#mirrorOf(actor);
    if (!mirror.isTornOff) throw new Error(`This ${actor.netClass} is the server's. Ask it with a @ServerRpc; only one that is torn off can be destroyed here.`);
    this.#world.end(mirror, "DESTROYED");
  }

  close() {
    this.#host.connection.close();
    return this.#host.closed;
  }

  /**
   * @param {string} event
   * @param {string} netClass
   * @param {Handler["callback"]} callback
   */
  #on(event, netClass, callback) {
    return subscribe(this.#handlers, { event, netClass: resolveClass(this.#world.schema, netClass), callback });
  }

  /** @param {unknown} object */
  #mirrorOf(object) {
    const mirror = this.#world.mirrorOf(object);
    if (!mirror) throw new TypeError(`Expected one of this client's objects, but got ${object}. A reference such as a pawn is null until its object has arrived.`);
    return mirror;
  }

  /** @param {Api.Actor} object */
  #actorOf(object) {
    const mirror = this.#mirrorOf(object);
    if (!mirror.isActor) throw new TypeError(`A ${object.netClass} has no location. Pass an actor.`);
    return mirror;
  }
}

/**
 * Such an object may be of the match before a hand-off, which the present connection does not know.
 * @param {Api.NetObject} object
 */
function isGone(object) {
  return object?.isDestroyed === true;
}

/**
 * @template {{ callback: unknown }} T
 * @param {Set<T>} all
 * @param {T} handler
 */
function subscribe(all, handler) {
  if (typeof handler.callback !== "function") throw new TypeError(`The callback must be a function, but is ${handler.callback}.`);
  all.add(handler);
  return () => void all.delete(handler);
}
