import type { ChaosOptions, ChaosReport } from "../chaos/run.ts";
import { inScene, type Scene } from "../chaos/scene.ts";
import { LIMIT_MS, lastArrivals, recovery, step, total } from "../chaos/steps.ts";
import { Random } from "../random.ts";
import { becomes } from "../waiting.ts";
import { auditBacklogs, auditSegments } from "./audit.ts";
import { Copies } from "./copies.ts";
import { createScalableFaults, type ScalableFault, scheduleFaults } from "./faults.ts";
import { type Change, ScalableTopic } from "./topic.ts";
import { type ScalableWorkload, startScalableWorkload } from "./workload.ts";

/** One in this many splits and merges is preceded by a rebucket. */
const REBUCKET_EVERY = 10;

export interface ScalableChaosOptions extends Omit<ChaosOptions, "faults"> {
  /** How many splits and merges there are. */
  readonly changes: number;
  /** The fault that comes with each split or merge. Default: a schedule that depends on the seed. */
  readonly faults?: readonly ScalableFault[];
}

export interface ScalableChaosReport extends Pick<ChaosReport, "violations" | "observers"> {
  /** How often each change, fault and event of a member happened. */
  readonly faults: Record<string, number>;
  readonly totals: Record<
    "messages" | "deduplicated" | "copiesAcrossSeals" | "copiesWithinSegments" | "readerResumes" | "shutdowns",
    number
  >;
  /** What became of deduplication, in words. */
  readonly verdict: string;
}

/** Splits and merges a scalable topic under load and faults, and judges the history. */
export function runScalableChaos(options: ScalableChaosOptions): Promise<ScalableChaosReport> {
  return inScene(options, async (scene) => {
    const { history, servers } = scene;
    // The controller doubles the pause between its checks of a sealed segment, so it may be a minute late.
    const { patienceMs = LIMIT_MS } = options;
    const topic = await ScalableTopic.create(scene.brokers, scene.namespace);
    const copies = new Copies(history);
    const workload = await startScalableWorkload(scene, topic.name, copies, options.rate);
    const faults: Record<string, number> = {};
    const count = (event: string): void => void (faults[event] = (faults[event] ?? 0) + 1);
    await step(scene, "the changes", Number.POSITIVE_INFINITY, () => disturb(scene, topic, workload, options, count));
    workload.stop();
    servers.revive();
    scene.log("sending has ended");
    await step(scene, "the restart", 2 * LIMIT_MS, () => servers.whole());
    await lastArrivals(scene, workload.senders, patienceMs);
    await step(scene, "the backlog's audit", LIMIT_MS + patienceMs, () => auditBacklogs(scene, topic, patienceMs));
    await step(scene, "closing", LIMIT_MS, () => workload.close());
    workload.members.kill();
    scene.log("reading every segment");
    await step(scene, "the log's audit", 5 * LIMIT_MS, () => auditSegments(scene, topic, copies));
    history.close();
    return {
      violations: Object.fromEntries(history.violations),
      faults,
      observers: history.observers.map(({ name, deliveries, repeats }) => ({ name, deliveries, repeats })),
      totals: {
        messages: total(workload, "sent"),
        deduplicated: total(workload, "deduplicated"),
        copiesAcrossSeals: copies.acrossSeals,
        copiesWithinSegments: copies.withinSegments,
        readerResumes: workload.reader.resumes,
        shutdowns: servers.shutdowns,
      },
      verdict: `With deduplication on, ${copies.acrossSeals} sends were stored again after a seal, and ${copies.withinSegments} other than at a seal.`,
    };
  });
}

async function disturb(
  scene: Scene,
  topic: ScalableTopic,
  workload: ScalableWorkload,
  options: ScalableChaosOptions,
  count: (event: string) => void,
): Promise<void> {
  const { seed, changes, messages, faults = scheduleFaults(seed, changes) } = options;
  const end = performance.now() + (options.durationMs ?? Number.POSITIVE_INFINITY);
  const sent = (): number => total(workload, "sent");
  const cause = createScalableFaults(scene, topic);
  const random = new Random(seed, "changes");
  const apply = (change: Change): Promise<void> => topic.apply(change).then(() => count(change.kind));
  await recovery(scene, workload);
  for (let index = 0; index < changes; index++) {
    await becomes(() => sent() >= (messages * index) / changes, end - performance.now());
    if (performance.now() > end) return;
    if (index % REBUCKET_EVERY === REBUCKET_EVERY - 1) await apply(await topic.chooseRebucket(random));
    const [change, fault] = [await topic.chooseSplitOrMerge(random), faults[index]];
    scene.log(`change ${index + 1}, after ${sent()} messages: ${change.route.slice(1)}, ${fault ?? "no fault"}`);
    await (fault ? cause[fault](() => apply(change)).then(() => count(fault)) : apply(change));
    // Members and the reader change while the sealed segments are still being drained.
    workload.reader.restart();
    await step(scene, "a change of members", LIMIT_MS, () => workload.members.change().then(count));
    await recovery(scene, workload);
    scene.servers.revive();
  }
  await becomes(() => sent() >= messages, end - performance.now());
}
