import type { WaitOptions } from "@pulsekit/contracts";
import { warnOfUnknownOptions } from "@pulsekit/support";
import { AdminError } from "../error.ts";
import { type DeleteOptions, readDeleteOptions, requireInteger, signalOf } from "../options.ts";
import { type AppliedOptions, readAppliedOptions } from "../policies/calls.ts";
import { type Call, parseAnswer, type Rest } from "../rest.ts";
import { requireShape } from "../shape.ts";
import { AUTO_SCALE_SHAPE, type AutoScalePolicy } from "./auto-scale.ts";
import { listClassic, listScalable } from "./classic-names.ts";
import { readLayout, type ScalableTopicLayout, type SegmentLayout } from "./layout.ts";
import { createScalable, deleteScalable, MAX_SEGMENTS, migrate } from "./lifecycle.ts";
import { scalableName, scalablePath, sendScalable } from "./routes.ts";
import type { ScalableTopicStats } from "./stats.ts";

/** The options of `scalableTopics.create`. */
export interface CreateScalableOptions extends WaitOptions {
  /** The number of segments that the topic starts with. Default 1. */
  readonly segments?: number | undefined;
  /** Default: none. */
  readonly properties?: Readonly<Record<string, string>> | undefined;
  /** Default: the namespace's or the broker's policy, under which Pulsar merges idle segments. */
  readonly autoScale?: AutoScalePolicy | undefined;
}

/**
 * Manages the scalable topics of Pulsar 5. On an older broker, calls fail with `UNSUPPORTED`. In these calls, a name
 * without a scheme, such as "orders", stands for the `topic://` name.
 */
export interface ScalableTopicsAdmin {
  /** Fails with `CONFLICT` if a classic or scalable topic already has the name. */
  create(topic: string, options?: CreateScalableOptions): Promise<void>;
  /** The `topic://` names of a namespace's scalable topics, sorted. The default namespace is "public/default". */
  list(namespace?: string, options?: WaitOptions): Promise<string[]>;
  inspect(topic: string, options?: WaitOptions): Promise<ScalableTopicLayout>;
  stats(topic: string, options?: WaitOptions): Promise<ScalableTopicStats>;
  /** Seals an active segment, and returns the two new segments that each take half of its hash range. */
  split(topic: string, segment: number, options?: WaitOptions): Promise<SegmentLayout[]>;
  /** Seals two active segments with adjacent hash ranges, and returns the new segment that takes both ranges. */
  merge(topic: string, first: number, second: number, options?: WaitOptions): Promise<SegmentLayout>;
  /** Seals an active segment, and returns a new one with the same hash range and this many buckets (1 to 1,024). */
  rebucket(topic: string, segment: number, buckets: number, options?: WaitOptions): Promise<SegmentLayout>;
  /**
   * Turns a classic topic into a scalable one, with its messages and subscriptions. This cannot be undone, and the
   * classic name accepts no more messages. While the topic has clients, the call fails with `CONFLICT` unless `force`
   * is set.
   */
  migrate(
    topic: string,
    options?: WaitOptions & { readonly force?: boolean | undefined },
  ): Promise<ScalableTopicLayout>;
  /** The topic must have no producers or consumers, unless `force` is set. */
  delete(topic: string, options?: DeleteOptions): Promise<void>;
  /** The topic's own policy, or `undefined` if it has none. With `applied`, the policy in force. */
  getAutoScalePolicy(topic: string, options?: AppliedOptions): Promise<AutoScalePolicy | undefined>;
  /** Replaces the whole policy. */
  setAutoScalePolicy(topic: string, policy: AutoScalePolicy, options?: WaitOptions): Promise<void>;
  /**
   * Removes the topic's policy, so that the namespace's or the broker's applies. It is not an error if none was set.
   */
  removeAutoScalePolicy(topic: string, options?: WaitOptions): Promise<void>;
}

const MAX_BUCKETS = 1024;
const CREATE_OPTIONS = { segments: true, properties: true, autoScale: true, signal: true } as const;
const PROPERTIES_SHAPE = { type: "object", additionalProperties: { type: "string" } } as const;

