import type { TableSource } from "@pulsekit/contracts";
import { Scanner, type ScannerOptions } from "@pulsekit/scan";

/**
 * Runs `look` with a temporary scanner. Use it to read the plain log before the table's own reader is open, because the
 * table's scanner would keep its first reader open.
 */
export async function withOwnScanner<Result>(
  source: TableSource,
  options: ScannerOptions,
  look: (scanner: Scanner) => Promise<Result>,
): Promise<Result> {
  const scanner = new Scanner(source, options);
  try {
    return await look(scanner);
  } finally {
    await scanner.close();
  }
}
