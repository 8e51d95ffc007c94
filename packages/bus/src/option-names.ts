import type { OptionNames } from "@pulsekit/support";
import type { PublishOptions, SubscribeOptions } from "./channels/channel-manager.ts";
import type { RequestManyOptions, RequestOptions } from "./requester/requester.ts";
import type { ServeOptions } from "./server/responder.ts";

export const PUBLISH_OPTIONS: OptionNames<PublishOptions> = {
  tags: true,
  ttlMs: true,
  routingKey: true,
  via: true,
  traceContext: true,
  signal: true,
};

export const REQUEST_OPTIONS: OptionNames<RequestOptions> = {
  ...PUBLISH_OPTIONS,
  responseTimeoutMs: true,
  correlationId: true,
  onReply: true,
};

export const REQUEST_MANY_OPTIONS: OptionNames<RequestManyOptions> = {
  ...REQUEST_OPTIONS,
  waitForResponses: true,
  ackTimeoutMs: true,
};

export const SUBSCRIBE_OPTIONS: OptionNames<SubscribeOptions> = {
  group: true,
  tap: true,
  concurrency: true,
  bindingKeys: true,
  signal: true,
};

export const SERVE_OPTIONS: OptionNames<ServeOptions> = { ...SUBSCRIBE_OPTIONS, middleware: true };

/** Hints for unknown options that are MSB's names, or that belong to a similar method. */
export const HINTS: Readonly<Record<string, string>> = {
  ttl: 'Did you mean "ttlMs"?',
  waitForResponses: "It is an option of requestMany",
  ackTimeoutMs: "It is an option of requestMany",
  prefetchCount: 'Did you mean "concurrency"?',
};
