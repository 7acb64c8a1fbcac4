// Between frozen values, which reader.js describes, and those that the page sees and gives.
import { bitsFor } from "./bits.js";
import { canEncode, isVariable, writePrimitive } from "./numbers.js";
import { parse, serialize, ValueReader } from "./reader.js";
import { isPrimitive } from "./schema.js";

/** @import { Limits, Serializer } from "./api.js" */
/** @import { BitWriter } from "./bits.js" */
/** @import { Type } from "./schema.js" */
/** @typedef {(guid: number) => object | null} Resolver */

export class Values {
  #serializers;
  #limits;
  #report;
  /** @type {Set<Type>} */
  #reported = new Set();

  /**
   * @param {Record<string, Serializer>} serializers
   * @param {Limits} limits
   * @param {(error: unknown) => void} report
   */
  constructor(serializers, limits, report) {
    this.#serializers = new Map(Object.entries(serializers));
    this.#limits = limits;
    this.#report = report;
    this.reader = new ValueReader(limits, (type) => this.#twinOf(type));
  }

  /**
   * Returns a value for the page, which shares nothing with any other.
   * @param {Type} type
   * @param {any} frozen
   * @param {Resolver} resolve
   * @returns {any}
   */
  thaw(type, frozen, resolve) {
    if (frozen === null || (typeof frozen !== "object" && type.kind !== "reference")) return frozen;
    const [first, second] = type.parts;
    switch (type.kind) {
      case "reference":
        return resolve(frozen);
      case "struct":
        return Object.fromEntries(type.labels.map((label, i) => [label, this.thaw(type.parts[i], frozen[i], resolve)]));
      case "optional":
        return this.thaw(first, frozen[0], resolve);
      case "sealed": {
        const variant = type.parts[frozen[0]];
        const value = this.thaw(variant, frozen[1], resolve);
        if (variant.kind === "sealed" || value === null) return value;
        return { $type: type.labels[frozen[0]], ...(variant.kind === "struct" ? value : { value }) };
      }
      case "primitiveArray":
        return frozen.slice();
      case "list":
      case "replicatedList":
        return frozen.map((/** @type {any} */ each) => this.thaw(first, type.kind === "list" ? each : each[1], resolve));
      case "set":
        return new Set(frozen.flatMap((/** @type {any} */ each) => this.#thawKey(first, each, resolve)));
      case "map":
        return new Map(
          frozen.flatMap((/** @type {any[]} */ [key, value]) =>
            this.#thawKey(first, key, resolve).map((live) => [live, this.thaw(second, value, resolve)]),
          ),
        );
      default: {
        const twin = this.#twinOf(type);
        return twin && parse(type, frozen, (input) => twin.read(input));
      }
    }
  }

  /**
   * Writes one of the page's values whole, or throws a TypeError that says where it does not fit.
   * @param {BitWriter} out
   * @param {Type} type
   * @param {any} value
   * @param {string} path
   */
  write(out, type, value, path, depth = 0) {
    const isOptional = type.kind === "optional";
    const isNull = type.kind === "reference" && value?.isDestroyed === true;
    if (type.nullable) out.writeBoolean(isOptional || (value !== null && !isNull));
    if (!type.nullable || isOptional || (value !== null && !isNull)) this.#writeValue(out, type, value, path, depth);
  }

  /**
   * @param {BitWriter} out
   * @param {Type} type
   * @param {any} value
   * @param {string} path
   * @param {number} depth
   */
  #writeValue(out, type, value, path, depth) {
    /** @type {(holds: unknown, wanted: string) => void} */
    const need = (holds, wanted) => {
      if (!holds) throw new TypeError(`${path} must be ${wanted}, but is ${describe(value)}.`);
    };
    if (isPrimitive(type)) {
      need(canEncode(type, value), `a Java ${type.kind}`);
      return writePrimitive(out, type, value);
    }
    need(depth < this.#limits.maxNesting || type.parts.length === 0, `nested at most ${this.#limits.maxNesting} deep`);
    switch (type.kind) {
      case "string":
        need(typeof value === "string", "a string");
        return out.writeString(value);
      case "uuid": {
        need(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value), "a UUID as a string");
        const number = BigInt(`0x${value.replaceAll("-", "")}`);
        return [number >> 64n, number].forEach((half) => out.big(half, 64));
      }
      case "enum":
        need(type.labels.includes(value), `one of ${type.labels.join(", ")}`);
        return out.writeBits(type.labels.indexOf(value), bitsFor(type.labels.length));
      case "reference":
        need(value?.netGuid > 0, "one of this client's objects, or null");
        return out.writeCount(value.netGuid);
      case "optional":
        return this.write(out, type.parts[0], value ?? null, path, depth + 1);
      case "struct":
        need(typeof value === "object" && value, `an object with ${type.labels.join(", ")}`);
        return type.labels.forEach((label, i) => this.write(out, type.parts[i], value[label], `${path}.${label}`, depth + 1));
      case "sealed": {
        const index = type.labels.findIndex((_, i) => variantsAt(type, i).includes(value?.$type));
        need(index >= 0, `an object whose $type is one of ${type.labels.flatMap((_, i) => variantsAt(type, i)).join(", ")}`);
        out.writeBits(index, bitsFor(type.labels.length));
        const variant = type.parts[index];
        this.#writeValue(out, variant, ["struct", "sealed"].includes(variant.kind) ? value : value.value, path, depth);
        return;
      }
      case "serialized":
      case "deltaSerialized": {
        const twin = this.#twinOf(type);
        if (!twin) throw new TypeError(`${path} needs the serializer of ${type.name}. Pass it to connect.`);
        const { bytes, bitCount } = serialize(twin, value);
        out.writeCount(bitCount);
        return out.append(bytes, bitCount);
      }
      default:
        need(type.kind === "map" ? value instanceof Map : typeof value === "object" && value?.[Symbol.iterator], type.kind === "map" ? "a Map" : "an array or a Set");
        // Java's bytes are signed.
        return this.#writeElements(out, type, [...(value instanceof Uint8Array && type.parts[0].kind === "byte" ? Int8Array.from(value) : value)], `${path}[]`, depth + 1);
    }
  }

  /**
   * @param {BitWriter} out
   * @param {Type} type
   * @param {any[]} elements
   * @param {string} path
   * @param {number} depth
   */
  #writeElements(out, { kind, parts: [first, second] }, elements, path, depth) {
    out.writeCount(elements.length);
    if (kind === "primitiveArray" && isVariable(first) && elements.length > 0 && elements.every((each) => canEncode(first, each))) {
      const codes = elements.map((each) => BigInt.asUintN(64, (BigInt(each) << 1n) ^ (BigInt(each) >> 63n)));
      const width = Math.max(first.kind === "int" ? 4 : 8, codes.reduce((all, code) => all | code).toString(2).length);
      out.writeBits(width - 1, 6);
      return codes.forEach((code) => out.big(code, width));
    }
    for (const element of elements) {
      if (kind === "replicatedList") out.gamma(0);
      this.write(out, first, second ? element[0] : element, path, depth);
      if (second) this.write(out, second, element[1], path, depth);
    }
  }

  /**
   * Returns the key alone, or nothing for as long as an object in it is missing.
   * @param {Type} type
   * @param {any} frozen
   * @param {Resolver} resolve
   */
  #thawKey(type, frozen, resolve) {
    let isWhole = true;
    const key = this.thaw(type, frozen, (guid) => {
      const found = resolve(guid);
      isWhole &&= found !== null;
      return found;
    });
    return isWhole ? [key] : [];
  }

