// Bits fill each byte from its low end. docs/protocol-values.md defines the codes.
import { atMost, malformed } from "./errors.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const scratch = new DataView(new ArrayBuffer(8));
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

/**
 * Returns how many bits tell so many things apart.
 * @param {number} count
 */
export function bitsFor(count) {
  return count <= 1 ? 0 : 32 - Math.clz32(count - 1);
}

/** @param {number} code */
export function unzigzag(code) {
  return code % 2 ? -(code + 1) / 2 : code / 2;
}

/** @param {ArrayLike<number>[]} parts */
export function concat(parts) {
  const all = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (all.set(part, at), at + part.length), 0);
  return all;
}

/**
 * @param {ArrayLike<number>} a
 * @param {ArrayLike<number>} b
 */
export function sameBytes(a, b) {
  let difference = a.length ^ b.length;
  for (let i = 0; i < a.length; i++) difference |= a[i] ^ b[i];
  return difference === 0;
}

/** @param {Uint8Array} bytes */
export function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Returns the number that the raw bits of a float or double stand for.
 * @param {bigint} raw
 * @param {boolean} isDouble
 */
export function fromRawBits(raw, isDouble) {
  scratch.setBigInt64(0, raw, true);
  return isDouble ? scratch.getFloat64(0, true) : scratch.getFloat32(0, true);
}

/** Reads the server's bits. Its `read…` methods are those that a game's serializer gets. */
export class BitReader {
  position = 0;

  /** @param {Uint8Array} data */
  constructor(data, end = 8 * data.length) {
    this.data = data;
    this.end = end;
  }

  get remaining() {
    return this.end - this.position;
  }

  /** @param {number} count */
  skip(count) {
    if (!(count >= 0 && count <= this.remaining)) throw malformed("the data ends too soon");
    this.position += count;
  }

  readBoolean() {
    const at = this.position;
    this.skip(1);
    return ((this.data[at >>> 3] >>> (at & 7)) & 1) === 1;
  }

  /** @param {number} count exact up to 53 */
  readBits(count) {
    let at = this.position;
    this.skip(count);
    let value = 0;
    for (let scale = 1; at < this.position; ) {
      const taken = Math.min(8 - (at & 7), this.position - at);
      value += ((this.data[at >>> 3] >>> (at & 7)) & ((1 << taken) - 1)) * scale;
      scale *= 1 << taken;
      at += taken;
    }
    return value;
  }

  /** @param {number} count */
  big(count) {
    const low = BigInt(this.readBits(Math.min(32, count)));
    return count > 32 ? low | (BigInt(this.readBits(count - 32)) << 32n) : low;
  }

  /** @param {number} width */
  bigZigzag(width, top = 0n) {
    const code = this.big(width) | top;
    return (code >> 1n) ^ -(code & 1n);
  }

  /** @param {number} width */
  zigzag(width) {
    return width > 52 ? Number(this.bigZigzag(width)) : unzigzag(this.readBits(width));
  }

  /** @param {number} order */
  expGolomb(order) {
    let zeros = 0;
    while (!this.readBoolean()) atMost(++zeros, 63, "the length of a number");
    return (2 ** zeros + this.readBits(zeros) - 1) * 2 ** order + this.readBits(order);
  }

  gamma() {
    return this.expGolomb(0);
  }

