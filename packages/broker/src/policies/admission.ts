// The policies that refuse a producer, a consumer or a message. The errors use Pulsar's wording, because clients match
// on the text.
import type { Command, MessageMetadata } from "@pulsekit/proto";
import { Refusal } from "../refusal.ts";
import type { Topic } from "../topics/topic.ts";
import { blockingQuota } from "./backlog-quotas.ts";

function reaches(count: number, limit: number): boolean {
  return limit > 0 && count >= limit;
}

export function mayCreateSubscription(topic: Topic): boolean {
  return topic.policy("subscriptionCreation").allowAutoSubscriptionCreation;
}

/** Throws a `Refusal` if a policy keeps this producer off the topic. */
export function checkProducer(topic: Topic, { encrypted, initialSubscription }: Command<"producer">): void {
  const { fullName, persistent } = topic.name;
  if (reaches(topic.producers.admitted.length, topic.policy("maxProducers")))
    throw new Refusal("ProducerBusy", `Topic '${fullName}' reached max producers limit`);
  const quota = blockingQuota(topic);
  if (quota)
    throw new Refusal(
      quota.policy === "producer_exception"
        ? "ProducerBlockedQuotaExceededException"
        : "ProducerBlockedQuotaExceededError",
      "Cannot create producer on topic with backlog quota exceeded",
    );
  if (topic.policy("encryptionRequired") && !encrypted)
    throw new Refusal("MetadataError", `Encryption is required in ${fullName}`);
  if (!initialSubscription || !persistent || topic.subscriptions.find(initialSubscription)) return;
  if (!mayCreateSubscription(topic))
    throw new Refusal(
      "NotAllowedError",
      "Could not create the initial subscription due to the auto subscription creation is not allowed.",
    );
  checkRoomForSubscription(topic);
}

/** Throws a `Refusal` if a policy keeps this consumer or reader off the topic. */
export function checkConsumer(topic: Topic, { subscription, durable = true, kind }: Command<"subscribe">): void {
  const { fullName, persistent } = topic.name;
  const existing = topic.subscriptions.find(subscription);
  if (!existing && durable && persistent && !mayCreateSubscription(topic))
    throw new Refusal("SubscriptionNotFound", "Subscription does not exist");
  const types = topic.policy("subscriptionTypes");
  const type = kind === "KeyShared" ? "Key_Shared" : kind;
  if (persistent && types.length > 0 && !types.includes(type))
    throw new Refusal("NotAllowedError", `Topic[{${fullName}}] doesn't support ${type} sub type!`);
  const maxConsumers = topic.policy("maxConsumers");
  if (maxConsumers > 0 && topic.subscriptions.live.reduce((sum, each) => sum + each.consumers.size, 0) >= maxConsumers)
    throw new Refusal("ConsumerBusy", "Topic reached max consumers limit");
  if (!existing) checkRoomForSubscription(topic);
  if (reaches(existing?.consumers.size ?? 0, topic.policy("maxConsumersPerSubscription")))
    throw new Refusal("ConsumerBusy", "Subscription reached max consumers limit");
}

/** Why the topic cannot have another subscription, or `undefined` if it can. */
export function subscriptionLimitProblem(topic: Topic): string | undefined {
  const limit = topic.policy("maxSubscriptions");
  const isFull = topic.name.persistent && limit > 0 && topic.subscriptions.live.length >= limit;
  return isFull ? `Exceed the maximum number of subscriptions of the topic: ${topic.name.fullName}` : undefined;
}

function checkRoomForSubscription(topic: Topic): void {
  const problem = subscriptionLimitProblem(topic);
  if (problem) throw new Refusal("NotAllowedError", problem);
}

/** Throws a `Refusal` if a policy forbids this entry. `size` counts its metadata too. */
export function checkEntry(topic: Topic, { isChunk }: Command<"send">, size: number, metadata: MessageMetadata): void {
  if (topic.policy("encryptionRequired") && !metadata.encryptionKeys?.length)
    throw new Refusal("MetadataError", "Messages must be encrypted");
  const maxSize = topic.policy("maxMessageSize");
  if (maxSize > 0 && maxSize < topic.settings.maxMessageSize && size > maxSize && !isChunk)
    throw new Refusal("NotAllowedError", "Exceed maximum message size");
  if (metadata.deliverAt === undefined || !topic.name.persistent) return;
  const { active, maxDeliveryDelayInMillis: maxMs } = topic.policy("delayedDelivery");
  if (active && maxMs > 0 && Number(metadata.deliverAt) - Number(metadata.publishTime) > maxMs)
    throw new Refusal("NotAllowedError", `Exceeds max allowed delivery delay of ${maxMs} milliseconds`);
}
