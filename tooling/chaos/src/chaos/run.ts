import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "../random.ts";
import { becomes, within } from "../waiting.ts";
import { auditBacklog, auditLog } from "./audit.ts";
import { type Broker, Brokers } from "./brokers.ts";
import { createFaults, type Fault } from "./faults.ts";
import { History, type Violation, type ViolationKind } from "./history.ts";
import { Network } from "./network.ts";
import { FIRST_PARTITIONS, TOPICS } from "./plan.ts";
import type { Scene } from "./scene.ts";
import { startWorkload, type Workload } from "./workload.ts";

/** For a recovery, and for each closing step. */
const LIMIT_MS = 120_000;
/** The part of faults that come before the clients have recovered from the last one. */
const OVERLAPPING = 0.25;

export interface ChaosOptions {
  readonly brokers: readonly Broker[];
  readonly seed: number;
  readonly faults: readonly Fault[];
  /** Sending goes on until there are this many, and the faults are over. */
  readonly messages: number;
  /** Messages a second. */
  readonly rate: number;
  /** How long a delivery or an ack may be overdue at the end, before it counts as lost. Default 60,000. */
  readonly patienceMs?: number;
  /** Sees the network before any client does. */
  readonly tamper?: (network: Network) => void;
  readonly log?: (line: string) => void;
}

export interface ChaosReport {
  readonly violations: Partial<Record<ViolationKind, Violation>>;
  readonly faults: Partial<Record<Fault, number>>;
  readonly totals: Record<"messages" | "chunked" | "deduplicated" | "requests" | "reconnects" | "redirects", number>;
  readonly observers: { readonly name: string; readonly deliveries: number; readonly repeats: number }[];
}

/** Runs the workload under faults, in a namespace of its own, and judges the history. */
export async function runChaos(options: ChaosOptions): Promise<ChaosReport> {
  const { seed, log = () => {} } = options;
  const namespace = `public/chaos-${randomBytes(4).toString("hex")}`;
  const brokers = new Brokers(options.brokers);
  await brokers.admin((admin) => admin.namespaces.create(namespace));
  await brokers.admin((admin) => admin.namespaces.setDeduplication(namespace, true));
  for (const topic of TOPICS)
    await brokers.admin((admin) => admin.topics.create(`${namespace}/${topic}`, { partitions: FIRST_PARTITIONS }));
  const network = await Network.start(options.brokers.map(({ url }) => url));
  options.tamper?.(network);
  const history = new History((text) => log(`VIOLATION ${text}`));
  const scene = { seed, namespace, brokers, network, history };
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
      reconnects: workload.reconnects(),
      redirects: network.redirects,
    };
    const observers = history.observers.map(({ name, deliveries, repeats }) => ({ name, deliveries, repeats }));
    return { violations: Object.fromEntries(history.violations), faults, totals, observers };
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
  const { log } = options;
  const cause = createFaults(scene);
  const random = new Random(scene.seed, "pauses");
  await recovery(scene, workload);
  for (const [index, fault] of options.faults.entries()) {
    // Faults are spread over the messages, however fast the machine is.
    while (total(workload, "sent") < (options.messages * index) / options.faults.length) await sleep(50);
    log?.(`fault ${index + 1}, after ${total(workload, "sent")} messages: ${fault}`);
    await cause[fault]();
    counts[fault] = (counts[fault] ?? 0) + 1;
    const [overlaps, pauseMs] = [random.fraction() < OVERLAPPING, random.between(0, 200)];
    // A dead broker stays dead until the other has taken over.
    if (overlaps && !fault.includes("kill")) await sleep(pauseMs);
    else await recovery(scene, workload);
    if (fault.includes("kill")) scene.brokers.revive();
  }
  while (total(workload, "sent") < options.messages) await sleep(50);
}

/** Waits until every producer has caught up with what it has sent so far, and every observer has got something more. */
async function recovery({ history }: Scene, { senders }: Workload): Promise<void> {
  const goals = [
    ...senders.map((sender) => ({ name: sender.plan.name, goal: sender.sent, now: () => sender.settled })),
    ...history.observers.map((each) => ({ name: each.name, goal: each.deliveries, now: () => each.deliveries })),
  ];
  const behind = (): string[] => goals.filter(({ goal, now }) => now() <= goal).map(({ name }) => name);
  if (await becomes(() => behind().length === 0, LIMIT_MS)) return;
  history.report("stalled", `${behind().join(", ")} made no progress in ${LIMIT_MS} ms`);
  throw new Error("The clients did not recover.");
}

async function conclude(scene: Scene, workload: Workload, patienceMs: number): Promise<void> {
  const { history } = scene;
  const callers = [...workload.senders, workload.services];
  const open = (): number => callers.reduce((sum, { sent, settled }) => sum + sent - settled, 0);
  if (!(await becomes(() => open() === 0, LIMIT_MS))) history.report("unsettled", `${open()} sends and requests`);
  for (let left = history.outstanding(); left > 0; left = history.outstanding()) {
    if (!(await becomes(() => history.outstanding() < left, patienceMs))) break;
  }
  await step(scene, "the view's refresh", LIMIT_MS, () => workload.view.refresh());
  await step(scene, "the backlog's audit", LIMIT_MS + patienceMs, () => auditBacklog(scene, patienceMs));
  await step(scene, "closing", LIMIT_MS, () => workload.close());
  await step(scene, "the log's audit", 5 * LIMIT_MS, () => auditLog(scene, workload.view));
  await step(scene, "the restart", 2 * LIMIT_MS, () => scene.brokers.whole());
  history.close();
}
