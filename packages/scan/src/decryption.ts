import type { DecryptionKeys } from "@pulsekit/contracts";
import type { OptionReader } from "@pulsekit/support";

/**
 * Checks the `decryption` option of a table or a query. The caller may pass a consumer's `decryption`. Its `onFailure`
 * is ignored, because with "consume", ciphertext would be mistaken for a row.
 */
export function readDecryption<Options extends { readonly decryption?: DecryptionKeys | undefined }>(
  options: OptionReader<Options>,
): DecryptionKeys | undefined {
  const keys = options.checked(
    "decryption",
    "an object with the function privateKey",
    (given) => typeof given.privateKey === "function",
  );
  return keys && { privateKey: (name, metadata) => keys.privateKey?.(name, metadata) };
}
