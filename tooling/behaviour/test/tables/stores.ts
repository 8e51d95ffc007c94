import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lmdbStore } from "@pulsekit/store-lmdb";
import { text, watch } from "./rows.ts";

/** A folder that goes when the test ends. */
export function ownFolder(own) {
  const folder = mkdtempSync(join(tmpdir(), "pulsekit-table-"));
  own({ close: () => rmSync(folder, { recursive: true, force: true }) });
  return folder;
}

/** Gives a function that starts a view on one store, closes it, and tells what it held, decoded and reported. */
export function restarts(own, client, topic) {
  const store = lmdbStore(ownFolder(own));
  return async ({ source = client, ...options } = {}) => {
    const [decoded, reported] = [[], []];
    const decode = (message) => {
      decoded.push(message.key);
      return text.decode(message, source);
    };
    const onError = ({ code }, { reason }) => reported.push(reason ? `${code}: ${reason}` : code);
    const { view, rows } = await watch(source, own, { topic, store, schema: { ...text, decode }, onError, ...options });
    await view.refresh();
    const result = { rows: rows(), decoded, reported };
    await view.close();
    return result;
  };
}
