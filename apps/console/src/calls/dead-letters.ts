import { isPulsekitError, parseTopicName } from "@pulsekit/contracts";
import {
  type DeadLetter,
  type DeadLetterQuery,
  discardDeadLetters,
  findSubscriptionsWithDeadLetters,
  groupByReason,
  listDeadLetters,
  replayDeadLetters,
} from "@pulsekit/dead-letters";
import * as v from "valibot";
import { badInput, type Context, type Handlers, name, shortText, wholeNumber } from "../call.ts";
import { MessageViews } from "../messages/message-views.ts";
import type { Settings } from "../options.ts";
import type { LetterChoice, LetterList, LetterProgress, LetterSource, LetterView, ReplayPlan } from "../protocol.ts";
import { Warnings } from "../warnings.ts";

const MAX_COUNTED = 100_000;
const MAX_SHOWN = 500;
const MAX_GROUPS = 200;
/** Shorter than the default, because the admin API can show whether a silent broker is slow or has no letters left. */
const WAIT_MS = 750;
const PROGRESS_MS = 200;

export function deadLetterCalls(settings: Settings): Handlers<"deadLetters" | "planReplay" | "replay" | "discard"> {
  const { client } = settings;
  const source = { topic: name, subscription: v.optional(name), reason: v.optional(shortText) };
  const choice = {
    ...source,
    letters: v.optional(v.pipe(v.array(v.object({ topic: name, id: name })), v.maxLength(MAX_SHOWN))),
    count: wholeNumber(1, MAX_COUNTED),
    newestTime: wholeNumber(0),
  };
  return {
    deadLetters: { kind: "read", input: v.object(source), run: (input, { signal }) => list(settings, input, signal) },
    planReplay: {
      kind: "read",
      input: v.object(choice),
      run: (input, { signal }) => plan(settings, queryOf(settings, input, signal)),
    },
    replay: {
      kind: "change",
      endless: true,
      input: v.object({ ...choice, toEverySubscription: v.boolean(), onlyFailed: v.optional(wholeNumber(0)) }),
      run: (input, context) =>
        withProgress(context, async ({ onDone: onReplayed, onFailed, onWarning }) => {
          const query = { ...queryOf(settings, input, context.signal), onWarning };
          const { toRetryTopics, others } = await sortByRoute(settings, query, input.toEverySubscription, onFailed);
          if (others.size > input.count - (input.onlyFailed ?? 0))
            throw badInput(
              "Nothing was replayed: a retry topic is no longer read, so other subscriptions would get more letters than you agreed to.",
            );
          const replay = (keys: Set<string>, onlyFailed: boolean): Promise<unknown> | undefined =>
            keys.size === 0
              ? undefined
              : replayDeadLetters(client, { ...narrowed(query, keys), onlyFailed, onReplayed, onFailed });
          await replay(toRetryTopics, true);
          await replay(others, false);
        }),
    },
    discard: {
      kind: "change",
      endless: true,
      input: v.object(choice),
      run: (input, context) =>
        withProgress(context, ({ onDone: onDiscarded, onWarning }) =>
          discardDeadLetters(client, { ...queryOf(settings, input, context.signal), onDiscarded, onWarning }),
        ),
    },
  };
}

function hasReason(letter: DeadLetter, reason: string | undefined): boolean {
  return reason === undefined || (letter.reason ?? "") === reason;
}

function keyOf({ topic, id }: { readonly topic: string; readonly id: { toString(): string } }): string {
  return `${id.toString()} ${topic}`;
}

async function list({ client, admin }: Settings, source: LetterSource, signal: AbortSignal): Promise<LetterList> {
  const { topic, subscription, reason } = source;
  if (!parseTopicName(topic).persistent)
    throw badInput("A non-persistent topic stores no messages, and so no letters.");
  const [views, warnings] = [new MessageViews(client), new Warnings()];
  const common = { topic, admin, waitMs: WAIT_MS, signal };
  const letters: LetterView[] = [];
  let [total, matching, newestTime] = [0, 0, 0];

  async function* noted(): AsyncGenerator<DeadLetter[]> {
    const query = { ...common, subscription, count: MAX_COUNTED, onWarning: warnings.add };
    try {
      for await (const some of listDeadLetters(client, query)) {
        total += some.length;
        for (const letter of some.filter((each) => hasReason(each, reason))) {
          newestTime = Math.max(newestTime, letter.message.publishTime);
          if (++matching <= MAX_SHOWN) letters.push({ ...(await views.of(letter.message)), ...originOf(letter) });
        }
        yield some;
      }
    } catch (error) {
      // A subscription has no dead-letter topic until its first message is dead-lettered.
      if (!isPulsekitError(error, subscription === undefined ? "NOT_DEAD_LETTERS" : "TOPIC_NOT_FOUND")) throw error;
    }
  }

  const { groups } = await groupByReason(noted());
  if (total === MAX_COUNTED)
    warnings.add(`Only the first ${MAX_COUNTED} letters are counted, replayed or discarded at a time.`);
  if (groups.length > MAX_GROUPS) warnings.add(`Only the ${MAX_GROUPS} most frequent reasons are listed.`);
  const isOrigin = total === 0 && subscription === undefined && !parseTopicName(topic).parent.endsWith("-DLQ");
  return {
    groups: groups.slice(0, MAX_GROUPS).map((group) => ({ ...group, reason: group.reason ?? "" })),
    ...{ total, matching, newestTime, letters },
    subscriptions: isOrigin ? await findSubscriptionsWithDeadLetters(client, common) : [],
    warnings: warnings.list(),
  };
}

