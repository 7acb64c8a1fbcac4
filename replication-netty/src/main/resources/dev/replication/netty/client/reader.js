// Reads whole values and deltas; see docs/protocol-values.md.
//
// The result is *frozen*: never changed, so that versions can share their parts. A reference is
// its guid, a struct the array of its members, a variant [index, value], an entry [key or id,
// value], and what a serializer wrote is a Blob.
import { BitReader, bitsFor, BitWriter, concat, hex, unzigzag } from "./bits.js";
import { atMost, Disconnect, malformed } from "./errors.js";
import { decode, isVariable, readCode } from "./numbers.js";
import { hasPatches } from "./schema.js";

/** @import { Limits, Serializer } from "./api.js" */
/** @import { Type } from "./schema.js" */
/** @typedef {{ bytes: Uint8Array, bitCount: number }} Blob */

const [END, KEEP, CHANGE, ADD] = [0, 1, 2, 3];

export class ValueReader {
  #limits;
  #twinOf;

  /**
   * @param {Limits} limits
   * @param {(type: Type) => Serializer | null} twinOf
   */
  constructor(limits, twinOf) {
    this.#limits = limits;
    this.#twinOf = twinOf;
  }

  /**
   * @param {BitReader} bits
   * @param {Type} type
   * @returns {any}
   */
  read(bits, type, depth = 0) {
    return !type.nullable || bits.readBoolean() ? this.#value(bits, type, depth) : null;
  }

  /**
   * @param {BitReader} bits
   * @param {Type} type
   * @param {any} base
   * @returns {any}
   */
  readDelta(bits, type, base, depth = 0) {
    const isPatch = base !== null && hasPatches(type) && bits.readBoolean();
    return isPatch ? this.#patch(bits, type, base, depth) : this.read(bits, type, depth);
  }

  /**
   * @param {BitReader} bits
   * @param {Type} type
   * @param {number} depth
   * @returns {any}
   */
  #value(bits, type, depth) {
    const choice = () => atMost(bits.readBits(bitsFor(type.labels.length)), type.labels.length - 1, "a choice");
    switch (type.kind) {
      case "string":
        return bits.readString();
      case "uuid":
        return (hex(bits.bytes(8).reverse()) + hex(bits.bytes(8).reverse())).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
      case "enum":
        return type.labels[choice()];
      case "reference":
        return bits.unsigned();
      case "serialized":
      case "deltaSerialized":
        return readBlob(bits);
      case "sealed": {
        const index = choice();
        return [index, this.#value(bits, type.parts[index], depth)];
      }
      case "struct":
      case "optional":
        this.#checkDepth(depth);
        return type.parts.map((part) => this.read(bits, part, depth + 1));
      case "primitiveArray":
      case "list":
      case "set":
      case "map":
      case "replicatedList":
        return this.#add(bits, type, bits.unsigned(), [], depth);
      default:
        return decode(type, readCode(bits, type));
    }
  }

  /**
   * @param {BitReader} bits
   * @param {Type} type
   * @param {any} base
   * @param {number} depth
   * @returns {any}
   */
  #patch(bits, type, base, depth) {
    if (!hasPatches(type)) throw malformed("a patch names a value that has no parts");
    switch (type.kind) {
      case "sealed":
        return [base[0], this.#patch(bits, type.parts[base[0]], base[1], depth)];
      case "struct":
      case "optional":
        return type.parts.map((part, i) => (bits.readBoolean() ? this.readDelta(bits, part, base[i], depth + 1) : base[i]));
      case "deltaSerialized":
        return this.#patchBlob(type, base, readBlob(bits));
      default:
        return this.#steps(bits, type, base, depth);
    }
  }

  /**
   * @param {BitReader} bits
   * @param {Type} type
   * @param {any[]} base
   * @param {number} depth
   */
  #steps(bits, type, base, depth) {
    /** @type {any[]} */
    const result = [];
    let cursor = 0;
    let untaken = base.length;
    for (let kind = bits.readBits(2); kind !== END; kind = bits.readBits(2)) {
      if (kind === ADD) {
        this.#add(bits, type, bits.expGolomb(1) + 1, result, depth);
        continue;
      }
      const from = atMost(cursor + unzigzag(bits.gamma()), base.length - 1, "an index in a patch");
      const count = atMost(bits.expGolomb(1) + 1, Math.min(untaken, base.length - from), "a count in a patch");
      if (kind === CHANGE && type.kind === "primitiveArray") throw malformed("a patch changes part of a primitive");
      untaken -= count;
      for (cursor = from; cursor < from + count; cursor++) {
        result.push(kind === KEEP ? base[cursor] : this.#changed(bits, type, base[cursor], depth + 1));
      }
    }
    this.#checkCount(type, result.length);
    return result;
  }

