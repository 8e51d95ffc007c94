/** How payloads are compressed. */
export type CompressionType = "None" | "Zlib" | "LZ4" | "ZSTD" | "SNAPPY";

/** What fails when a producer cannot get its keys: `createProducer`, or each send. Nothing is sent in the clear. */
export type ProducerCryptoFailureAction = "FAIL" | "SEND";

/** What becomes of a message that cannot be decrypted: withheld and unacked, acked, or handed over as it is stored. */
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
  /** Asked by a producer for each of its `encryptionKeys`. */
  getPublicKey(keyName: string, metadata: { [key: string]: string }): EncryptionKeyInfo;
  /** Asked by a consumer for each recipient of a message, until one fits. */
  getPrivateKey(keyName: string, metadata: { [key: string]: string }): EncryptionKeyInfo;
}
