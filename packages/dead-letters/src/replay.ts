import { type DeadLetterClient, describeError, PulsekitError, parseTopicName } from "@pulsekit/contracts";
import { noop, type OptionReader, readOptions } from "@pulsekit/support";
import { BoundedCache } from "./bounded-cache.ts";
import { Copies } from "./copies.ts";
import type { DeadLetter, StoredLetter } from "./letter.ts";
import { type DeadLetterQuery, readQuery } from "./query.ts";
import { mayHaveLetters } from "./stored.ts";
import { takeLetters } from "./take.ts";
import { type Destination, Targets } from "./targets.ts";

/** The options of `replayDeadLetters`. */
export interface ReplayOptions extends DeadLetterQuery {
  /** The topic to publish the letters on. Default: the topic that each letter came from. */
  readonly to?: string | undefined;
  /**
   * Publishes on the retry topic of the subscription that failed, so that no other subscription gets the messages.
   * Default false.
   */
  readonly onlyFailed?: boolean | undefined;
  /**
   * The retry topic to use with `onlyFailed`. Default: the retry topic that the subscription reads, found by its
   * default name.
   */
  readonly retryTopic?: string | undefined;
  /**
   * Reports what would be replayed, and changes nothing. It cannot predict whether the broker would refuse a copy.
   * Default false.
   */
  readonly dryRun?: boolean | undefined;
  /**
   * Called before the first copy is sent to each topic, unless `onlyFailed` is set. `subscriptions` are the durable
   * subscriptions that will get the copies, or `undefined` if there is no `admin` that can list them. Default: none.
   */
  readonly onTarget?: ((topic: string, subscriptions: string[] | undefined) => void) | undefined;
  /** Called for each letter after its copy is stored on `topic` and the letter is removed. Default: none. */
  readonly onReplayed?: ((letter: DeadLetter, topic: string) => void) | undefined;
  /** Called for each letter that could not be replayed and stays on the dead-letter topic. Default: none. */
  readonly onFailed?: ((letter: DeadLetter, error: unknown) => void) | undefined;
}

/** What a replay did with the letters that it selected. */
export interface ReplayResult {
  readonly replayed: number;
  /** The number of letters that could not be replayed. They stay on the dead-letter topic. */
  readonly failed: number;
}

type Outcome = { readonly letter: DeadLetter } & ({ readonly topic: string } | { readonly error: unknown });

/**
 * Publishes the selected dead letters again. Each copy keeps the letter's bytes, key, properties, event time, schema
 * and encryption, but not its failure history. A letter is removed only after its copy is stored, so a crash can cause
 * a duplicate but never loses a letter.
 */
export async function replayDeadLetters(client: DeadLetterClient, options: ReplayOptions): Promise<ReplayResult> {
  const { given, destination, dryRun, onTarget, onReplayed, onFailed } = readOptions(
    "replayDeadLetters",
    options,
    (reader) => ({
      given: readQuery(client, reader),
      destination: readDestination(reader),
      dryRun: reader.boolean("dryRun", false),
      onTarget: reader.callback("onTarget"),
      onReplayed: reader.callback("onReplayed") ?? noop,
      onFailed: reader.callback("onFailed") ?? noop,
    }),
  );
  const result = { replayed: 0, failed: 0 };
  if (!(await mayHaveLetters({ ...given, unmarked: options.unmarked ?? destination.to !== undefined }))) return result;
  // Without `to`, a message that names no origin is selected too, so that it is reported as a failed letter.
  const query = { ...given, unmarked: options.unmarked ?? true };
  const targets = new Targets(query, destination);
  const copies = new Copies(query, destination);
  const announced = new BoundedCache<void>();

  const announce = async (topic: string): Promise<void> => {
    if (!onTarget || destination.onlyFailed) return;
    const { parent } = parseTopicName(topic);
    await announced.get([parent], async () => {
      const subscriptions = await query.subscriptions.of(parent, query.signal);
      onTarget(parent, subscriptions && [...subscriptions.keys()].sort());
    });
  };
  const begin = async (stored: StoredLetter): Promise<{ topic: string; stored: Promise<unknown> }> => {
    const topic = await targets.of(stored.letter);
    await announce(topic);
    if (!dryRun) return { topic, ...(await copies.send(stored, topic)) };
    return { topic, stored: copies.schemaOf(stored.letter) };
  };

  try {
    for await (const { letters, remove } of takeLetters(query, dryRun)) {
      const outcomes: Promise<Outcome>[] = [];
      for (const each of letters) {
        if (query.signal?.aborted) break;
        const { letter } = each;
        const begun = begin(each);
        const replayed = begun.then(async ({ topic, stored }) => {
          await stored;
          await remove(each).catch((cause: unknown) => Promise.reject(notRemoved(topic, cause)));
          return { letter, topic };
        });
        outcomes.push(replayed.catch((error: unknown) => ({ letter, error })));
        // Start the sends in the order of the letters. They then run concurrently.
        await begun.catch(noop);
      }
      for (const outcome of await Promise.all(outcomes)) {
        if ("topic" in outcome) {
          result.replayed++;
          onReplayed(outcome.letter, outcome.topic);
        } else if (!query.signal?.aborted || outcome.error !== query.signal.reason) {
          result.failed++;
          onFailed(outcome.letter, outcome.error);
        }
      }
      query.signal?.throwIfAborted();
    }
  } finally {
    await copies.close();
  }
  return result;
}

function notRemoved(topic: string, cause: unknown): PulsekitError {
  const problem = `its copy is stored on ${topic}, so another replay would repeat it. Its removal was not confirmed`;
  return new PulsekitError("REPLAY_FAILED", `${problem}: ${describeError(cause)}`, { cause });
}

function readDestination(options: OptionReader<ReplayOptions>): Destination {
  const [to, retryTopic] = [options.text("to"), options.text("retryTopic")].map((name) =>
    name === undefined ? undefined : parseTopicName(name),
  );
  const onlyFailed = options.boolean("onlyFailed", false);
  if (to && onlyFailed) throw options.invalid("to", "cannot go with onlyFailed. Name a retry topic with retryTopic");
  if (retryTopic && !onlyFailed) throw options.invalid("retryTopic", "needs onlyFailed");
  return { to, onlyFailed, retryTopic };
}
