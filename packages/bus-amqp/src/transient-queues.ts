// MSB's queues are transient: neither durable nor exclusive. RabbitMQ can forbid such queues from version 3.13, and
// does so by default from 4.3.
import { randomBytes } from "node:crypto";
import { describeError } from "@pulsekit/contracts";
import { noop } from "@pulsekit/support";
import type { ChannelModel, Options } from "amqplib";

const UNUSED_QUEUE_EXPIRY_MS = 60_000;

export const TRANSIENT_QUEUE: Options.AssertQueue = { durable: false, autoDelete: true };

/**
 * Like a transient queue, this queue is deleted when its last consumer leaves. The expiry removes it if its consumers
 * do not come back after a crash of RabbitMQ.
 */
export const QUEUE_IN_PLACE_OF_TRANSIENT: Options.AssertQueue = {
  durable: true,
  autoDelete: true,
  expires: UNUSED_QUEUE_EXPIRY_MS,
};

export function canForbidTransientQueues({ connection }: ChannelModel): boolean {
  const [major = 0, minor = 0] = String(connection.serverProperties.version).split(".").map(Number);
  return major > 3 || (major === 3 && minor >= 13);
}

export function isTransientQueueRefusal(error: unknown): boolean {
  return describeError(error).includes("transient_nonexcl_queues");
}

/**
 * Tests for transient queues by declaring one and deleting it. A refusal closes the whole connection. The test queue
 * has a new name, because for an existing queue RabbitMQ compares the flags first. The name is similar to `queue`, so
 * that the same permissions cover it.
 */
export async function allowsTransientQueues(model: ChannelModel, queue: string): Promise<boolean> {
  const name = queue.replace(/\.t$/, `_${randomBytes(4).toString("hex")}.t`);
  let isAllowed = true;
  model.on("error", (error: unknown) => (isAllowed &&= !isTransientQueueRefusal(error)));
  try {
    const channel = (await model.createChannel()).on("error", noop);
    await channel.assertQueue(name, { ...TRANSIENT_QUEUE, expires: UNUSED_QUEUE_EXPIRY_MS });
    await channel.deleteQueue(name);
    await channel.close();
  } catch {
    // Any other fault comes again when the subscription declares its queue, and is reported there.
  }
  return isAllowed;
}
