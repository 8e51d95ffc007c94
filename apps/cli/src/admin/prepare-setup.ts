import { counted } from "@pulsekit/support";
import { writeNote } from "../terminal/output.ts";

/**
 * Reads a set-up file before a broker is started, so that a mistake shows at once. Returns a function that applies it.
 */
export async function prepareSetup(file: string): Promise<(adminUrl: string, signal: AbortSignal) => Promise<void>> {
  const { createAdmin, readSetup } = await import("@pulsekit/admin");
  const document = await readSetup(file);
  return async (adminUrl, signal) => {
    const { changes } = await createAdmin(adminUrl).apply(document, { signal });
    writeNote(`Applied ${file}: ${counted(changes, "change")}`);
  };
}
