// Primitives. A *code* is what travels: the value itself, or its step on a grid.
import { bitsFor, unzigzag } from "./bits.js";
import { malformed } from "./errors.js";

/** @import { BitReader, BitWriter } from "./bits.js" */
/** @import { Grid, Type } from "./schema.js" */

/** @type {Record<string, number>} */
const WIDTHS = { byte: 8, short: 16, int: 32, long: 64 };

/** @param {Type} type */
export function isVariable(type) {
  return !type.grid && (type.kind === "int" || type.kind === "long");
}

/**
 * Reads the code of a primitive in a value.
 * @param {BitReader} bits
 * @param {Type} type
 * @returns {any}
 */
export function readCode(bits, { kind, grid }) {
  if (grid) return kind === "long" ? bits.big(grid.bits) : bits.readBits(grid.bits);
  switch (kind) {
    case "boolean": return bits.readBoolean();
    case "byte": return (bits.readBits(8) << 24) >> 24;
    case "short": return (bits.readBits(16) << 16) >> 16;
    case "char": return bits.readBits(16);
    case "int": return bits.readInt();
    case "long": return bits.readLong();
    case "float": return bits.readFloat();
    default: return bits.readDouble();
  }
}

/**
 * Reads the code of a field that is a word.
 * @param {BitReader} bits
 * @param {Type} type
 */
export function readWord(bits, type) {
  if (type.kind === "enum") return bits.readBits(bitsFor(type.labels.length + 1));
  if (type.kind === "reference") return bits.unsigned();
  return type.kind === "short" && !type.grid ? bits.readInt() : readCode(bits, type);
}

/**
 * Reads a word's difference from its baseline, and returns the word.
 * @param {BitReader} bits
 * @param {Type} type
 * @param {any} base
 */
export function readPredictedWord(bits, type, base) {
  const width = bits.expGolomb(2);
  if (width > 64) throw malformed("a number is too wide");
  if (type.kind !== "long") return base + (width && unzigzag(2 ** (width - 1) + bits.readBits(width - 1)));
  const change = width === 0 ? 0n : bits.bigZigzag(width - 1, 1n << BigInt(width - 1));
  return type.grid ? BigInt.asUintN(64, base + change) : BigInt.asIntN(64, base + change);
}

/**
 * Returns what a code stands for.
 * @param {Type} type
 * @param {any} code
 */
export function decode({ kind, grid, labels }, code) {
  if (grid) {
    if (code < 0 || code > grid.last) throw malformed("a quantized number is outside its range");
    return kind === "float" ? Math.fround(restore(grid, code, true)) : restore(grid, code, kind === "double");
  }
  if (kind === "enum" && code > labels.length) throw malformed("an ordinal is too large");
  if (kind in WIDTHS && !fits(code, WIDTHS[kind])) throw malformed("a number is too large for its type");
  if (kind === "enum") return labels[code - 1] ?? null;
  if (kind === "reference") return code || null;
  return kind === "char" ? String.fromCharCode(code) : code;
}

/**
 * @param {Grid} grid
 * @param {any} code
 * @param {boolean} isFraction
 */
function restore({ min, max, step, first, last }, code, isFraction) {
  if (!code) return min;
  if (code === last) return max;
  // 3 / 10 is the 0.3 that the game wrote, and 3 * 0.1 is not.
  return isFraction && Number.isInteger(1 / step) ? (first + code) / (1 / step) : (first + code) * step;
}

/**
 * @param {number | bigint} number
 * @param {number} width
 */
function fits(number, width) {
  return number >= -(2 ** (width - 1)) && number < 2 ** (width - 1);
}

/**
 * Returns whether a page's value can travel as a primitive.
 * @param {Type} type
 * @param {any} value
 */
export function canEncode({ kind }, value) {
  if (kind === "boolean") return typeof value === "boolean";
  if (kind === "char") return typeof value === "string" && value.length === 1;
  if (!(kind in WIDTHS)) return typeof value === "number";
  return (typeof value === "bigint" || Number.isSafeInteger(value)) && fits(value, WIDTHS[kind]);
}

/**
 * Writes a primitive that `canEncode` has passed. One outside its grid is clamped.
 * @param {BitWriter} out
 * @param {Type} type
 * @param {any} value
 */
export function writePrimitive(out, { kind, grid }, value) {
  if (grid) return out.big(quantize(grid, value, kind), grid.bits);
  switch (kind) {
    case "boolean": return out.writeBoolean(value);
    case "char": return out.writeBits(value.charCodeAt(0), 16);
    case "byte": case "short": return out.writeBits(Number(value), WIDTHS[kind]);
    case "float": return out.writeFloat(value);
    case "double": return out.writeDouble(value);
    default: return out.writeLong(BigInt(value));
  }
}

/**
 * Returns a number's step on a grid.
 * @param {Grid} grid
 * @param {any} value
 * @param {string} kind
 */
export function quantize({ min, max, step, first, last }, value, kind) {
  const number = (kind === "float" ? Math.fround(value) : value) || 0;
  if (number <= min) return 0n;
  if (number >= max) return BigInt(last);
  if (!(kind in WIDTHS)) return BigInt(Math.round(number / step) - first);
  return (2n * (BigInt(number) - BigInt(first) * BigInt(step)) + BigInt(step)) / (2n * BigInt(step));
}
