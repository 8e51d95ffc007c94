import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface Closable {
  close(): Promise<void>;
}

/** Gives `start` a temporary folder, which goes when `start` fails or its result is closed. */
export async function inScratchFolder<T extends Closable>(start: (directory: string) => Promise<T>): Promise<T> {
  const directory = await mkdtemp(join(tmpdir(), "pulsekit-"));
  const remove = () => rm(directory, { recursive: true, force: true });
  try {
    const started = await start(directory);
    return { ...started, close: () => started.close().finally(remove) };
  } catch (error) {
    await remove();
    throw error;
  }
}
