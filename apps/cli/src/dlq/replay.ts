import type { Client, Producer } from "@pulsekit/client";
import { describeError, type Message, PulsekitError, parseTopicName } from "@pulsekit/contracts";
import { noteTroubles } from "../connection/note-troubles.ts";
import { withClient } from "../connection/open-client.ts";
import { counted, writeNote } from "../terminal/output.ts";
import { type LetterFlags, waitingLetters } from "./letters.ts";

export interface ReplayFlags extends LetterFlags {
  readonly to?: string;
}

/** What retrying and dead-lettering added. Without them, a replayed message gets all of its attempts again. */
const HISTORY = new Set([
  "REAL_TOPIC",
  "REAL_SUBSCRIPTION",
  "ORIGIN_MESSAGE_ID",
  "ORIGIN_MESSAGE_IDY_TIME",
  "RECONSUMETIMES",
  "DELAY_TIME",
  "RETRY_TOPIC",
]);

export async function replayLetters(topic: string, flags: ReplayFlags, signal: AbortSignal): Promise<void> {
  const to = flags.to === undefined ? undefined : parseTopicName(flags.to).fullName;
  let replayed = 0;
  let failed = 0;
  const replayAll = async (client: Client): Promise<void> => {
    noteTroubles(client);
    const republish = republisher(client);
    for await (const { letters, remove } of waitingLetters(client, topic, flags, signal)) {
      // A letter is removed only once its copy is stored, so a crash can repeat one and never lose one.
      const replay = async (letter: Message): Promise<void> => {
        try {
          await republish(letter, to ?? originOf(letter));
          await remove(letter);
          replayed++;
        } catch (error) {
          failed++;
          writeNote(`warning: letter ${letter.id.toString()} stays: ${describeError(error)}`);
        }
      };
      await Promise.all(letters.map(replay));
      signal.throwIfAborted();
    }
  };
  try {
    await withClient(flags, replayAll, { signal });
  } finally {
    writeNote(`Replayed ${counted(replayed, "dead letter")}`);
  }
  if (failed > 0) throw new PulsekitError("REPLAY_FAILED", `${counted(failed, "dead letter")} could not be replayed`);
}

/** Whoever sent the message could have set this property, so it may not lead outside the letter's own namespace. */
function originOf({ topic, properties: { REAL_TOPIC: origin } }: Message): string {
  if (origin !== undefined && parseTopicName(origin).namespace === parseTopicName(topic).namespace) return origin;
  const problem =
    origin === undefined ? "it does not name its origin" : `its origin, ${origin}, is in another namespace`;
  throw new PulsekitError("REPLAY_FAILED", `${problem}; name the topic with --to`);
}

/** Sends a letter's bytes as they are, under the schema that wrote them. That takes a producer for each schema. */
function republisher(client: Client): (letter: Message, topic: string) => Promise<unknown> {
  const producers = new Map<string, Promise<Producer<Uint8Array>>>();
  const open = async (
    { topic: source, schemaVersion: version }: Message,
    topic: string,
  ): Promise<Producer<Uint8Array>> => {
    const info = version && (await client.getSchema(source, { version }));
    const schema = { info, encode: (bytes: Uint8Array) => bytes, decode: ({ data }: { data: Buffer }) => data };
    return client.createProducer({ topic, schema, batching: false, chunking: parseTopicName(topic).persistent });
  };
  return async (letter, topic) => {
    const { key, keyIsBase64, value, orderingKey, eventTime, schemaVersion } = letter;
    const producerKey = JSON.stringify([topic, schemaVersion && [letter.topic, ...schemaVersion]]);
    const opening = producers.get(producerKey) ?? open(letter, topic);
    producers.set(producerKey, opening);
    return (await opening).send({
      value,
      key: key !== undefined && keyIsBase64 ? Buffer.from(key, "base64") : key,
      orderingKey,
      eventTime,
      properties: Object.fromEntries(Object.entries(letter.properties).filter(([name]) => !HISTORY.has(name))),
    });
  };
}
