import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "../random.ts";
import { becomes, within } from "../waiting.ts";
import { auditBacklog, auditLog } from "./audit.ts";
import { Brokers } from "./brokers.ts";
import { BROKER_KILLS, createFaults, type Fault } from "./faults.ts";
import { History, type Violation, type ViolationKind } from "./history.ts";
import { Network } from "./network.ts";
import { FIRST_PARTITIONS, TOPICS } from "./plan.ts";
import type { Tally } from "./queries.ts";
import type { Scene } from "./scene.ts";
import { type Deployment, Servers } from "./servers.ts";
import { TableHistory } from "./table-history.ts";
import { startWorkload, type Workload } from "./workload.ts";

/** For a recovery, and for each closing step. */
const LIMIT_MS = 120_000;
/** The part of faults that come before the clients have recovered from the last one. */
const OVERLAPPING = 0.25;

export interface ChaosOptions extends Deployment {
  readonly seed: number;
  readonly faults: readonly Fault[];
  /** Sending goes on until there are this many, and the faults are over. */
  readonly messages: number;
  /** The faults and the sending end after this long, even if they are not done. The checks follow as usual. */
  readonly durationMs?: number;
  /** Messages a second. */
  readonly rate: number;
  /** How long a delivery or an ack may be overdue at the end, before it counts as lost. Default 60,000. */
  readonly patienceMs?: number;
  /** Sees the network before any client does. */
  readonly tamper?: (network: Network) => void;
  readonly log?: (line: string) => void;
  /** Says that the servers are about to be closed, so that none is started again. */
  readonly closing?: AbortSignal;
}

export interface ChaosReport {
  readonly violations: Partial<Record<ViolationKind, Violation>>;
  readonly faults: Partial<Record<Fault, number>>;
  readonly totals: Record<
    | "messages"
    | "chunked"
    | "deduplicated"
    | "requests"
    | "compactions"
    | "reconnects"
    | "redirects"
    | "shutdowns"
    | "viewKills",
    number
  >;
  readonly observers: { readonly name: string; readonly deliveries: number; readonly repeats: number }[];
  /** The reads of the table that began during the faults. */
  readonly answers: Record<string, Tally>;
}

/** Runs the workload under faults, in a namespace of its own, and judges the history. */
export async function runChaos(options: ChaosOptions): Promise<ChaosReport> {
  const servers = new Servers(options, options.log);
  options.closing?.addEventListener("abort", () => servers.close());
  return runOn(servers, options).finally(() => servers.close());
}

async function runOn(servers: Servers, options: ChaosOptions): Promise<ChaosReport> {
  const { seed, log = () => {} } = options;
  const namespace = `public/chaos-${randomBytes(4).toString("hex")}`;
  const brokers = new Brokers(servers);
  await brokers.admin((admin) => admin.namespaces.create(namespace));
  await brokers.admin((admin) => admin.namespaces.setDeduplication(namespace, true));
  for (const topic of TOPICS)
    await brokers.admin((admin) => admin.topics.create(`${namespace}/${topic}`, { partitions: FIRST_PARTITIONS }));
  const network = await Network.start(
    options.brokers.map(({ url }) => url),
    options.proxy?.url,
  );
  options.tamper?.(network);
  const history = new History((text) => log(`VIOLATION ${text}`));
  const table = new TableHistory(history);
  const scene = { seed, namespace, brokers, servers, network, history, table, log };
  try {
    const workload = await startWorkload(scene, options.rate);
    const faults: ChaosReport["faults"] = {};
    await step(scene, "the faults", Number.POSITIVE_INFINITY, () => disturb(scene, workload, options, faults));
    workload.stop();
    await conclude(scene, workload, options.patienceMs ?? 60_000);
    const totals = {
      messages: total(workload, "sent"),
      chunked: total(workload, "chunked"),
      deduplicated: total(workload, "deduplicated"),
      requests: workload.services.sent,
      compactions: workload.queries.compactions,
      reconnects: workload.reconnects(),
      redirects: network.redirects,
      shutdowns: servers.shutdowns,
      viewKills: workload.queries.stored.kills,
    };
    const observers = history.observers.map(({ name, deliveries, repeats }) => ({ name, deliveries, repeats }));
    const { answers } = workload.queries;
    return { violations: Object.fromEntries(history.violations), faults, totals, observers, answers };
  } finally {
    await network.close();
  }
}

