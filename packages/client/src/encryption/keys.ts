import type { KeyObject } from "node:crypto";

/** An RSA key: PEM contents or a `KeyObject`. */
export type KeyMaterial = string | Buffer | KeyObject;

/** A public key with the metadata that travels with each message and comes back to `privateKey`. */
export interface PublicKeyInfo {
  readonly key: KeyMaterial;
  readonly metadata?: Readonly<Record<string, string>> | undefined;
}

/** Whom a producer encrypts for. */
export interface EncryptionOptions {
  /** The recipients. A consumer needs the private key of any one. */
  readonly keys: readonly string[];
  /** Asked for each name at the start, and whenever the data key is renewed. */
  publicKey(name: string): KeyMaterial | PublicKeyInfo | Promise<KeyMaterial | PublicKeyInfo>;
  /** If the keys cannot be had: "fail", the default, or "send" in the clear with an `error` event. */
  readonly onFailure?: "fail" | "send" | undefined;
}

/** How a consumer or reader finds its private keys. */
export interface DecryptionOptions {
  /** Gives `undefined`, or throws, for a name whose key this consumer does not hold. */
  privateKey?(
    name: string,
    metadata: Readonly<Record<string, string>>,
  ): KeyMaterial | undefined | Promise<KeyMaterial | undefined>;
  /**
   * For a message that cannot be decrypted. "fail", the default, withholds it and leaves it unacked; "discard" acks it;
   * "consume" hands over the entry as it is stored, with `encryption.decrypted` false.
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
  /** Chunks are encrypted one by one, so without the key each is handed over by itself. This says which one it is. */
  readonly chunk?: { readonly uuid: string; readonly index: number; readonly count: number } | undefined;
}