/** The origin comes from properties that the sender wrote, which may be of any length, so it is cut. */
function originOf({ reason, originTopic, originSubscription, originId }: DeadLetter) {
  const cut = (text: string | undefined): string | undefined => text?.slice(0, 1024);
  return {
    reason,
    originTopic: cut(originTopic),
    originSubscription: cut(originSubscription),
    originId: cut(originId),
  };
}

function queryOf({ admin }: Settings, choice: LetterChoice, signal: AbortSignal): DeadLetterQuery {
  const { topic, subscription, reason, letters, count, newestTime } = choice;
  const keys = letters && new Set(letters.map(keyOf));
  const where = (letter: DeadLetter): boolean =>
    hasReason(letter, reason) && letter.message.publishTime <= newestTime && (keys?.has(keyOf(letter.message)) ?? true);
  // By default a replay also takes unmarked messages, which the list leaves out. They would use up `count`.
  return { topic, subscription, count, filter: { where }, unmarked: false, admin, waitMs: WAIT_MS, signal };
}

function narrowed(query: DeadLetterQuery, keys: ReadonlySet<string>): DeadLetterQuery {
  return { ...query, count: keys.size, filter: { where: ({ message }) => keys.has(keyOf(message)) } };
}

/**
 * Uses a dry run to find which dead letters have a retry topic. A real run could not be used: a letter that fails in
 * one may already have been copied to the retry topic, and must not go to every subscription as well. `onFailed` is
 * called for the letters that can take neither route.
 */
async function sortByRoute(
  { client }: Settings,
  query: DeadLetterQuery,
  mayGoToAll: boolean,
  onFailed: Listeners["onFailed"],
): Promise<Record<"toRetryTopics" | "others", Set<string>>> {
  const [toRetryTopics, others] = [new Set<string>(), new Set<string>()];
  await replayDeadLetters(client, {
    ...query,
    onlyFailed: true,
    dryRun: true,
    onReplayed: ({ message }) => toRetryTopics.add(keyOf(message)),
    onFailed(letter, error) {
      // After any other error, such as a timeout, it is not known whether there is a retry topic.
      if (mayGoToAll && isPulsekitError(error, "REPLAY_FAILED")) others.add(keyOf(letter.message));
      else onFailed(letter, error);
    },
  });
  return { toRetryTopics, others };
}

async function plan(settings: Settings, query: DeadLetterQuery): Promise<ReplayPlan> {
  const problems = new Warnings();
  const onFailed: Listeners["onFailed"] = (_, error) => problems.add(error);
  const { toRetryTopics, others } = await sortByRoute(settings, query, true, onFailed);
  const targets: ReplayPlan["targets"][number][] = [];
  const { replayed } =
    others.size === 0
      ? { replayed: 0 }
      : await replayDeadLetters(settings.client, {
          ...narrowed(query, others),
          dryRun: true,
          onTarget: (topic, subscriptions) => targets.push({ topic, subscriptions }),
          onFailed,
        });
  return { onlyFailed: toRetryTopics.size, toEverySubscription: replayed, targets, problems: problems.list() };
}

interface Listeners {
  readonly onDone: () => void;
  readonly onFailed: (letter: unknown, error: unknown) => void;
  readonly onWarning: (warning: unknown) => void;
}

/**
 * Runs `work` and reports its progress. A last report is sent after a failure too, so that the page can show how much
 * was done.
 */
async function withProgress(
  { send }: Context<LetterProgress>,
  work: (listeners: Listeners) => Promise<unknown>,
): Promise<void> {
  const problems = new Warnings();
  let [done, failed] = [0, 0];
  const report = (): Promise<void> => send({ done, failed, problems: problems.list() });
  const timer = setInterval(() => void report(), PROGRESS_MS);
  try {
    await work({
      onDone: () => done++,
      onFailed(_, error) {
        failed++;
        problems.add(error);
      },
      onWarning: problems.add,
    });
  } finally {
    clearInterval(timer);
    await report();
  }
}
