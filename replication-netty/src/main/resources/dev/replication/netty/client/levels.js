// Levels; see docs/protocol.md. A page has no classes, so it claims a level with a wrong hash, makes
// the objects from the manifest that the server answers with, and claims it again.
import { atMost } from "./errors.js";
import { makeClass } from "./schema.js";

/** @import { Mirror } from "./mirror.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { World } from "./world.js" */
/** @typedef {{ name: string, id: number, initial: Record<string, object>, manifest: string[], members: Mirror[] | null }} Level */

const UNREGISTERED = makeClass("", ["NetObject"], [], new Map());

export class Levels {
  #world;
  #outbox;
  /** @type {Map<string, Level>} */
  #byName = new Map();
  /** @type {Map<number, Level>} each claim has an id of its own, so news of an earlier one is harmless */
  #byId = new Map();
  #lastId = 0;

  /**
   * @param {World} world
   * @param {Outbox} outbox
   */
  constructor(world, outbox) {
    this.#world = world;
    this.#outbox = outbox;
  }

  /**
   * @param {string} name
   * @param {Record<string, object>} initial
   * @param {string[]} [manifest]
   */
  load(name, initial, manifest) {
    this.unload(name);
    if (name.length > 256 || this.#byName.size >= 4096) throw new RangeError("At most 4,096 levels may be loaded, with names of at most 256 characters.");
    const level = { name, id: ++this.#lastId, initial, manifest: manifest ?? [], members: null };
    this.#byName.set(name, level);
    this.#byId.set(level.id, level);
    this.#outbox.levelLoaded(name, level.id, manifest ? hashOf(manifest) : 0n);
  }

  /** @param {string} name one that is not loaded is passed over, as the server may have ended it */
  unload(name) {
    const level = this.#byName.get(name);
    if (!level) return;
    this.#byName.delete(name);
    this.#byId.delete(level.id);
    this.#outbox.levelUnloaded(name);
    for (const member of level.members ?? []) if (!member.parent) this.#world.end(member, "LEVEL_UNLOADED");
  }

  /** @param {number} id */
  serverUnloaded(id) {
    const level = this.#byId.get(id);
    if (level) this.unload(level.name);
  }

  /**
   * @param {number} id
   * @param {string[]} manifest
   */
  differs(id, manifest) {
    const level = this.#byId.get(id);
    if (level) this.load(level.name, level.initial, manifest);
  }

  /**
   * Makes a level's objects, unless it has them.
   * @param {number} id
   * @param {number} firstGuid
   */
  bind(id, firstGuid) {
    const level = this.#byId.get(id);
    if (!level || level.members) return;
    const classes = new Map(this.#world.schema.classes.map((each) => [each.simpleName, each]));
    /** @type {{ path: string, mirror: Mirror }[]} the last member, with its parents before it */
    const above = [];
    const unused = new Set(Object.keys(level.initial));
    level.members = level.manifest.map((line, place) => {
      const opening = line.lastIndexOf(" (");
      const netClass = (line.endsWith(")") && classes.get(line.slice(opening + 2, -1))) || UNREGISTERED;
      const path = netClass === UNREGISTERED ? line : line.slice(0, opening);
      while (above.length > 0 && !(netClass.base === "ActorComponent" && path.startsWith(`${above.at(-1)?.path}/`))) above.pop();
      const parent = above.at(-1);
      const name = path.slice(parent ? parent.path.length + 1 : 0);
      const isUnnamed = parent && name.startsWith(`${netClass.simpleName}#`);
      const mirror = this.#world.make(netClass, firstGuid + place, parent?.mirror ?? null, isUnnamed ? null : name);
      mirror.level = level;
      for (const [property, value] of Object.entries(unused.delete(path) ? level.initial[path] : {})) mirror.show(property, value);
      atMost(above.push({ path, mirror }), 512, "the nesting of components");
      return mirror;
    });
    if (unused.size > 0) this.#world.report(new TypeError(`The server's level "${level.name}" has nothing named ${[...unused].join(" or ")}. Check what you gave loadLevel.`));
  }

  /**
   * @param {number} id
   * @param {number} firstGuid
   * @param {number} place
   */
  member(id, firstGuid, place) {
    this.bind(id, firstGuid);
    return this.#byId.get(id)?.members?.[place];
  }

  /**
   * @param {number} id
   * @param {number} place
   */
  memberGone(id, place) {
    const member = this.#byId.get(id)?.members?.[place];
    if (member && !member.isTornOff) this.#world.end(member, "DESTROYED");
  }
}

/** @param {string[]} manifest */
function hashOf(manifest) {
  let hash = 0xcbf29ce484222325n;
  for (const line of manifest) {
    for (let i = 0; i < line.length; i++) hash = BigInt.asUintN(64, (hash ^ BigInt(line.charCodeAt(i))) * 0x100000001b3n);
    hash = BigInt.asUintN(64, ((hash << 23n) | (hash >> 41n)) + BigInt(line.length));
  }
  return hash;
}
