import type * as Crypto from "node:crypto";
import type { EncryptionKey } from "@pulsekit/proto";
import type { EncryptionOptions, KeyMaterial } from "./keys.ts";

const CIPHER = "aes-256-gcm";
const KEY_BYTES = 32;
const IV_BYTES = 12;
const TAG_BYTES = 16;

/** An AES key, with a wrapped copy for each recipient. `node:crypto` is loaded when the first key is needed. */
export class DataKey {
  readonly wrapped: readonly EncryptionKey[];
  readonly #crypto: typeof Crypto;
  readonly #secret: Buffer;

  private constructor(crypto: typeof Crypto, secret: Buffer, wrapped: readonly EncryptionKey[]) {
    this.#crypto = crypto;
    this.#secret = secret;
    this.wrapped = wrapped;
  }

  static async generate(options: EncryptionOptions): Promise<DataKey> {
    const crypto = await import("node:crypto");
    const secret = crypto.randomBytes(KEY_BYTES);
    const wrap = async (name: string): Promise<EncryptionKey> => {
      const found = await options.publicKey(name);
      if (!found) throw new Error(`there is no public key named ${JSON.stringify(name)}`);
      const { key, metadata } =
        typeof found === "object" && "key" in found ? found : { key: found, metadata: undefined };
      return { name, metadata, wrappedKey: crypto.publicEncrypt(oaep(crypto, key), secret) };
    };
    return new DataKey(crypto, secret, await Promise.all(options.keys.map(wrap)));
  }

  static async unwrap(
    wrapped: readonly EncryptionKey[],
    ours: EncryptionKey,
    privateKey: KeyMaterial,
  ): Promise<DataKey> {
    const crypto = await import("node:crypto");
    const copies = wrapped.map((each) => ({ ...each, wrappedKey: Buffer.from(each.wrappedKey) }));
    return new DataKey(crypto, crypto.privateDecrypt(oaep(crypto, privateKey), ours.wrappedKey), copies);
  }

  encrypt(plain: Uint8Array): { iv: Buffer; payload: Buffer } {
    const iv = this.#crypto.randomBytes(IV_BYTES);
    const cipher = this.#crypto.createCipheriv(CIPHER, this.#secret, iv);
    return { iv, payload: Buffer.concat([cipher.update(plain), cipher.final(), cipher.getAuthTag()]) };
  }

  decrypt(payload: Buffer, iv: Uint8Array): Buffer {
    // Java makes a 128-bit key where its policy limits key lengths.
    const cipher = `aes-${this.#secret.length * 8}-gcm` as Crypto.CipherGCMTypes;
    const decipher = this.#crypto.createDecipheriv(cipher, this.#secret, iv, { authTagLength: TAG_BYTES });
    decipher.setAuthTag(payload.subarray(-TAG_BYTES));
    const plain = decipher.update(payload.subarray(0, -TAG_BYTES));
    decipher.final();
    return plain;
  }
}

/** Pulsar's clients all wrap with RSA-OAEP over SHA-1. */
function oaep(crypto: typeof Crypto, key: KeyMaterial): Crypto.RsaPrivateKey {
  return { key, padding: crypto.constants.RSA_PKCS1_OAEP_PADDING, oaepHash: "sha1" };
}
