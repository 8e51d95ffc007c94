import { abortable, isPulsekitError, parseTopicName } from "@pulsekit/contracts";
import { settledWithin, systemClock } from "@pulsekit/support";
import { type Handlers, nothing } from "../call.ts";
import { DEFAULT_NAMESPACE, type Settings } from "../options.ts";
import type { Overview, TopicRow } from "../protocol.ts";
import { shownError, Warnings } from "../warnings.ts";
import { type Reading, readTraffic } from "./traffic.ts";

const MAX_TOPICS = 20_000;
const AT_ONCE = 4;
const LEAST_PAUSE_MS = 2000;
/** Keeps the average below 50 topics or namespaces a second, however many there are. */
const PAUSE_PER_NAME_MS = 20;
/** A round of reading stats stops once no page has asked for the overview for this long. */
const IDLE_MS = 10_000;
/** How long the first answer waits for the round. That is enough to read all the stats of a small cluster. */
const FIRST_WAIT_MS = 300;

interface Entry {
  row: TopicRow;
  reading?: Reading;
}

export function overviewCalls(settings: Settings, closed: AbortSignal): Handlers<"overview"> {
  const topics = new TopicRounds(settings, closed);
  return { overview: { kind: "stats", input: nothing, run: (_, { signal }) => abortable(topics.read(), signal) } };
}

/** Reads the stats of all topics in rounds. All tabs share the rounds, which run only while a page is asking. */
class TopicRounds {
  readonly #settings: Settings;
  readonly #closed: AbortSignal;
  #entries = new Map<string, Entry>();
  #warnings: string[] = [];
  /** Resolves when the round has listed the topics' names, which is enough for a first answer. */
  #listing: Promise<void> | undefined;
  #isRunning = false;
  #nextRoundAt = 0;
  #askedAt = 0;

  constructor(settings: Settings, closed: AbortSignal) {
    this.#settings = settings;
    this.#closed = closed;
  }

  async read(): Promise<Overview> {
    this.#askedAt = performance.now();
    if (!this.#isRunning && this.#askedAt >= this.#nextRoundAt)
      await settledWithin(systemClock, FIRST_WAIT_MS, this.#round());
    await this.#listing;
    return { now: Date.now(), topics: [...this.#entries.values()].map(({ row }) => row), warnings: this.#warnings };
  }

  async #round(): Promise<void> {
    this.#isRunning = true;
    let names = 0;
    try {
      this.#listing = this.#list().then((namespaces) => void (names += namespaces));
      await this.#listing;
      // Read the oldest stats first, so that a round continues with the topics that a stopped round did not reach.
      const readAt = ({ reading }: Entry): number => reading?.traffic.readAt ?? 0;
      const due = [...this.#entries.values()].sort((a, b) => readAt(a) - readAt(b));
      await fewAtOnce(due, async (entry) => {
        if (performance.now() - this.#askedAt > IDLE_MS) return;
        names++;
        await this.#measure(entry);
      });
    } finally {
      this.#isRunning = false;
      this.#nextRoundAt = performance.now() + Math.max(LEAST_PAUSE_MS, names * PAUSE_PER_NAME_MS);
    }
  }

  /**
   * Lists the topics, and returns the number of namespaces. A namespace that cannot be listed gives a warning. It
   * throws only if every namespace fails, and at least one for a reason other than authorisation.
   */
  async #list(): Promise<number> {
    const { admin, namespaces: given } = this.#settings;
    const warnings = new Warnings();
    const namespaces = given ?? (await this.#allNamespaces(warnings));
    const topics: string[] = [];
    const failures: unknown[] = [];
    await fewAtOnce(namespaces, (namespace) =>
      admin.topics.list(namespace, { scalable: true, signal: this.#closed }).then(
        (names) => names.forEach((name) => void topics.push(name)),
        (error: unknown) => void failures.push(error),
      ),
    );
    const outage = failures.find((error) => !isPulsekitError(error, "NOT_AUTHORIZED"));
    if (outage && failures.length === namespaces.length) throw outage;
    failures.forEach(warnings.add);
    if (topics.length > MAX_TOPICS)
      warnings.add(`Only ${MAX_TOPICS} of ${topics.length} topics are shown. Start the console on fewer namespaces.`);
    const entryOf = (topic: string): Entry => {
      const { namespace, localName: name } = parseTopicName(topic);
      return this.#entries.get(topic) ?? { row: { topic, namespace, name } };
    };
    const shown = topics.sort().slice(0, MAX_TOPICS);
    this.#entries = new Map(shown.map((topic) => [topic, entryOf(topic)]));
    this.#warnings = warnings.list();
    return namespaces.length;
  }

  async #allNamespaces(warnings: Warnings): Promise<string[]> {
    const { admin } = this.#settings;
    const options = { signal: this.#closed };
    const tenants = await admin.tenants.list(options).catch((error: unknown) => {
      if (!isPulsekitError(error, "NOT_AUTHORIZED")) throw error;
    });
    if (!tenants) {
      const advice = "Name your namespaces with --namespace, or with the option `namespaces`.";
      warnings.add(`This role may not list tenants, so only ${DEFAULT_NAMESPACE} is shown. ${advice}`);
      return [DEFAULT_NAMESPACE];
    }
    const found: string[][] = [];
    // Pulsar keeps its own topics in this tenant.
    await fewAtOnce(
      tenants.filter((tenant) => tenant !== "pulsar"),
      (tenant) => admin.namespaces.list(tenant, options).then((names) => void found.push(names), warnings.add),
    );
    return found.flat();
  }

  async #measure(entry: Entry): Promise<void> {
    const { admin } = this.#settings;
    const { topic, namespace, name } = entry.row;
    const signal = this.#closed;
    try {
      const stats = await admin.topics.stats(topic, { signal });
      const reading = readTraffic(stats, entry.reading);
      const durable = Object.entries(stats.subscriptions).filter(
        ([subscription, { isDurable }]) => isDurable !== false && subscription !== "__compaction",
      );
      // The stats of a scalable topic do not show a subscription that has yet to reach a segment.
      const mayLag = durable.some(([, { msgBacklog }]) => msgBacklog > 0 || parseTopicName(topic).scalable);
      const [worst] = mayLag ? await admin.subscriptions.lag(topic, { exact: false, signal }) : [];
      entry.reading = reading;
      entry.row = {
        topic,
        namespace,
        name,
        figures: { ...reading.traffic, subscriptions: durable.length, worst: worst && { ...worst, consumers: [] } },
      };
    } catch (error) {
      signal.throwIfAborted();
      entry.row = { topic, namespace, name, problem: shownError(error) };
    }
  }
}

async function fewAtOnce<T>(items: readonly T[], work: (item: T) => Promise<void>): Promise<void> {
  const queue = items.values();
  await Promise.all(
    Array.from({ length: AT_ONCE }, async () => {
      for (const item of queue) await work(item);
    }),
  );
}
