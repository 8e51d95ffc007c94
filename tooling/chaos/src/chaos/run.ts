import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "../random.ts";
import { becomes } from "../waiting.ts";
import { auditBacklog, auditLog } from "./audit.ts";
import { BROKER_KILLS, createFaults, type Fault } from "./faults.ts";
import type { Violation, ViolationKind } from "./history.ts";
import { FIRST_PARTITIONS, TOPICS } from "./plan.ts";
import type { Tally } from "./queries.ts";
import { inScene, type Scene, type SceneOptions } from "./scene.ts";
import { LIMIT_MS, lastArrivals, recovery, step, total } from "./steps.ts";
import { startWorkload, type Workload } from "./workload.ts";

/** The fraction of faults that start before the clients have recovered from the previous fault. */
const OVERLAPPING = 0.25;

export interface ChaosOptions extends SceneOptions {
  readonly faults: readonly Fault[];
  /** Sending continues until this many messages have been sent and the faults are over. */
  readonly messages: number;
  /** The faults and the sending end after this long, even if they are not done. The checks follow as usual. */
  readonly durationMs?: number;
  /** Messages a second. */
  readonly rate: number;
  /** How long a delivery or an ack may be overdue at the end, before it counts as lost. Default 60,000. */
  readonly patienceMs?: number;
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
export function runChaos(options: ChaosOptions): Promise<ChaosReport> {
  return inScene(options, async (scene) => {
    const { brokers, history, namespace, network, servers } = scene;
    for (const topic of TOPICS)
      await brokers.admin((admin) => admin.topics.create(`${namespace}/${topic}`, { partitions: FIRST_PARTITIONS }));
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
  });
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

async function conclude(scene: Scene, workload: Workload, patienceMs: number): Promise<void> {
  const { history, servers } = scene;
  const { queries } = workload;
  servers.revive();
  await step(scene, "the restart", 2 * LIMIT_MS, () => servers.whole());
  await step(scene, "the last reads of the table", 2 * LIMIT_MS, () => queries.stop());
  await lastArrivals(scene, [...workload.senders, workload.services], patienceMs);
  await step(scene, "the table's audit", 3 * LIMIT_MS, () => queries.audit());
  await step(scene, "the backlog's audit", LIMIT_MS + patienceMs, () => auditBacklog(scene, patienceMs));
  await step(scene, "closing", LIMIT_MS, () => workload.close());
  const views = { view: workload.view, "stored view": queries.stored.rows };
  await step(scene, "the log's audit", 5 * LIMIT_MS, () => auditLog(scene, views));
  history.close();
}
