import { parseTopicName } from "@pulsekit/contracts";
import { expect, test } from "vitest";
import { parseServiceUrl } from "../src/connection/address.ts";
import { readConsumerOptions } from "../src/consumer/options.ts";
import { TopicPattern } from "../src/consumer/topic-pattern.ts";
import { readClientOptions } from "../src/options.ts";
import { readProducerOptions } from "../src/producer/options.ts";
import { readReaderOptions } from "../src/reader/reader.ts";

const url = "pulsar://broker";
const validator = { "~standard": {}, encode() {}, decode() {} };
const client = (options) => readClientOptions({ url, ...options });
const producer = (options) => readProducerOptions({ topic: "t", ...options });
const consumer = (options) => readConsumerOptions({ topic: "t", subscription: "s", ...options });
const reader = (options) => readReaderOptions({ topic: "t", ...options });

test.for([
  [client, { url: "broker:6650" }, /must look like pulsar:\/\/host:6650/],
  [client, { url: "pulsar://broker:99999" }, /bad host or port/],
  [client, { url: "pulsar://user:22/22@broker" }, /^The service URL has an @ after its hosts[^2]*$/],
  [client, { tls: { ca: "/etc/ca.pem" } }, /contents of a PEM file/],
  [client, { tls: { ca: "-----BEGIN" } }, /would have no effect/],
  [client, { auth: { token: "a", username: "b" } }, /exactly one/],
  [client, { auth: { oauth2: { clientId: "a" } } }, /issuerUrl, clientId and clientSecret/],
  [client, { brokerVersion: "latest" }, /brokerVersion must be a release such as/],
  [client, { logger: {} }, /logger must be an object with the methods/],
  [readClientOptions, undefined, /takes a URL such as pulsar:\/\/host:6650, not undefined/],
  [readClientOptions, { serviceUrl: url }, /url is required. The options given are: serviceUrl$/],
  [client, { url: undefined }, /url is undefined/],
  [(options) => readClientOptions(url, options), { auth: { token: "a" } }, /connect\({ url, ...options }\)/],
  [readProducerOptions, "orders", /createProducer takes an object of options, not a string/],
  [readConsumerOptions, { topics: ["t"], subscription: "s" }, /The topic is missing/],
  [producer, { schema: validator }, /such as jsonSchema\({ validator }\)/],
  [consumer, { schema: validator }, /such as jsonSchema\({ validator }\)/],
  [reader, { schema: {} }, /schema must be a schema/],
  [producer, { topic: "a/b" }, /Invalid topic name "a\/b"/],
  [producer, { batchng: false }, /batchng is not an option. The options are: accessMode, batching/],
  [producer, { batching: { maxMessages: 0 } }, /batching.maxMessages must be an integer from 1/],
  [producer, { compression: "gzip" }, /one of "lz4", "zlib"/],
  [producer, { sendTimeoutMs: Number.NaN }, /sendTimeoutMs must be an integer/],
  [consumer, { subscription: "" }, /subscription must be a string/],
  [consumer, { topic: [] }, /at least one topic/],
  [consumer, { type: "shared", readCompacted: true }, /exclusive or failover/],
  [consumer, { keyShared: {} }, /needs type: "key-shared"/],
  [
    consumer,
    {
      type: "key-shared",
      keyShared: {
        ranges: [
          { start: 0, end: 5 },
          { start: 5, end: 9 },
        ],
      },
    },
    /must not overlap/,
  ],
  [consumer, { topic: /a.*/, retry: true }, /needs a topic of its own/],
  [reader, { from: "start" }, /message id, a Date/],
  [reader, { from: new Date(Number.NaN) }, /date .* is not valid/],
])("bad options are refused with their cause: %$", ([read, options, message]) => {
  expect(() => read(options)).toThrow(
    expect.objectContaining({ code: expect.stringMatching(/^INVALID_/), message: expect.stringMatching(message) }),
  );
});

test("a service URL takes several hosts, IPv6 and default ports", () => {
  expect(parseServiceUrl("pulsar+ssl://a,[::1]:7000/").addresses).toEqual([
    { host: "a", port: 6651, tls: true },
    { host: "::1", port: 7000, tls: true },
  ]);
});

test.for([
  [/orders-.*/g, "public/default", ["orders-1", "orders-1-partition-2"], ["old-orders-1"]],
  [/^persistent:\/\/acme\/my\.shop\/(a|b)$/, "acme/my.shop", ["a", "b"], ["ab"]],
  [/acme\/shop\/[^/]+-x/i, "acme/shop", ["A-X"], ["a-xy"]],
])("the pattern %s is over %s", ([pattern, namespace, matching, others]) => {
  const compiled = new TopicPattern(pattern, undefined);
  expect(compiled.namespace).toBe(namespace);
  expect([matching, others].flat().filter((name) => compiled.matches(parseTopicName(`${namespace}/${name}`)))).toEqual(
    matching,
  );
});

test("a pattern over several namespaces is refused", () => {
  expect(() => new TopicPattern(/acme\/.*\/orders/, undefined)).toThrow(/one tenant and namespace/);
});