export function scalableTopicsAdmin(rest: Rest): ScalableTopicsAdmin {
  /** The topic's full name, and the call for a method that has no option but its signal. */
  const begin = (method: string, verb: string, given: string, options: WaitOptions | undefined): [string, Call] => {
    const topic = scalableName(given);
    return [topic, { action: `${verb} ${topic}`, signal: signalOf(`scalableTopics.${method}`, options) }];
  };
  const policyPath = (topic: string): string => `${scalablePath(topic)}/autoScalePolicy`;
  const calls: ScalableTopicsAdmin = {
    async create(given, options = {}) {
      warnOfUnknownOptions("scalableTopics.create", options, CREATE_OPTIONS);
      const { segments = 1, properties, autoScale, signal } = options;
      const topic = scalableName(given);
      if (properties !== undefined) requireShape("properties", PROPERTIES_SHAPE, properties);
      if (autoScale !== undefined) requireShape("autoScale", AUTO_SCALE_SHAPE, autoScale);
      const call = { action: `create topic ${topic}`, body: properties, signal };
      await createScalable(rest, topic, requireInteger("segments", segments, 1, MAX_SEGMENTS), call);
      if (autoScale === undefined) return;
      const action = `set the auto-scale policy of ${topic}, which has been created without it`;
      await sendScalable(rest, "POST", policyPath(topic), { action, body: autoScale, signal });
    },
    async list(namespace = "public/default", options) {
      const call = {
        action: `list the scalable topics of ${namespace}`,
        signal: signalOf("scalableTopics.list", options),
      };
      const names = await listScalable(rest, namespace, call);
      // Pulsar returns an empty list for a namespace that does not exist. Listing its classic topics fails in that
      // case.
      if (names.length === 0) await listClassic(rest, namespace, call);
      return names;
    },
    inspect: async (given, options) => readLayout(rest, ...begin("inspect", "inspect", given, options)),
    async stats(given, options) {
      const [topic, call] = begin("stats", "read the stats of", given, options);
      await readLayout(rest, topic, call);
      return rest.get(`${scalablePath(topic)}/stats`, call);
    },
    async split(given, id, options) {
      const [topic, call] = begin("split", `split segment ${id} of`, given, options);
      return rescale(rest, topic, [id], `split/${id}`, call);
    },
    async merge(given, first, second, options) {
      const [topic, call] = begin("merge", `merge segments ${first} and ${second} of`, given, options);
      return (await rescale(rest, topic, [first, second], `merge/${first}/${second}`, call))[0];
    },
    async rebucket(given, id, buckets, options) {
      const [topic, call] = begin("rebucket", `rebucket segment ${id} of`, given, options);
      const route = `rebucket/${id}?bucketCount=${requireInteger("buckets", buckets, 1, MAX_BUCKETS)}`;
      return (await rescale(rest, topic, [id], route, call))[0];
    },
    async migrate(given, options) {
      const { query, signal } = readDeleteOptions("scalableTopics.migrate", options);
      const topic = await migrate(rest, given, query, { action: `migrate ${given}`, signal });
      return calls.inspect(topic, { signal });
    },
    async delete(given, options) {
      const { query, signal } = readDeleteOptions("scalableTopics.delete", options);
      const topic = scalableName(given);
      await deleteScalable(rest, topic, query, { action: `delete topic ${topic}`, signal });
    },
    async getAutoScalePolicy(given, options) {
      const { applied, signal } = readAppliedOptions("scalableTopics.getAutoScalePolicy", options);
      if (applied) return (await calls.stats(given, { signal })).autoScale?.policy;
      const [topic, call] = begin("getAutoScalePolicy", "read the auto-scale policy of", given, { signal });
      const text = await sendScalable(rest, "GET", policyPath(topic), call);
      return text === "" ? undefined : (parseAnswer<AutoScalePolicy | null>(text, call) ?? undefined);
    },
    async setAutoScalePolicy(given, policy, options) {
      const [topic, call] = begin("setAutoScalePolicy", "set the auto-scale policy of", given, options);
      requireShape("autoScale", AUTO_SCALE_SHAPE, policy);
      await sendScalable(rest, "POST", policyPath(topic), { ...call, body: policy });
    },
    async removeAutoScalePolicy(given, options) {
      const [topic, call] = begin("removeAutoScalePolicy", "remove the auto-scale policy of", given, options);
      await sendScalable(rest, "DELETE", policyPath(topic), call);
    },
  };
  return calls;
}

/**
 * Seals these segments, and returns their children. The segments are checked first, because Pulsar answers with a
 * server error for any segment that is unsuitable.
 */
async function rescale(
  rest: Rest,
  topic: string,
  ids: readonly number[],
  route: string,
  call: Call,
): Promise<[SegmentLayout, ...SegmentLayout[]]> {
  for (const id of ids) requireInteger("A segment's id", id, 0);
  requireFit(await readLayout(rest, topic, call), ids, call);
  await rest.send("POST", `${scalablePath(topic)}/${route}`, call).catch(async (error: unknown) => {
    // Pulsar may have changed the layout by itself in between.
    if (error instanceof AdminError && /non-active|not active/i.test(error.message))
      requireFit(await readLayout(rest, topic, call), ids, call);
    throw error;
  });
  const after = { ...call, action: `read the new layout of ${topic}` };
  const { segments } = await readLayout(rest, topic, after);
  const [first, ...others] = segments.filter(({ parents }) => parents.some((id) => ids.includes(id)));
  if (!first) throw new AdminError("BAD_RESPONSE", `Could not ${after.action}: it lacks the new segments`);
  return [first, ...others];
}

function requireFit({ segments }: ScalableTopicLayout, ids: readonly number[], { action }: Call): void {
  const active = segments.filter(({ sealed }) => !sealed).sort((a, b) => a.hashStart - b.hashStart);
  const refusal = (code: "NOT_FOUND" | "PRECONDITION_FAILED", problem: string): AdminError => {
    const order = `The active segments, in the order of their ranges, are ${active.map(({ id }) => id).join(", ")}`;
    return new AdminError(code, `Could not ${action}: ${problem}. ${order}`);
  };
  const [first = 0, second] = ids.map((id) => {
    const found = segments.find((each) => each.id === id);
    if (!found) throw refusal("NOT_FOUND", `there is no segment ${id}`);
    if (found.sealed) throw refusal("PRECONDITION_FAILED", `segment ${id} is sealed`);
    return active.indexOf(found);
  });
  if (second !== undefined && Math.abs(first - second) !== 1)
    throw refusal("PRECONDITION_FAILED", "only two neighbours can be merged");
}
