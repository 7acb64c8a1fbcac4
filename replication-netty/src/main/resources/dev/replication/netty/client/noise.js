// The initiator's side of Noise_NX_25519_AESGCM_SHA256, and its cipher, on WebCrypto.
import { concat, hex } from "./bits.js";

/** @import { Bytes } from "./bits.js" */

const NAME = new TextEncoder().encode("Noise_NX_25519_AESGCM_SHA256\0\0\0\0");
const NOTHING = new Uint8Array(0);

/** @param {ArrayLike<number>[]} parts */
async function sha256(...parts) {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", concat(parts)));
}

/**
 * @param {Bytes} key
 * @param {ArrayLike<number>[]} parts
 */
export async function hmac(key, ...parts) {
  const signer = await crypto.subtle.importKey("raw", key, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", signer, concat(parts)));
}

/**
 * @param {Bytes} chainingKey
 * @param {Bytes} material
 */
async function hkdf(chainingKey, material) {
  const key = await hmac(chainingKey, material);
  const first = await hmac(key, [1]);
  return [first, await hmac(key, first, [2])];
}

/** One key of AES-256-GCM, whose nonce is a packet's number. */
export class Cipher {
  #key;

  /** @param {Bytes | Promise<Bytes>} secret */
  constructor(secret) {
    this.#key = Promise.resolve(secret).then((bytes) =>
      crypto.subtle.importKey("raw", bytes, "AES-GCM", false, ["encrypt", "decrypt"]),
    );
  }

  /**
   * @param {number | bigint} number
   * @param {Bytes} header
   * @param {Bytes} plaintext
   */
  async seal(number, header, plaintext) {
    return new Uint8Array(await crypto.subtle.encrypt(parameters(number, header), await this.#key, plaintext));
  }

  /**
   * Rejects unless the tag is right.
   * @param {number} number
   * @param {Bytes} header
   * @param {Bytes} sealed
   */
  async open(number, header, sealed) {
    return new Uint8Array(await crypto.subtle.decrypt(parameters(number, header), await this.#key, sealed));
  }

  /** Returns the key that follows this one. */
  rekey() {
    return new Cipher(this.seal(2n ** 64n - 1n, NOTHING, new Uint8Array(32)).then((bytes) => bytes.slice(0, 32)));
  }
}

/**
 * @param {number | bigint} number
 * @param {Bytes} additionalData
 */
function parameters(number, additionalData) {
  const iv = new DataView(new ArrayBuffer(12));
  iv.setBigUint64(4, BigInt(number));
  return { name: "AES-GCM", iv, additionalData };
}

/**
 * Makes an ephemeral key, whose public half is the first message. `finish` takes the second, and
 * rejects unless that is authentic. It changes nothing, so a forged one does no harm.
 * @param {Bytes} prologue
 */
export async function startHandshake(prologue) {
  const pair = /** @type {CryptoKeyPair} */ (await crypto.subtle.generateKey("X25519", false, ["deriveBits"]));
  const message = new Uint8Array(await crypto.subtle.exportKey("raw", pair.publicKey));
  const sentHash = await sha256(await sha256(await sha256(NAME, prologue), message));

  /** @param {Bytes} theirs */
  async function agree(theirs) {
    const key = await crypto.subtle.importKey("raw", theirs, "X25519", false, []);
    return new Uint8Array(await crypto.subtle.deriveBits({ name: "X25519", public: key }, pair.privateKey, 256));
  }

  /** @param {Bytes} reply the server's ephemeral key, its sealed static key, and a sealed payload */
  async function finish(reply) {
    const [ephemeral, sealedKey] = [reply.slice(0, 32), reply.slice(32, 80)];
    const hash = await sha256(sentHash, ephemeral);
    const [firstChain, firstKey] = await hkdf(NAME, await agree(ephemeral));
    const serverKey = await new Cipher(firstKey).open(0, hash, sealedKey);
    const [chain, key] = await hkdf(firstChain, await agree(serverKey));
    const payload = await new Cipher(key).open(0, await sha256(hash, sealedKey), reply.slice(80));
    const [toServer, toClient] = (await hkdf(chain, NOTHING)).map((secret) => new Cipher(secret));
    return { fingerprint: hex(await sha256(serverKey)), payload, toServer, toClient };
  }

  return { message, finish };
}
