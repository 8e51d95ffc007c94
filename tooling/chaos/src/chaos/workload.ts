import { type Client, type Consumer, connect, type Message } from "@pulsekit/client";
import { createTableView, type TableView } from "@pulsekit/tableview";
import { Random } from "../random.ts";
import type { Content } from "./history.ts";
import { CLIENT_TIMING, STREAMS, SUBSCRIPTIONS, type SubscriptionPlan } from "./plan.ts";
import { Queries } from "./queries.ts";
import type { Scene } from "./scene.ts";
import { Sender } from "./sender.ts";
import { Services } from "./services.ts";

const TICK_MS = 100;
export const NACKED_PART = 0.001;
/** Small, so that the reader soon falls behind when its permits are held back. */
const READER_QUEUE_SIZE = 100;

export interface Workload {
  readonly senders: readonly Sender[];
  readonly services: Services;
  readonly view: TableView;
  readonly queries: Queries;
  readonly reconnects: () => number;
  /** Stops sending and requesting. */
  stop(): void;
  /** Resolves when everything is closed and every receiving loop has ended. */
  close(): Promise<void>;
}

export function contentOf({ properties, key, value }: Message): Content {
  return { stream: properties.stream ?? "", number: Number(properties.number), key, value };
}

/** Calls `report` for each client event that a run must never cause. */
export function watchClient(client: Client, report: (text: string) => void): Client {
  return client
    .on("failed", ({ topic, cause }) => report(`gave up on ${topic}: ${cause}`))
    .on("trimmed", ({ cause }) => report(`all is retained, yet: ${cause}`))
    .on("logReplaced", ({ cause }) => report(`the log is the same, yet: ${cause}`))
    .on("discarded", ({ topic, id, cause }) => report(`discarded ${id.toString()} of ${topic}: ${cause}`));
}

export async function openClient({ network, history }: Scene): Promise<Client> {
  return watchClient(await connect({ url: network.url, ...CLIENT_TIMING }), (text) => history.report("error", text));
}

/** Makes the senders send a total of `rate` messages a second, until the timer is cleared. */
export function startSending(senders: readonly Sender[], rate: number, onTick?: () => void): NodeJS.Timeout {
  let lastTick = performance.now();
  return setInterval(() => {
    // A busy machine has fewer ticks, with larger batches.
    const now = performance.now();
    for (const sender of senders) sender.advance((rate * (now - lastTick)) / 1000);
    lastTick = now;
    onTick?.();
  }, TICK_MS);
}

/**
 * Starts the application, which sends `rate` messages a second. It uses three clients, so that a fault can hit only a
 * part of it.
 */
export async function startWorkload(scene: Scene, rate: number): Promise<Workload> {
  const { history, namespace } = scene;
  let reconnects = 0;
  const open = async (): Promise<Client> => (await openClient(scene)).on("reconnected", () => reconnects++);
  const clients = await Promise.all([open(), open(), open()]);
  const [sending, first, second] = clients;
  const loops: Promise<unknown>[] = [];
  const keep = (name: string, loop: Promise<void>): void => {
    loops.push(loop.catch((error: unknown) => history.report("error", `${name} threw ${String(error)}`)));
  };

  const subscribe = async (plan: SubscriptionPlan): Promise<void> => {
    const { name, topic, type, order } = plan;
    const record = history.observe(name, topic, { order, once: false });
    const random = new Random(scene.seed, name);
    for (const client of [first, second].slice(0, plan.consumers)) {
      const consumer = await client.subscribe({
        topic: `${namespace}/${topic}`,
        subscription: name,
        type,
        nackDelayMs: 100,
      });
      // A nacked message is left out of the history, so it is lost unless it comes again.
      const refuses = (): boolean => order === "none" && random.fraction() < NACKED_PART;
      keep(name, consume(consumer, record, refuses));
    }
  };
  const read = async (): Promise<void> => {
    const record = history.observe("reader", "mixed", { order: "partition", once: true });
    const reader = await second.createReader({
      topic: `${namespace}/mixed`,
      from: "earliest",
      receiverQueueSize: READER_QUEUE_SIZE,
    });
    const loop = async (): Promise<void> => {
      for await (const message of reader) record(message.topic, contentOf(message));
    };
    keep("reader", loop());
  };
  const [view, services] = await Promise.all([
    // The view retries a check that fails while a broker is down, and the audit verifies the final rows.
    createTableView(second, { topic: `${namespace}/table`, onError: () => {} }),
    Services.open(scene, second, first),
    read(),
    ...SUBSCRIPTIONS.map(subscribe),
  ]);
  const senders = await Promise.all(STREAMS.map((plan) => Sender.open(scene, sending, plan)));
  const queries = await Queries.open(scene, first, view);

  const ticker = startSending(senders, rate, () => services.advance());
  return {
    senders,
    services,
    view,
    queries,
    reconnects: () => reconnects,
    stop: () => clearInterval(ticker),
    close: async () => {
      clearInterval(ticker);
      await Promise.all([services.close(), view.close(), queries.close()]);
      await Promise.all([...clients.map((client) => client.close()), ...loops]);
    },
  };
}

export async function consume(
  consumer: Consumer,
  record: (partition: string, content: Content) => void,
  refuses: () => boolean,
): Promise<void> {
  for await (const message of consumer) {
    if (refuses()) {
      consumer.nack(message);
    } else {
      record(message.topic, contentOf(message));
      consumer.ack(message);
    }
  }
}
