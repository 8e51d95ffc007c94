import type { KeyObject } from "node:crypto";

/** Finds the private keys for an encrypted topic. */
export interface DecryptionKeys {
  /** Gives an RSA key as PEM contents or a `KeyObject`. For a name whose key is not held, gives `undefined` or throws. */
  privateKey?(
    name: string,
    metadata: Readonly<Record<string, string>>,
  ): string | Buffer | KeyObject | undefined | Promise<string | Buffer | KeyObject | undefined>;
}
