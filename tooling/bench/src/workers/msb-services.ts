import { createRequire } from "node:module";
import { measureRoundTrips, RESPONSE_TIMEOUT_MS, type ServicesJob } from "./round-trips.ts";
import { serveJobs } from "./serve-jobs.ts";

interface Payload {
  readonly statusCode?: number;
  readonly body?: unknown;
}

interface MsbResponder {
  readonly originalMessage: { readonly payload: Payload };
  send(payload: Payload): void;
}

interface Msb {
  configure(settings: object): void;
  request(options: object, payload: Payload, done: (error: Error | null, response?: Payload) => void): void;
  readonly Responder: {
    createEmitter(options: object): { on(event: "responder", listener: (responder: MsbResponder) => void): void };
  };
  readonly channelManager: { findOrCreateConsumer(topic: string): { onceConsuming(listener: () => void): void } };
}

const msb = createRequire(import.meta.url)("msb") as Msb;
let configured = false;

await serveJobs(async (job: ServicesJob) => {
  const { namespace, prefetch } = job;
  if (!configured) msb.configure({ amqp: { prefetchCount: prefetch } });
  configured = true;
  const echo = (body: string): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const options = { namespace, waitForResponses: 1, responseTimeout: RESPONSE_TIMEOUT_MS };
      msb.request(options, { body }, (error, response) => (error ? reject(error) : resolve(response?.body)));
    });
  if (job.concurrency !== undefined) return measureRoundTrips(job, echo);
  // The emitter is msb's quickest way to answer: its server adds a middleware chain.
  msb.Responder.createEmitter({ namespace }).on("responder", (responder) => {
    responder.send({ statusCode: 200, body: responder.originalMessage.payload.body });
  });
  await new Promise<void>((resolve) => msb.channelManager.findOrCreateConsumer(namespace).onceConsuming(resolve));
  return {};
});
process.exit();