  /** @param {Type} type */
  #twinOf(type) {
    const twin = this.#serializers.get(type.name);
    const version = Number(type.labels[0] ?? 0);
    if (twin && (twin.version ?? 0) === version && (twin.readDelta || type.kind === "serialized")) return twin;
    if (!this.#reported.has(type)) {
      this.#reported.add(type);
      const methods = type.kind === "serialized" ? "read, write" : "read, write, readDelta";
      const why = !twin ? "has a NetSerializer" : (twin.version ?? 0) === version ? "has a NetDeltaSerializer" : `has the version ${version} on the server and ${twin.version ?? 0} here`;
      this.#report(new TypeError(`${type.name} ${why}, so it reads as null. Pass connect its twin: serializers: { ${type.name}: { version: ${version}, ${methods} } }.`));
    }
    return null;
  }
}

/**
 * Returns the `$type` of each value that one variant of a sealed type can have.
 * @param {Type} type
 * @param {number} index
 * @returns {string[]}
 */
function variantsAt(type, index) {
  const variant = type.parts[index];
  return variant.kind === "sealed" ? [...new Set(variant.labels.flatMap((_, i) => variantsAt(variant, i)))] : [type.labels[index]];
}

/** @param {unknown} value */
function describe(value) {
  return typeof value === "string" ? JSON.stringify(value.slice(0, 40)) : typeof value === "object" && value ? "another object" : String(value);
}

/**
 * Returns what a field holds until the server has sent it.
 * @param {Type} type
 */
export function zeroOf({ kind, nullable }) {
  return nullable ? null : kind === "boolean" ? false : kind === "long" ? 0n : kind === "char" ? "\0" : 0;
}

/**
 * Copies one of the page's values, but not the objects that it refers to, nor what a serializer made of a class.
 * @param {any} value
 * @returns {any}
 */
export function clone(value) {
  if (Array.isArray(value)) return value.map(clone);
  if (value instanceof Set) return new Set(clone([...value]));
  if (value instanceof Map) return new Map(clone([...value]));
  return value?.constructor === Object && !("netGuid" in value) ? Object.fromEntries(clone(Object.entries(value))) : value;
}

/**
 * Compares two of the page's values by content, and the objects in them by identity.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function isEqual(a, b) {
  if (Object.is(a, b)) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object" || "netGuid" in a) return false;
  const [these, those] = [a, b].map((value) => (Symbol.iterator in value ? [...value] : Object.entries(value)));
  return these.length === those.length && these.every((each, i) => isEqual(each, those[i]));
}
