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
  /** Default: the topic that each letter came from. */
  readonly to?: string | undefined;
  /** Sends to the retry topic of the subscription that failed, so that no other gets the messages. Default false. */
  readonly onlyFailed?: boolean | undefined;
  /** With `onlyFailed`. Default: the one with a default name that the subscription reads. */
  readonly retryTopic?: string | undefined;
  /** Reports what would be replayed, and changes nothing. It cannot foresee that a broker refuses a copy. Default false. */
  readonly dryRun?: boolean | undefined;
  /**
   * Without `onlyFailed`, told before the first copy goes to a topic. `subscriptions` are the durable ones that will get
   * the copies, or `undefined` if there is no `admin` to tell. Default: nobody is.
   */
  readonly onTarget?: ((topic: string, subscriptions: string[] | undefined) => void) | undefined;
  /** Told of each letter once its copy is stored on `topic` and the letter is removed. Default: nobody is. */
  readonly onReplayed?: ((letter: DeadLetter, topic: string) => void) | undefined;
  /** Told of each letter that stays, and why. Default: nobody is. */
  readonly onFailed?: ((letter: DeadLetter, error: unknown) => void) | undefined;
}

/** What a replay did with the letters that it picked. */
export interface ReplayResult {
  readonly replayed: number;
  /** These stay on the dead-letter topic. */
  readonly failed: number;
}

type Outcome = { readonly letter: DeadLetter } & ({ readonly topic: string } | { readonly error: unknown });

/**
 * Publishes the picked letters again, with their bytes, key, properties, event time, schema and encryption, and without
 * their failure history. A letter is removed only once its copy is stored, so a crash can repeat one and never lose one.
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
  // Without `to`, a message that names no origin is reported as a letter that stays.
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
        // Copies start in the order of their letters, and are then under way together.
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
