import type { KeyObject } from "node:crypto";

/** An RSA key: PEM contents or a `KeyObject`. */
export type KeyMaterial = string | Buffer | KeyObject;

/** A public key and its metadata. The metadata is sent with each message and passed to the consumer's `privateKey`. */
export interface PublicKeyInfo {
  readonly key: KeyMaterial;
  readonly metadata?: Readonly<Record<string, string>> | undefined;
}

/** How a producer encrypts its messages, and for which recipients. */
export interface EncryptionOptions {
  /** The names of the recipients' keys. A consumer needs the private key of any one of them. */
  readonly keys: readonly string[];
  /**
   * Returns a public key. Called for each name in `keys` when the producer opens, and whenever the data key is renewed.
   */
  publicKey(name: string): KeyMaterial | PublicKeyInfo | Promise<KeyMaterial | PublicKeyInfo>;
  /**
   * What to do if the public keys are not available: "fail" (the default), or "send", which sends the messages
   * unencrypted and emits an `error` event.
   */
  readonly onFailure?: "fail" | "send" | undefined;
}

/** How a consumer or reader finds its private keys. */
export interface DecryptionOptions {
  /** Returns the private key with this name. If this consumer does not have that key, return `undefined` or throw. */
  privateKey?(
    name: string,
    metadata: Readonly<Record<string, string>>,
  ): KeyMaterial | undefined | Promise<KeyMaterial | undefined>;
  /**
   * What to do with a message that cannot be decrypted. "fail" (the default) does not deliver it and leaves it unacked.
   * "discard" acks it. "consume" delivers the entry as it is stored, with `encryption.decrypted` set to false.
   */
  readonly onFailure?: "fail" | "discard" | "consume" | undefined;
}

/** How a received message was encrypted. */
export interface EncryptionInfo {
  /** If false, the value is the ciphertext of the whole entry, and the fields below say how to unpack it. */
  readonly decrypted: boolean;
  readonly keys: readonly {
    readonly name: string;
    readonly wrappedKey: Uint8Array;
    readonly metadata?: Readonly<Record<string, string>> | undefined;
  }[];
  readonly iv: Uint8Array | undefined;
  readonly compression: "lz4" | "zlib" | "zstd" | "snappy" | undefined;
  readonly uncompressedSize: number | undefined;
  readonly batchSize: number | undefined;
  /** Which chunk this is. Chunks are encrypted one by one, so without the key each chunk is delivered separately. */
  readonly chunk?: { readonly uuid: string; readonly index: number; readonly count: number } | undefined;
}
