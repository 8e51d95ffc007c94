import type { KeyObject } from "node:crypto";

/** Finds the private keys for an encrypted topic. */
export interface DecryptionKeys {
  /**
   * Returns the RSA private key with this name, as PEM contents or a `KeyObject`. If you do not have that key, return
   * `undefined` or throw.
   */
  privateKey?(
    name: string,
    metadata: Readonly<Record<string, string>>,
  ): string | Buffer | KeyObject | undefined | Promise<string | Buffer | KeyObject | undefined>;
}
