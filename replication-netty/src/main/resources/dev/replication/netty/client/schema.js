// The game's classes, fields, RPCs and types as data; see docs/protocol-schema.md.
import { BitReader, fromRawBits } from "./bits.js";
import { atMost, malformed } from "./errors.js";

/**
 * The numbers of a grid are bigints for a long.
 * @typedef {{ min: any, max: any, step: any, first: any, last: any, bits: number }} Grid
 * @typedef {{ kind: string, nullable: boolean, grid: Grid | null, name: string, labels: string[], parts: Type[] }} Type
 * @typedef {{ id: number, name: string, qualifiedName: string, toServer: boolean, reliable: boolean,
 *   parameters: Type[], answers: boolean, answer: Type | undefined }} Rpc
 * @typedef {{ property: string, type: Type, isWord: boolean, column: number }} Field
 * @typedef {{ name: string, simpleName: string, base: string, names: Set<string>, fields: Field[],
 *   rpcs: Map<string, Rpc>, columns: any[] }} NetClass
 * @typedef {{ classes: NetClass[], rpcs: Rpc[], inputs: Map<number, Type> }} Schema
 */

const KINDS = (
  "boolean byte short char int long float double string uuid enum reference serialized deltaSerialized " +
  "struct sealed optional primitiveArray list set map replicatedList"
).split(" ");

/** Each of the library's classes, with its parents. */
const BASES = [
  ["NetObject"],
  ["ActorComponent", "NetObject"],
  ["Actor", "NetObject"],
  ["Pawn", "Actor", "NetObject"],
  ["PlayerController", "Actor", "NetObject"],
];

/** The properties that each of them gives its objects. */
const BUILT_IN = new Map([
  ["NetObject", "netGuid netClass netName netComponents isDestroyed"],
  ["ActorComponent", "netParent"],
  ["Actor", "location rotation velocity netBase owner instigator attachParent simulatesPhysics isLocallyOwned netRole"],
  ["Pawn", "controller"],
  ["PlayerController", "pawn viewTarget"],
]);

/** An actor's first columns are its location, rotation, velocity and hidden rate. */
export const MOVEMENT_COLUMNS = 12;
const MAX_PREDICTED_FIELDS = 64;
const MAX_DEPTH = 128;

/** @param {Type} type */
export function isPrimitive(type) {
  return KINDS.indexOf(type.kind) <= KINDS.indexOf("double");
}

/** @param {Type} type */
export function hasPatches(type) {
  return KINDS.indexOf(type.kind) >= KINDS.indexOf("deltaSerialized");
}

/**
 * Returns the name by which a class goes in the `names` of itself and its subclasses.
 * @param {Schema} schema
 * @param {string} name a simple name that is unique, or a binary one
 */
export function resolveClass(schema, name) {
  const found = schema.classes.filter((each) => each.name === name || each.simpleName === name);
  if (found.length === 1) return found[0].name;
  if (BUILT_IN.has(name)) return name;
  const names = (found.length ? found.map((each) => each.name) : schema.classes.map((each) => each.simpleName)).join(", ");
  throw new TypeError(`The server has ${found.length ? "several classes" : "no class"} named ${name}. Use one of ${names}.`);
}

/**
 * @param {Uint8Array} bytes
 * @returns {Schema}
 */
export function readSchema(bytes) {
  atMost(bytes.length, 4 << 20, "a schema's size");
  const bits = new BitReader(bytes);
  const u16 = () => bits.readBits(16);
  const flag = () => bits.readBits(8) === 1;
  const decoder = new TextDecoder();
  const text = () => decoder.decode(bits.bytes(u16())).split(";")[0];
  /** @type {<T>(read: (place: number) => T) => T[]} */
  const list = (read) => Array.from({ length: u16() }, (_, place) => read(place));

  /** @type {number[][]} */
  const parts = [];
  const types = list(() => {
    const kind = at(KINDS, bits.readBits(8));
    /** @type {Type} */
    const type = { kind, nullable: flag(), grid: flag() ? readGrid(bits, kind) : null, name: text(), labels: list(text), parts: [] };
    parts.push(list(u16));
    return type;
  });
  linkParts(types, parts);
  const type = () => at(types, u16());

  const rpcs = list((id) => {
    const [owner, name] = [text(), text()];
    const head = { id, name, qualifiedName: `${owner}.${name}`, toServer: bits.readBits(8) === 0, reliable: flag() };
    return { ...head, parameters: list(type), answers: flag(), answer: list(type).at(0) };
  });

  /** @type {number[]} */
  const parents = [];
  const classes = list(() => {
    const [name, bases] = [text(), at(BASES, bits.readBits(8))];
    parents.push(u16() - 1);
    const fields = list(() => ({ owner: text(), name: text(), encoding: bits.readBits(8), type: type() }));
    const calls = new Map(list(() => at(rpcs, u16())).map((rpc) => [rpc.name, rpc]));
    return makeClass(name, bases, fields, calls);
  });
  classes.forEach((each, place) => {
    for (let above = parents[place], depth = 0; above >= 0; above = parents[above]) {
      atMost(++depth, MAX_DEPTH, "the depth of a class");
      each.names.add(at(classes, above).name);
    }
  });
  const inputs = new Map(list(() => /** @type {const} */ ([bits.readBits(32) | 0, type()])));
  return { classes, rpcs, inputs };
}

