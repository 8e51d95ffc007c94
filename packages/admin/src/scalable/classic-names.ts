// Pulsar treats a classic and a scalable topic with the same local name as separate topics, unless one was migrated to
// the other. Here each is called the other's twin.
import { describeError, parseTopicName } from "@pulsekit/contracts";
import { isScalableName, logWarning, noop } from "@pulsekit/support";
import { AdminError } from "../error.ts";
import { namespaceSegments } from "../paths.ts";
import { type Call, parseAnswer, type Rest } from "../rest.ts";
import { findLayout, isMigrated, readLayout, type ScalableTopicLayout } from "./layout.ts";
import { hasReachableName, scalableTwin, sendScalable } from "./routes.ts";
import { askAside } from "./side-question.ts";

/** A live view lists the topics every few seconds, so each admin client warns only once. */
const warned = new WeakSet<Rest>();

/**
 * The layout of the scalable topic that has this classic topic's local name. `undefined` if there is no such topic, or
 * if the broker does not answer.
 */
export async function findTwin(rest: Rest, topic: string, call: Call): Promise<ScalableTopicLayout | undefined> {
  const { persistent, partition } = parseTopicName(topic);
  if (!persistent || partition >= 0 || !hasReachableName(topic)) return undefined;
  return (await askAside(rest, call, (aside) => readLayout(rest, scalableTwin(topic), aside))).value;
}

/**
 * Runs a call on a classic name, and refuses if the topic has been migrated. Its classic routes would still answer, but
 * only for the old partitions. If only a scalable topic has the name, the error says so.
 */
export async function onClassicName<T>(rest: Rest, topic: string, call: Call, work: () => Promise<T>): Promise<T> {
  const { action, signal } = call;
  const twin = await findTwin(rest, topic, call);
  if (!twin) return work();
  if (isMigrated(twin)) {
    const problem = `it has been migrated to a scalable topic. Use the name ${twin.topic}`;
    throw new AdminError("PRECONDITION_FAILED", `Could not ${action}: ${problem}`);
  }
  const hint = `For the scalable topic, use the name ${twin.topic}`;
  // Check that the classic topic exists, because some routes would create it and report success. The check is skipped
  // if the listing fails, as the role may not be allowed to list topics.
  const classic = await listClassicKinds(rest, parseTopicName(topic).namespace, { action, signal }).catch(noop);
  if (classic && !classic.stored.has(classicTwin(topic)))
    throw new AdminError("NOT_FOUND", `Could not ${action}: there is no such classic topic. ${hint}`);
  return work().catch((cause: unknown) => {
    if (!(cause instanceof AdminError && cause.code === "NOT_FOUND")) throw cause;
    throw new AdminError("NOT_FOUND", `${cause.message}. ${hint}`, { cause, status: cause.status });
  });
}

/**
 * `stored` leaves out a partitioned topic that has no partitions left. The broker may have deleted them as inactive. It
 * may also have deleted them as drained segments of a migrated topic, and the layout then no longer shows the
 * migration.
 */
async function listClassicKinds(
  rest: Rest,
  namespace: string,
  call: Call,
): Promise<Record<"all" | "stored", Set<string>>> {
  const path = `/persistent/${namespaceSegments(namespace)}`;
  const read = async (route: string): Promise<string[]> =>
    (await rest.get<string[]>(route, call)).map((name) => parseTopicName(name).parent);
  const [stored, partitioned] = await Promise.all([read(path), read(`${path}/partitioned`)]);
  return { all: new Set([...stored, ...partitioned]), stored: new Set(stored) };
}

/** The full names of a namespace's persistent topics, sorted. */
export async function listClassic(rest: Rest, namespace: string, call: Call): Promise<string[]> {
  return [...(await listClassicKinds(rest, namespace, call)).all].sort();
}

export async function listScalable(rest: Rest, namespace: string, call: Call): Promise<string[]> {
  const text = await sendScalable(rest, "GET", `/scalable/${namespaceSegments(namespace)}`, call);
  const names = parseAnswer<string[] | null>(text, call);
  if (Array.isArray(names) && names.every((name) => typeof name === "string" && isScalableName(name)))
    return names.sort();
  throw new AdminError("BAD_RESPONSE", `Could not ${call.action}: the answer is no list of scalable topics`);
}

/**
 * Classic and scalable topics, sorted. A migrated topic appears once, by its `topic://` name. Warns if only the classic
 * topics could be listed.
 */
export async function listBothKinds(rest: Rest, namespace: string, call: Call): Promise<string[]> {
  const { all: names, stored } = await listClassicKinds(rest, namespace, call);
  const { value: scalable = [], failure } = await askAside(rest, call, (aside) => listScalable(rest, namespace, aside));
  if (failure) warnUnlisted(rest, namespace, failure);
  for (const topic of scalable) {
    const classic = classicTwin(topic);
    const layout = names.has(classic) ? await findTwin(rest, topic, call) : undefined;
    if (layout && (isMigrated(layout) || !stored.has(classic))) names.delete(classic);
  }
  return [...names, ...scalable].sort();
}

function warnUnlisted(rest: Rest, namespace: string, failure: unknown): void {
  if (warned.has(rest)) return;
  warned.add(rest);
  const message = `Any scalable topics of ${namespace} are left out. ${describeError(failure)}`;
  logWarning("SCALABLE_TOPICS_UNLISTED", message, undefined);
}

/** The `persistent://` name with the namespace and the local name of `topic`. */
export function classicTwin(topic: string): string {
  const { namespace, localName } = parseTopicName(topic);
  return `persistent://${namespace}/${localName}`;
}

/** Throws `NOT_FOUND` if the namespace is missing. */
export async function hasClassicTwin(rest: Rest, topic: string, call: Call): Promise<boolean> {
  return (await listClassic(rest, parseTopicName(topic).namespace, call)).includes(classicTwin(topic));
}

/**
 * Refuses a `topic://` name if only a classic topic has that local name. Pulsar keeps one schema for both kinds, so the
 * call would act on the classic topic's schema.
 */
export async function requireOwnSchema(rest: Rest, topic: string, { action, signal }: Call): Promise<void> {
  const call = { action, signal };
  if ((await findLayout(rest, topic, call)) || !(await hasClassicTwin(rest, topic, call))) return;
  const problem = `there is no such scalable topic, and the schema of that name belongs to ${classicTwin(topic)}`;
  throw new AdminError("PRECONDITION_FAILED", `Could not ${action}: ${problem}`);
}
