import { readFile } from "node:fs/promises";
import type { DecryptionOptions, EncryptionInfo, EncryptionOptions } from "@pulsekit/client";
import { COMPRESSIONS } from "./compression.ts";
import { type ConfigReader, ofKind, textProperties } from "./config-reader.ts";
import { compatError, invalidOption } from "./errors.ts";
import type * as Api from "./types/api.ts";

export class CryptoKeyReader implements Api.CryptoKeyReader {
  getPublicKey(keyName: string, _metadata: { [key: string]: string }): Api.EncryptionKeyInfo {
    throw compatError("ENCRYPTION_FAILED", `No public key "${keyName}": override CryptoKeyReader.getPublicKey`);
  }

  getPrivateKey(keyName: string, _metadata: { [key: string]: string }): Api.EncryptionKeyInfo {
    throw compatError("DECRYPTION_FAILED", `No private key "${keyName}": override CryptoKeyReader.getPrivateKey`);
  }
}

const CONSUMER_ACTIONS = { FAIL: "fail", DISCARD: "discard", CONSUME: "consume" } as const;
const KEY_OPTIONS = ["publicKeyPath", "encryptionKey", "encryptionKeys", "cryptoKeyReader"] as const;
/** Matches the names of encryption options, including misspelt ones and those of other clients. */
const NAMES_ENCRYPTION = /encrypt|crypto_?key|public_?key/i;

/** `names` are all the options that were given. Throws where pulsar-client would silently send unencrypted. */
export function readEncryption(
  config: ConfigReader<Api.ProducerConfig>,
  names: readonly string[],
): EncryptionOptions | undefined {
  const [path, reader] = [config.text("publicKeyPath"), config.typed("cryptoKeyReader", "object")];
  const keys = [...new Set([config.text("encryptionKey") ?? [], config.texts("encryptionKeys")].flat())].sort();
  const fromFile = path ? () => readKey("publicKeyPath", path) : undefined;
  const publicKey = reader
    ? async (name: string) => withTextMetadata(await Promise.resolve(reader.getPublicKey(name, {})))
    : fromFile;
  if (publicKey && keys.length > 0) return { keys, publicKey, onFailure: "fail" };
  const asking = [...KEY_OPTIONS, ...names.filter((name) => NAMES_ENCRYPTION.test(name))].find((name) => {
    const value = config.raw(name as keyof Api.ProducerConfig);
    return Array.isArray(value) ? value.length > 0 : Boolean(value);
  });
  if (asking === undefined) return undefined;
  throw invalidOption(
    "Encryption needs both key names (encryptionKey or encryptionKeys) and their source (publicKeyPath or " +
      `cryptoKeyReader). With ${asking} as it is given, messages would be sent in the clear`,
  );
}

export function readDecryption<Config extends Pick<Api.ConsumerConfig, "privateKeyPath" | "cryptoFailureAction">>(
  config: ConfigReader<Config>,
  reader: Api.CryptoKeyReader | undefined,
): DecryptionOptions {
  const path = config.text("privateKeyPath");
  const fromFile = path ? () => readKey("privateKeyPath", path) : undefined;
  return {
    privateKey: reader ? (name, metadata) => reader.getPrivateKey(name, { ...metadata })?.key : fromFile,
    onFailure: config.choice("cryptoFailureAction", CONSUMER_ACTIONS) ?? "fail",
  };
}

/**
 * A `CryptoKeyReader` in plain JavaScript may return anything. This converts the metadata; the client checks the key.
 */
function withTextMetadata(info: Api.EncryptionKeyInfo): Api.EncryptionKeyInfo {
  if (info?.metadata === undefined) return info;
  const metadata = textProperties(ofKind("EncryptionKeyInfo", "metadata", info.metadata, "object"));
  return { key: info.key, metadata: metadata ?? {} };
}

/** People sometimes paste a key in place of its path, and Node's own error would then quote the key. */
function readKey(option: string, path: string): Promise<Buffer> {
  return readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Error(`Cannot read the file of ${option} (${code})`);
  });
}

export function encryptionContextOf(info: EncryptionInfo): Api.EncryptionContext {
  const types = Object.keys(COMPRESSIONS) as Api.CompressionType[];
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