/**
 * @param {string} name
 * @param {string[]} bases
 * @param {{ owner: string, name: string, encoding: number, type: Type }[]} declared
 * @param {Map<string, Rpc>} rpcs
 * @returns {NetClass}
 */
export function makeClass(name, bases, declared, rpcs) {
  atMost(declared.length, 1024, "a count of fields");
  /** @type {any[]} */
  const columns = new Array(bases[0] === "ActorComponent" ? 0 : MOVEMENT_COLUMNS).fill(0);
  const most = columns.length + MAX_PREDICTED_FIELDS;
  const builtIn = bases.flatMap((base) => BUILT_IN.get(base)?.split(" ") ?? []);
  const lastOfName = new Map(declared.map((field) => [field.name, field]));
  const fields = declared.map((field) => {
    const isHidden = lastOfName.get(field.name) !== field || builtIn.includes(field.name) || field.name === "__proto__";
    const isPredicted = field.encoding === 2 && columns.length < most;
    return {
      property: isHidden ? `${field.owner}.${field.name}` : field.name,
      type: field.type,
      isWord: field.encoding > 0,
      column: isPredicted ? columns.push(field.type.kind === "long" ? 0n : 0) - 1 : -1,
    };
  });
  const simpleName = name.slice(Math.max(name.lastIndexOf("."), name.lastIndexOf("$")) + 1).replace(/^\d+/, "");
  return { name, simpleName, base: bases[0], names: new Set([name, ...bases]), fields, rpcs, columns };
}

/**
 * @param {BitReader} bits
 * @param {string} kind
 * @returns {Grid}
 */
function readGrid(bits, kind) {
  const [min, max, step, first] = [0, 0, 0, 0].map(() => BigInt.asIntN(64, bits.big(64)));
  const last = bits.big(64);
  /** @type {(number: bigint) => any} */
  const whole = kind === "long" ? BigInt : Number;
  const end = kind === "float" || kind === "double" ? (/** @type {bigint} */ raw) => fromRawBits(raw, true) : whole;
  return { min: end(min), max: end(max), step: end(step), first: whole(first), last: whole(last), bits: last.toString(2).length };
}

/**
 * Only through a struct may a type contain itself, as that is what the limit on nesting counts.
 * @param {Type[]} types
 * @param {number[][]} parts
 */
function linkParts(types, parts) {
  const depths = types.map(() => 0);
  types.forEach((type, place) => {
    type.parts = parts[place].map((part) => at(types, part));
    const isLabelled = type.kind === "struct" || type.kind === "sealed";
    const count = isLabelled ? type.labels.length : type.kind === "map" ? 2 : Number(KINDS.indexOf(type.kind) >= KINDS.indexOf("optional"));
    if (type.parts.length !== count || !(type.nullable || isPrimitive(type))) throw malformed("a type is impossible");
    for (const part of type.kind === "struct" ? [] : parts[place].filter((each) => types[each].kind !== "struct")) {
      const depth = depths[atMost(part, place - 1, "the place of a part")] + (type.kind === "sealed" ? 8 : 1);
      depths[place] = atMost(Math.max(depths[place], depth), MAX_DEPTH, "the depth of a type");
    }
  });
}

/**
 * Returns the item at a place that the server has named.
 * @template T
 * @param {T[]} items
 * @param {number} place
 */
export function at(items, place) {
  return items[atMost(place, items.length - 1, "a place in the schema")];
}