  /**
   * @param {BitReader} bits
   * @param {Type} type
   * @param {any} old
   * @param {number} depth
   */
  #changed(bits, { kind, parts }, old, depth) {
    if (kind === "list" || kind === "set") return this.readDelta(bits, parts[0], old, depth);
    const valueType = parts[parts.length - 1];
    if (bits.readBoolean()) return [old[0], this.readDelta(bits, valueType, old[1], depth)];
    return [kind === "map" ? this.read(bits, parts[0], depth) : bits.readInt(), this.read(bits, valueType, depth)];
  }

  /**
   * Appends whole elements. The array grows as they arrive, since a count is only a claim.
   * @param {BitReader} bits
   * @param {Type} type
   * @param {number} count
   * @param {any[]} into
   * @param {number} depth
   */
  #add(bits, type, count, into, depth) {
    const [first, second] = type.parts;
    this.#checkCount(type, into.length + count);
    if (type.kind !== "primitiveArray") this.#checkDepth(depth);
    const width = type.kind === "primitiveArray" && isVariable(first) && count > 0 ? bits.readBits(6) + 1 : 0;
    for (let i = 0; i < count; i++) {
      if (width > 0) {
        into.push(decode(first, first.kind === "long" ? bits.bigZigzag(width) : bits.zigzag(width)));
      } else if (type.kind === "replicatedList") {
        into.push([(into.at(-1)?.[0] ?? -1) + 1 + unzigzag(bits.gamma()), this.read(bits, first, depth + 1)]);
      } else {
        const element = this.read(bits, first, depth + 1);
        into.push(second ? [element, this.read(bits, second, depth + 1)] : element);
      }
    }
    return into;
  }

  /**
   * @param {Type} type
   * @param {Blob} base
   * @param {Blob} patch
   */
  #patchBlob(type, base, patch) {
    const twin = this.#twinOf(type);
    const readDelta = twin?.readDelta?.bind(twin);
    if (!twin || !readDelta) return base;
    const value = parse(type, patch, (input) => readDelta(input, parse(type, base, (whole) => twin.read(whole))));
    return serialize(twin, value);
  }

  /**
   * @param {Type} type
   * @param {number} count
   */
  #checkCount({ kind, parts }, count) {
    const isBytes = kind === "primitiveArray" && parts[0].kind === "byte";
    if (count > (isBytes ? this.#limits.maxStateBytes : this.#limits.maxElements)) {
      throw new Disconnect("LIMIT_EXCEEDED", `A value has ${count} elements. Raise limits.${isBytes ? "maxStateBytes" : "maxElements"}.`);
    }
  }

  /** @param {number} depth */
  #checkDepth(depth) {
    atMost(depth + 1, this.#limits.maxNesting, "a value's nesting (limits.maxNesting)");
  }
}

/**
 * @param {BitReader} bits
 * @returns {Blob}
 */
function readBlob(bits) {
  const bitCount = bits.readCount();
  return { bytes: concat([bits.bytes(bitCount >>> 3), [bits.readBits(bitCount & 7)]]), bitCount };
}

/**
 * Runs a page's reader, and checks that it took exactly all the bits.
 * @param {Type} type
 * @param {Blob} blob
 * @param {(input: BitReader) => any} read
 */
export function parse({ name }, { bytes, bitCount }, read) {
  const input = new BitReader(bytes, bitCount);
  const mistake = (/** @type {string} */ what) => new RangeError(`The serializer of ${name} read ${what} the ${bitCount} bits that were written. Make it mirror the Java one.`);
  let value;
  try {
    value = read(input);
  } catch (error) {
    throw error instanceof Disconnect ? mistake("more than, or other than,") : error;
  }
  if (input.remaining > 0) throw mistake(`${input.position} of`);
  return value;
}

/** What a page's serializer writes to. A missing member must not go out as 0. */
class CheckedWriter extends BitWriter {
  /** @type {BitWriter["writeBoolean"]} */
  writeBoolean(value) {
    super.writeBoolean(checked(value, typeof value === "boolean"));
  }

  /** @type {BitWriter["writeBits"]} */
  writeBits(value, count) {
    super.writeBits(checked(value, Number.isInteger(value)), count);
  }

  /** @type {BitWriter["writeFloat"]} */
  writeFloat(value) {
    super.writeFloat(checked(value, typeof value === "number"));
  }

  /** @type {BitWriter["writeDouble"]} */
  writeDouble(value) {
    super.writeDouble(checked(value, typeof value === "number"));
  }
}

/** @type {<T>(value: T, fits: boolean) => T} */
function checked(value, fits) {
  if (!fits) throw new TypeError(`A serializer cannot write ${value} there. Check the members of the value that you gave.`);
  return value;
}

/**
 * @param {Serializer} twin
 * @param {any} value
 * @returns {Blob}
 */
export function serialize(twin, value) {
  const out = new CheckedWriter();
  twin.write(out, value);
  return { bytes: out.toBytes(), bitCount: out.length };
}
