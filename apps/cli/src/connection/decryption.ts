import { createPrivateKey, type KeyObject } from "node:crypto";
import type { DecryptionKeys } from "@pulsekit/contracts";
import { UsageError } from "../failure.ts";
import type { DecryptionFlags } from "./flags.ts";
import { readPem } from "./security.ts";

const FLAG = "--decryption-key";
/**
 * Matches `NAME=FILE`. A name has no slash, so `./a=b.pem` is a file. A name has no space either, so a pasted key is
 * never mistaken for a name.
 */
const NAMED = /^([^\s/\\=]+)=(.+)$/;

/** Reads the key files before connecting, so that a bad file fails once, at the start, instead of for each message. */
export async function decryptionOf({ decryptionKey = [] }: DecryptionFlags): Promise<DecryptionKeys> {
  const keys = new Map<string | undefined, KeyObject>();
  for (const argument of decryptionKey) {
    const [, name, path = argument] = NAMED.exec(argument) ?? [];
    if (keys.has(name)) throw new UsageError(`With several keys, give each its own name: ${FLAG} NAME=FILE`);
    keys.set(name, await readKey(path));
  }
  return {
    privateKey(name) {
      const key = keys.get(name) ?? keys.get(undefined);
      if (!key) throw new Error(`give it with ${FLAG}`);
      return key;
    },
  };
}

async function readKey(path: string): Promise<KeyObject> {
  const pem = await readPem(FLAG, path);
  try {
    const key = createPrivateKey(pem ?? "");
    if (key.asymmetricKeyType === "rsa") return key;
  } catch {
    // OpenSSL's own message names no cause that a person could act on.
  }
  throw new UsageError(`${FLAG} needs an RSA private key without a passphrase, and ${JSON.stringify(path)} has none`);
}
