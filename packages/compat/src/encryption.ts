import { readFile } from "node:fs/promises";
import type { DecryptionOptions, EncryptionInfo, EncryptionOptions } from "@pulsekit/client";
import { COMPRESSIONS, type CompressionType } from "./compression.ts";
import { compatError, invalidOption } from "./errors.ts";

/** What a producer does when it cannot get its keys: fail, or send in the clear. */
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
export class CryptoKeyReader {
  /** Asked by a producer for each of its `encryptionKeys`. */
  getPublicKey(keyName: string, _metadata: { [key: string]: string }): EncryptionKeyInfo {
    throw compatError("ENCRYPTION_FAILED", `No public key "${keyName}": override CryptoKeyReader.getPublicKey`);
  }

  /** Asked by a consumer for each recipient of a message, until one fits. */
  getPrivateKey(keyName: string, _metadata: { [key: string]: string }): EncryptionKeyInfo {
    throw compatError("DECRYPTION_FAILED", `No private key "${keyName}": override CryptoKeyReader.getPrivateKey`);
  }
}

export const PRODUCER_CRYPTO_ACTIONS = { FAIL: "fail", SEND: "send" } as const;
export const CONSUMER_CRYPTO_ACTIONS = { FAIL: "fail", DISCARD: "discard", CONSUME: "consume" } as const;

export function encryptionOf(config: {
  publicKeyPath?: string;
  encryptionKey?: string;
  encryptionKeys?: string[];
  cryptoKeyReader?: CryptoKeyReader;
  cryptoFailureAction?: ProducerCryptoFailureAction;
}): EncryptionOptions | undefined {
  const { publicKeyPath, encryptionKey, encryptionKeys, cryptoKeyReader: reader, cryptoFailureAction } = config;
  const keys = [...new Set([...(encryptionKey ? [encryptionKey] : []), ...(encryptionKeys ?? [])])].sort();
  const fromFile = publicKeyPath ? () => readFile(publicKeyPath) : undefined;
  const publicKey = reader ? (name: string) => reader.getPublicKey(name, {}) : fromFile;
  if (!publicKey && keys.length === 0) return undefined;
  if (!publicKey || keys.length === 0) {
    throw invalidOption(
      "Encryption needs both key names (encryptionKey or encryptionKeys) and their source (publicKeyPath or cryptoKeyReader)",
    );
  }
  return { keys, publicKey, onFailure: PRODUCER_CRYPTO_ACTIONS[cryptoFailureAction ?? "FAIL"] };
}

export function decryptionOf(config: {
  privateKeyPath?: string;
  cryptoKeyReader?: CryptoKeyReader;
  cryptoFailureAction?: ConsumerCryptoFailureAction;
}): DecryptionOptions {
  const { privateKeyPath, cryptoKeyReader: reader, cryptoFailureAction } = config;
  const fromFile = privateKeyPath ? () => readFile(privateKeyPath) : undefined;
  return {
    privateKey: reader ? (name, metadata) => reader.getPrivateKey(name, { ...metadata })?.key : fromFile,
    onFailure: CONSUMER_CRYPTO_ACTIONS[cryptoFailureAction ?? "FAIL"],
  };
}

export function encryptionContextOf(info: EncryptionInfo): EncryptionContext {
  const types = Object.keys(COMPRESSIONS) as CompressionType[];
  return {
    keys: info.keys.map((each) => ({
      key: each.name,
      value: Buffer.from(each.wrappedKey),
      metadata: { ...each.metadata },
    })),
    param: Buffer.from(info.iv ?? []),
    // No client fills in this field of the protocol.
    algorithm: "",
    compressionType: types.find((type) => COMPRESSIONS[type] === info.compression) ?? "None",
    uncompressedMessageSize: info.uncompressedSize ?? 0,
    batchSize: info.batchSize ?? -1,
    isDecryptionFailed: !info.decrypted,
  };
}
