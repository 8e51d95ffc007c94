import type { WaitOptions } from "@pulsekit/contracts";
import { warnOfUnknownOptions } from "@pulsekit/support";
import { requireInteger, signalOf } from "./options.ts";
import { PolicyStore } from "./policies/store.ts";
import type { Level } from "./policies/table.ts";
import type { Rest } from "./rest.ts";

/**
 * How long a topic keeps messages that no subscription needs, and up to what size. -1 means no limit. 0 for both keeps
 * nothing.
 */
export interface Retention {
  readonly timeMinutes: number;
  readonly sizeMb: number;
}

/** The policies that topics and namespaces both have. A topic's own policy overrides its namespace's. */
export interface Policies {
  /** `undefined` if none is set at this level. */
  getRetention(name: string, options?: WaitOptions): Promise<Retention | undefined>;
  setRetention(name: string, retention: Retention, options?: WaitOptions): Promise<void>;
  /** On a topic, the change is in effect when this resolves. On a namespace, it takes effect a moment later. */
  setDeduplication(name: string, enabled: boolean, options?: WaitOptions): Promise<void>;
  /** The broker compacts by itself once this many bytes are uncompacted. 0 turns that off. */
  setCompactionThreshold(name: string, bytes: number, options?: WaitOptions): Promise<void>;
}

export function policies(rest: Rest, level: Level): Policies {
  const store = (call: string, name: string, action: string, options: WaitOptions | undefined): PolicyStore =>
    new PolicyStore(rest, level, name, { action: `${action} ${name}`, signal: signalOf(`${level}.${call}`, options) });
  return {
    getRetention: async (name, options) =>
      (await store("getRetention", name, "read the retention of", options).own("retention")) as Retention | undefined,
    async setRetention(name, retention, options) {
      warnOfUnknownOptions(`The retention of ${level}.setRetention`, retention, { timeMinutes: true, sizeMb: true });
      await store("setRetention", name, "set the retention of", options).set("retention", {
        timeMinutes: requireInteger("timeMinutes", retention.timeMinutes, -1),
        sizeMb: requireInteger("sizeMb", retention.sizeMb, -1),
      });
    },
    async setDeduplication(name, enabled, options) {
      await store("setDeduplication", name, "set deduplication on", options).set("deduplication", enabled);
    },
    async setCompactionThreshold(name, bytes, options) {
      const threshold = store("setCompactionThreshold", name, "set the compaction threshold of", options);
      await threshold.set("compactionThresholdBytes", requireInteger("bytes", bytes, 0, Number.MAX_SAFE_INTEGER));
    },
  };
}
