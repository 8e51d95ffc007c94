// Fault: the broker can accept a new subscription on a topic that it is just unloading, after it has closed the topic's
// other subscriptions. That subscription never gets a message or a close, and answers every question as an idle topic
// would.
// Versions: seen on Pulsar 4.2.4.
// To reproduce: unload a topic, and subscribe under a new name a few milliseconds later. About one try in fifty hangs.
// It can go when the oldest supported release refuses or closes such a subscription.
import type { SchemaInfo } from "@pulsekit/contracts";
import { latestMessageId } from "@pulsekit/messageid";
import { Alarm, abortable, type Clock, noop, retrying } from "@pulsekit/support";
import type { Connection } from "../connection/connection.ts";
import type { Request } from "../connection/requests.ts";
import { clientError, hasCode } from "../errors.ts";
import { positionOf } from "../ids.ts";

const SILENCE_MS = 3000;
/**
 * How long to retry a subscribe that hits a limit on consumers or subscriptions. The witnesses of other consumers may
 * be using up that limit for a moment.
 */
const LIMIT_PATIENCE = { operationTimeoutMs: 2000, minReconnectDelayMs: 20, maxReconnectDelayMs: 200 };
/**
 * The broker sets a topic's schema only while the topic is unused. A consumer that accepts any schema does not count as
 * a use.
 */
export const ANY_SCHEMA: SchemaInfo = { type: "AutoConsume", name: "", definition: new Uint8Array(0), properties: {} };

/** A witness is a short-lived second subscription that takes no messages. It exists only to detect an unload. */
interface Witness {
  readonly consumerId: number;
  readonly subscription: string;
  readonly clock: Clock;
}

/**
 * Subscribes a consumer, and fails with a retriable error if the topic was unloaded meanwhile. A witness is subscribed
 * first, so an unload that misses the consumer still closes the witness. This does not disturb the consumer's own
 * subscription, whereas subscribing again would change the active consumer of a failover subscription, or move the keys
 * of a key-shared one.
 */
export async function subscribeWithWitness(
  connection: Pick<Connection, "listen" | "unlisten" | "request">,
  request: Request<"subscribe">,
  witness: Witness,
  action: string,
  signal: AbortSignal,
): Promise<void> {
  const { consumerId, subscription, clock } = witness;
  let unloaded = false;
  connection.listen(consumerId, { command: ({ type }) => (unloaded ||= type === "closeConsumer"), closed: noop });
  const dismiss = async (): Promise<void> => {
    await connection.request({ type: "closeConsumer", consumerId }, action).catch(noop);
    connection.unlisten(consumerId);
  };
  // The witness uses the consumer's subscription type, because the namespace may forbid the other types.
  const passing = { consumerId, subscription, durable: false, replicateState: undefined, schema: ANY_SCHEMA };
  const atLatest = { start: positionOf(latestMessageId), initialPosition: "Latest" } as const;
  let hasWitness = false;
  try {
    await connection.request({ ...request, ...passing, ...atLatest }, action, signal);
    hasWitness = true;
    await connection.request(request, action, signal);
  } catch (error) {
    await abortable(dismiss(), signal);
    // A policy may forbid the witness, or leave room for only one more subscription or consumer.
    if (!meetsLimit(error) && (hasWitness || !hasCode(error, "NOT_ALLOWED", "NOT_AUTHORIZED"))) throw error;
    await retrying({ clock, ...LIMIT_PATIENCE }, signal, () => connection.request(request, action, signal), meetsLimit);
    return;
  }
  await abortable(dismiss(), signal);
  if (unloaded)
    throw clientError("CONNECTION_LOST", `${request.topic} was unloaded while subscribing`, { retriable: true });
}

function meetsLimit(error: unknown): boolean {
  return (
    hasCode(error, "NOT_ALLOWED", "CONSUMER_BUSY") &&
    /consumers limit|maximum number of subscriptions/.test(error.message)
  );
}

/**
 * A reader has its subscription to itself, so it needs no witness. If a new subscription delivers nothing, the reader
 * simply subscribes again, once.
 */
export class SilenceWatch {
  readonly #alarm: Alarm;
  #suspect = false;
  #renewing = false;

  constructor(clock: Clock, renew: () => void) {
    this.#alarm = new Alarm(clock, () => {
      this.#renewing = true;
      renew();
    });
  }

  attached(): void {
    this.#suspect = !this.#renewing;
    this.#renewing = false;
  }

  /** Silence means nothing until the broker has permits. */
  granted(): void {
    if (this.#suspect) this.#alarm.set(SILENCE_MS);
  }

  /** Stops watching, because the broker has sent something or the attachment has ended. */
  stop(): void {
    this.#suspect = false;
    this.#alarm.clear();
  }
}
