import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import { PulsekitError, type Store } from "@pulsekit/contracts";
import { storeError } from "./errors.ts";
import { lockFolder } from "./folder-lock.ts";
import { OpenLmdbStore } from "./open-store.ts";

/**
 * A store in a folder on a local disk, for the `store` option of a table view or of the embedded broker. The folder is
 * created when the store is first opened, and only the folder's owner can read it. A relative path is resolved when you
 * call this function.
 */
export function lmdbStore(folder: string): Store {
  if (typeof folder !== "string" || folder.trim() === "" || folder.includes("\0"))
    throw new PulsekitError("INVALID_OPTION", 'lmdbStore takes the path of a folder, such as "./state/customers"');
  const name = resolve(folder);
  return {
    name,
    async open({ signal } = {}) {
      signal?.throwIfAborted();
      let unlock: (() => Promise<void>) | undefined;
      try {
        if (!process.arch.endsWith("64")) throw new Error(`its format is for 64-bit machines, and not ${process.arch}`);
        await mkdir(name, { recursive: true, mode: 0o700 });
        unlock = await lockFolder(name);
        signal?.throwIfAborted();
        return new OpenLmdbStore(name, unlock);
      } catch (error) {
        await unlock?.();
        signal?.throwIfAborted();
        throw storeError(name, error);
      }
    },
  };
}
