/** How payloads are compressed. */
export type CompressionType = "None" | "Zlib" | "LZ4" | "ZSTD" | "SNAPPY";

/**
 * What happens when a producer cannot get its keys. With "FAIL", `createProducer` fails. With "SEND", each send fails.
 * A message is never sent unencrypted.
 */
export type ProducerCryptoFailureAction = "FAIL" | "SEND";

/**
 * What happens to a message that cannot be decrypted. "FAIL" does not deliver it and leaves it unacked. "DISCARD" acks
 * it. "CONSUME" delivers it as it is stored.
 */
export type ConsumerCryptoFailureAction = "FAIL" | "DISCARD" | "CONSUME";

/** An RSA key in PEM, and the metadata that travels with each message. */
export interface EncryptionKeyInfo {
  key: Buffer;
  metadata: { [key: string]: string };
}

/** A message's data key, wrapped for the recipient named `key`. */
export interface EncryptionKey {
  key: string;
  value: Buffer;
  metadata: { [key: string]: string };
}

/** What an application needs to decrypt a message by itself. */
export interface EncryptionContext {
  keys: EncryptionKey[];
  /** The initialisation vector. */
  param: Buffer;
  algorithm: string;
  compressionType: CompressionType;
  uncompressedMessageSize: number;
  /** -1 unless the entry is a batch. */
  batchSize: number;
  isDecryptionFailed: boolean;
}

/** Supplies keys. Extend it, and override the methods that are needed. */
export declare class CryptoKeyReader {
  /** Called by a producer for each of its `encryptionKeys`. */
  getPublicKey(keyName: string, metadata: { [key: string]: string }): EncryptionKeyInfo;
  /** Called by a consumer for each key name of a message, until a returned key decrypts the message. */
  getPrivateKey(keyName: string, metadata: { [key: string]: string }): EncryptionKeyInfo;
}