  unsigned() {
    return this.readBits(this.#width());
  }

  readInt() {
    return this.zigzag(this.#width());
  }

  readLong() {
    return this.bigZigzag(this.#width());
  }

  readCount() {
    return atMost(this.unsigned(), this.remaining, "a count");
  }

  readFloat() {
    return fromRawBits(this.big(32), false);
  }

  readDouble() {
    return fromRawBits(this.big(64), true);
  }

  /** @param {number} count */
  bytes(count) {
    const [start, shift] = [this.position >>> 3, this.position & 7];
    this.skip(8 * count);
    const bytes = new Uint8Array(count);
    for (let i = 0; i < count; i++) {
      bytes[i] = (this.data[start + i] | (this.data[start + i + 1] << 8)) >>> shift;
    }
    return bytes;
  }

  readBytes() {
    return this.bytes(this.unsigned());
  }

  /** A Java string may hold an unpaired surrogate, which takes three bytes that UTF-8 forbids. */
  readString() {
    const bytes = this.readBytes();
    let text = "";
    let from = 0;
    for (let at = bytes.indexOf(0xed); at >= 0; at = bytes.indexOf(0xed, at + 1)) {
      if (at >= from && bytes[at + 1] >= 0xa0) {
        const unit = 0xd000 | ((bytes[at + 1] & 63) << 6) | (bytes[at + 2] & 63);
        text += decoder.decode(bytes.subarray(from, at)) + String.fromCharCode(unit);
        from = at + 3;
      }
    }
    return text + decoder.decode(bytes.subarray(from));
  }

  #width() {
    return 4 * (atMost(this.gamma(), 15, "the width of a number") + 1);
  }
}

/** Writes bits. Its `write…` methods are those that a game's serializer gets. */
export class BitWriter {
  length = 0;
  #data = new Uint8Array(32);

  /** Returns the bits so far, with zeros up to a whole byte. */
  toBytes() {
    return this.#data.slice(0, (this.length + 7) >>> 3);
  }

  /** @param {boolean} value */
  writeBoolean(value) {
    this.writeBits(value ? 1 : 0, 1);
  }

  /**
   * @param {number} value
   * @param {number} count
   */
  writeBits(value, count) {
    if (this.length + count > 8 * this.#data.length) this.#data = concat([this.#data, new Uint8Array(this.#data.length)]);
    for (let left = count, rest = value; left > 0; ) {
      const taken = Math.min(8 - (this.length & 7), left);
      this.#data[this.length >>> 3] |= (rest & ((1 << taken) - 1)) << (this.length & 7);
      rest = Math.floor(rest / (1 << taken));
      this.length += taken;
      left -= taken;
    }
  }

  /**
   * @param {bigint} value
   * @param {number} count
   */
  big(value, count) {
    this.writeBits(Number(BigInt.asUintN(32, value)), Math.min(32, count));
    this.writeBits(Number(BigInt.asUintN(32, value >> 32n)), Math.max(0, count - 32));
  }

  /**
   * @param {number} value
   * @param {number} order
   */
  expGolomb(value, order) {
    const high = Math.floor(value / 2 ** order) + 1;
    const zeros = high.toString(2).length - 1;
    this.writeBits(2 ** zeros, zeros + 1);
    this.writeBits(high, zeros);
    this.writeBits(value, order);
  }

  /** @param {number} value */
  gamma(value) {
    this.expGolomb(value, 0);
  }

  /** @param {number | bigint} value */
  writeCount(value) {
    const nibbles = value.toString(16).length;
    this.gamma(nibbles - 1);
    this.big(BigInt(value), 4 * nibbles);
  }

  /** @param {number} value */
  writeInt(value) {
    this.writeLong(BigInt(value));
  }

  /** @param {bigint} value */
  writeLong(value) {
    this.writeCount(BigInt.asUintN(64, (value << 1n) ^ (value >> 63n)));
  }

  /** @param {number} value */
  writeFloat(value) {
    scratch.setFloat32(0, value);
    this.writeBits(scratch.getUint32(0), 32);
  }

  /** @param {number} value */
  writeDouble(value) {
    scratch.setFloat64(0, value);
    this.big(scratch.getBigUint64(0), 64);
  }

  /** @param {Uint8Array} bytes */
  append(bytes, bitCount = 8 * bytes.length) {
    for (let at = 0; at < bitCount; at += 8) this.writeBits(bytes[at >>> 3], Math.min(8, bitCount - at));
  }

  /** @param {Uint8Array} value */
  writeBytes(value) {
    this.writeCount(value.length);
    this.append(value);
  }

  /** @param {string} value */
  writeString(value) {
    const parts = value.split(/(\p{Surrogate})/u).map((part, i) => {
      const unit = part.charCodeAt(0);
      return i % 2 ? [0xed, 0x80 | ((unit >> 6) & 63), 0x80 | (unit & 63)] : encoder.encode(part);
    });
    this.writeBytes(concat(parts));
  }
}
