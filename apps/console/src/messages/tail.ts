import { randomUUID } from "node:crypto";
import type { Reader } from "@pulsekit/client";
import { type Message, parseTopicName } from "@pulsekit/contracts";
import { TimeSlice } from "@pulsekit/scan";
import { Deque, sleep, systemClock } from "@pulsekit/support";
import type { Context } from "../call.ts";
import type { Settings } from "../options.ts";
import type { Filter, MessageView, TailStep } from "../protocol.ts";
import { Warnings } from "../warnings.ts";
import { MessageViews } from "./message-views.ts";

const STEP_MS = 250;
const LOOK_MS = 25;
/** Nobody can read more than this, and the limit keeps the page smooth. Further messages are only counted. */
const MESSAGES_PER_STEP = 25;
const QUEUE = { receiverQueueSize: 10_000, receiverQueueBytes: 16 * 2 ** 20 } as const;

/** Sends the new messages of a topic, or a sample of them, until the page leaves. */
export async function tail(
  { client, decryption }: Settings,
  topic: string,
  filter: Filter,
  { signal, send }: Context<TailStep>,
): Promise<void> {
  const warnings = new Warnings();
  const viewsOfLog = (): MessageViews => new MessageViews(client, filter, warnings.add);
  let views = viewsOfLog();
  const reader = await client.createReader({
    ...QUEUE,
    topic,
    createTopic: false,
    unreadable: "deliver",
    decryption,
    signal,
  });
  const { persistent } = parseTopicName(topic);
  let failure: unknown;
  reader
    .on("trimmed", ({ cause }) => warnings.add(cause))
    .on("logReplaced", ({ cause }) => {
      warnings.add(cause);
      views = viewsOfLog();
    })
    .on("failed", ({ cause }) => (failure = cause));
  try {
    // The first step tells the page that every later message will be seen.
    let step: Step = { newest: [], matched: 0, behindMs: 0 };
    while (failure === undefined) {
      const { newest, ...counts } = step;
      const messages: MessageView[] = [];
      for (const { message, views } of newest) {
        const view = await views.of(message);
        // All messages of a non-persistent topic have the same id, and the page needs a unique id for each row.
        messages.push(persistent ? view : { ...view, id: randomUUID() });
      }
      await send({ ...counts, messages, connected: reader.stats().connected, warnings: warnings.list() });
      step = await readStep(reader, () => views, signal);
    }
    throw failure;
  } finally {
    await reader.close();
  }
}

/** A message, with the `MessageViews` that was current when it arrived. A replaced log may have other schemas. */
interface Match {
  readonly message: Message;
  readonly views: MessageViews;
}

interface Step extends Pick<TailStep, "matched" | "behindMs"> {
  readonly newest: Match[];
}

async function readStep(reader: Reader, currentViews: () => MessageViews, signal: AbortSignal): Promise<Step> {
  const newest = new Deque<Match>();
  const slice = new TimeSlice();
  let [matched, behindMs] = [0, 0];
  for (const end = performance.now() + STEP_MS; performance.now() < end; ) {
    signal.throwIfAborted();
    const message = reader.tryReceive();
    if (!message) {
      await sleep(systemClock, LOOK_MS, signal);
      continue;
    }
    behindMs = Date.now() - message.publishTime;
    const views = currentViews();
    if (await views.matches(message)) {
      newest.push({ message, views });
      if (++matched > MESSAGES_PER_STEP) newest.shift();
    }
    await slice.tick();
  }
  return { newest: newest.toArray().reverse(), matched, behindMs };
}