function total({ senders }: Workload, count: "sent" | "chunked" | "deduplicated"): number {
  return senders.reduce((sum, sender) => sum + sender[count], 0);
}

/** A step that fails or hangs is a violation, and the checks after it still run. */
async function step({ history }: Scene, name: string, limitMs: number, work: () => Promise<unknown>): Promise<void> {
  const ended = work()
    .catch((error: unknown) => history.report("error", `${name}: ${String(error)}`))
    .then(() => true);
  if (!(await (Number.isFinite(limitMs) ? within(ended, limitMs) : ended)))
    history.report("unsettled", `${name} did not end in ${limitMs} ms`);
}

async function disturb(scene: Scene, workload: Workload, options: ChaosOptions, counts: ChaosReport["faults"]) {
  const { log, durationMs = Number.POSITIVE_INFINITY } = options;
  const end = performance.now() + durationMs;
  const sending = (messages: number): Promise<boolean> =>
    becomes(() => total(workload, "sent") >= messages, end - performance.now());
  const cause = createFaults(scene);
  const random = new Random(scene.seed, "pauses");
  await recovery(scene, workload);
  workload.queries.start();
  for (const [index, fault] of options.faults.entries()) {
    // Faults are spread over the messages, however fast the machine is.
    await sending((options.messages * index) / options.faults.length);
    if (performance.now() > end) return;
    log?.(`fault ${index + 1}, after ${total(workload, "sent")} messages: ${fault}`);
    await cause[fault]();
    counts[fault] = (counts[fault] ?? 0) + 1;
    const [overlaps, pauseMs] = [random.fraction() < OVERLAPPING, random.between(0, 200)];
    // A dead broker stays dead until the other has taken over.
    if (overlaps && !BROKER_KILLS.includes(fault)) await sleep(pauseMs);
    else await recovery(scene, workload);
    scene.servers.revive();
  }
  await sending(options.messages);
}

/** Waits until every producer has caught up with what it has sent so far, and every observer has got something more. */
async function recovery({ history, servers }: Scene, { senders }: Workload): Promise<void> {
  const goals = [
    ...senders.map((sender) => ({ name: sender.plan.name, goal: sender.sent, now: () => sender.settled })),
    ...history.observers.map((each) => ({ name: each.name, goal: each.deliveries, now: () => each.deliveries })),
  ];
  const behind = (): string[] => goals.filter(({ goal, now }) => now() <= goal).map(({ name }) => name);
  // The clients cannot be blamed for the time that servers take to start.
  for (let limitMs = LIMIT_MS; limitMs > 0; limitMs = LIMIT_MS - servers.steadyMs)
    if (await becomes(() => behind().length === 0, limitMs)) return;
  history.report("stalled", `${behind().join(", ")} made no progress in ${LIMIT_MS} ms`);
  throw new Error("The clients did not recover.");
}

async function conclude(scene: Scene, workload: Workload, patienceMs: number): Promise<void> {
  const { history, servers } = scene;
  const { queries } = workload;
  servers.revive();
  await step(scene, "the restart", 2 * LIMIT_MS, () => servers.whole());
  await step(scene, "the last reads of the table", 2 * LIMIT_MS, () => queries.stop());
  const callers = [...workload.senders, workload.services];
  const open = (): number => callers.reduce((sum, { sent, settled }) => sum + sent - settled, 0);
  if (!(await becomes(() => open() === 0, LIMIT_MS))) history.report("unsettled", `${open()} sends and requests`);
  for (let left = history.outstanding(); left > 0; left = history.outstanding()) {
    if (!(await becomes(() => history.outstanding() < left, patienceMs))) break;
  }
  await step(scene, "the table's audit", 3 * LIMIT_MS, () => queries.audit());
  await step(scene, "the backlog's audit", LIMIT_MS + patienceMs, () => auditBacklog(scene, patienceMs));
  await step(scene, "closing", LIMIT_MS, () => workload.close());
  const views = { view: workload.view, "stored view": queries.stored.rows };
  await step(scene, "the log's audit", 5 * LIMIT_MS, () => auditLog(scene, views));
  history.close();
}
