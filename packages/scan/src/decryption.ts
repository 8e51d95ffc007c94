import type { DecryptionKeys } from "@pulsekit/contracts";
import type { OptionReader } from "@pulsekit/support";

/**
 * Checks the `decryption` option of a table or a query. It may be a consumer's, whose `onFailure` is left out here:
 * with "consume", ciphertext would pass for a row.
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
