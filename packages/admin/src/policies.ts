import type { WaitOptions } from "@pulsekit/contracts";
import { warnOfUnknownOptions } from "@pulsekit/support";
import { requireInteger, signalOf } from "./options.ts";
import { pollUntilApplied } from "./poll.ts";
import type { Call, Rest } from "./rest.ts";

/** How much a topic keeps of what no subscription needs. -1 is no limit; 0 for both keeps nothing. */
export interface Retention {
  readonly timeMinutes: number;
  readonly sizeMb: number;
}

/** The policies that a topic and a namespace both have. A topic's own come before its namespace's. */
export interface Policies {
  /** `undefined` if none is set at this level. */
  getRetention(name: string, options?: WaitOptions): Promise<Retention | undefined>;
  setRetention(name: string, retention: Retention, options?: WaitOptions): Promise<void>;
  /** On a namespace, it takes effect a moment after this resolves. On a topic, it has taken effect. */
  setDeduplication(name: string, enabled: boolean, options?: WaitOptions): Promise<void>;
  /** The broker compacts by itself once this many bytes are uncompacted. 0 turns that off. */
  setCompactionThreshold(name: string, bytes: number, options?: WaitOptions): Promise<void>;
}

/** Pulsar spells the same policy differently at the two levels. */
export interface PolicyRoutes {
  readonly group: "topics" | "namespaces";
  readonly path: (name: string) => string;
  readonly deduplication: string;
  readonly thresholdMethod: "PUT" | "POST";
  /** Whether the broker answers before it shows the new value. */
  readonly lags: boolean;
}

export interface RetentionBody {
  readonly retentionTimeInMinutes: number;
  readonly retentionSizeInMB: number;
}

export function toRetention(body: RetentionBody | undefined): Retention | undefined {
  return body && { timeMinutes: body.retentionTimeInMinutes, sizeMb: body.retentionSizeInMB };
}

export function policies(rest: Rest, { group, path, deduplication, thresholdMethod, lags }: PolicyRoutes): Policies {
  async function set(method: "PUT" | "POST", route: string, call: Call): Promise<void> {
    await rest.send(method, route, call);
    if (!lags) return;
    // Pulsar 3.0 builds a topic's next policies from those that it shows, so a change made too soon would undo this one.
    const read = { ...call, body: undefined };
    await pollUntilApplied(call, async () => shows(await rest.getOptional(route, read), call.body));
  }

  return {
    async getRetention(name, options) {
      const signal = signalOf(`${group}.getRetention`, options);
      const call = { action: `read the retention of ${name}`, signal };
      return toRetention(await rest.getOptional<RetentionBody>(`${path(name)}/retention`, call));
    },
    async setRetention(name, retention, options) {
      const signal = signalOf(`${group}.setRetention`, options);
      warnOfUnknownOptions(`The retention of ${group}.setRetention`, retention, { timeMinutes: true, sizeMb: true });
      const { timeMinutes, sizeMb } = retention;
      const body: RetentionBody = {
        retentionTimeInMinutes: requireInteger("timeMinutes", timeMinutes, -1),
        retentionSizeInMB: requireInteger("sizeMb", sizeMb, -1),
      };
      await set("POST", `${path(name)}/retention`, { action: `set the retention of ${name}`, body, signal });
    },
    async setDeduplication(name, enabled, options) {
      const signal = signalOf(`${group}.setDeduplication`, options);
      const call = { action: `set deduplication on ${name}`, body: enabled, signal };
      await set("POST", `${path(name)}/${deduplication}`, call);
    },
    async setCompactionThreshold(name, bytes, options) {
      const signal = signalOf(`${group}.setCompactionThreshold`, options);
      const body = requireInteger("bytes", bytes, 0, Number.MAX_SAFE_INTEGER);
      const call = { action: `set the compaction threshold of ${name}`, body, signal };
      await set(thresholdMethod, `${path(name)}/compactionThreshold`, call);
    },
  };
}

/** The broker may add fields of its own. */
function shows(shown: unknown, sent: unknown): boolean {
  if (typeof sent !== "object" || sent === null || typeof shown !== "object" || shown === null) return shown === sent;
  return Object.entries(sent).every(([name, value]) => Reflect.get(shown, name) === value);
}
