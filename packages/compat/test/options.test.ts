// The behaviour suite compares results with pulsar-client. These are the parts that it cannot show.
import { inspect } from "node:util";
import { afterEach, expect, test, vi } from "vitest";
import { readClientConfig } from "../src/client/config.ts";
import { parseServiceUrl } from "../src/client/service-url.ts";
import { readConsumerConfig } from "../src/consumer/config.ts";
import Pulsar from "../src/index.ts";
import { readProducerConfig } from "../src/producer/config.ts";
import { outgoingOf } from "../src/producer/outgoing.ts";

// Nothing here connects.
const serviceUrl = "pulsar+ssl://127.0.0.1:1";
const topic = "t";
const connect = (config: object) => readClientConfig({ serviceUrl, ...config });
const produce = (config: object) => readProducerConfig({ topic, ...config });
const consume = (config: object) => readConsumerConfig({ topic, subscription: "s", ...config });
const send = (message: object) => outgoingOf({ data: Buffer.alloc(0), ...message }, () => undefined);

afterEach(() => void vi.restoreAllMocks());

function warningsOf(call: () => unknown): unknown[] {
  const emitWarning = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  call();
  return emitWarning.mock.calls.map(([message]) => message);
}

test.for([
  [connect, { useTls: true }, 'ClientConfig has no option "useTls"'],
  [connect, { operationTimeoutSeconds: "30" }, "operationTimeoutSeconds is ignored, because it must be of type number"],
  [connect, { authentication: { token: "t" } }, "authentication is ignored, because it must be made by a class"],
  [produce, { producername: "p" }, 'Did you mean "producerName"?'],
  [produce, { compressionType: "lz4" }, "it must be one of None, Zlib, LZ4, ZSTD, SNAPPY"],
  [produce, { sendTimeoutMs: Number.NaN }, "sendTimeoutMs is NaN"],
  [produce, { messageRouter: () => 0 }, "messageRouter is ignored"],
  [consume, { deadLetterPolicy: { maxRedeliveries: 3 } }, 'deadLetterPolicy has no option "maxRedeliveries"'],
  [consume, { deadLetterPolicy: { deadLetterTopic: "a/b" } }, "No message is moved"],
  [consume, { autoAckOldestChunkedMessageOnQueueFull: true }, "fetched again, not dropped"],
  [send, { data: { a: 1 } }, "The message is sent with an empty payload"],
  [send, { key: "k" }, 'ProducerMessage has no option "key"'],
  [send, { partitionKey: 7 }, "partitionKey is ignored"],
] as const)("what is ignored gets one warning: %$", ([call, config, warning]) => {
  expect(warningsOf(() => [call(config), call(config)])).toEqual([expect.stringContaining(warning)]);
});

test("an option that is undefined or null is absent, and gets no warning", () => {
  const absent = { partitionKey: null, anything: undefined, deliverAt: null };
  expect(warningsOf(() => expect(send(absent)).toEqual({ value: Buffer.alloc(0) }))).toEqual([]);
});

test("the options that would drop or repeat messages change nothing", () => {
  warningsOf(() => {
    expect(consume({ batchIndexAckEnabled: false, autoAckOldestChunkedMessageOnQueueFull: true })).toEqual(consume({}));
    expect(send({ sequenceId: Number.NaN }).sequenceId).toBeUndefined();
  });
});

test.for([
  ["pulsar://a", "pulsar://a:6650"],
  ["pulsar+ssl://a/", "pulsar+ssl://a:6651"],
  ["http://a", "http://a:8080,a:80"],
  ["https://a\n", "https://a:8081,a:443"],
  ["pulsar://[::1]:1; b:2, pulsar://c:3", "pulsar://[::1]:1,b:2,c:3"],
  ["pulsar://a:0,,b:2", "pulsar://b:2"],
  ["pulsar://user:1234@a", undefined],
  ["pulsar://user:12/34@a", undefined],
])("the URL %j is %j to the client", ([given, url]) => {
  expect(parseServiceUrl(given as string).url).toBe(url);
});

test("secrets are neither printed nor quoted", async () => {
  const secret = "hunter2";
  const authentications = [
    new Pulsar.AuthenticationToken({ token: secret }),
    new Pulsar.AuthenticationBasic({ username: "u", password: secret }),
    new Pulsar.AuthenticationTls({ certificatePath: secret, privateKeyPath: secret }),
    new Pulsar.AuthenticationOauth2({ type: "", issuer_url: "", client_secret: secret, private_key: secret }),
    new Pulsar.AuthenticationOauth2(`{"client_secret": ${secret}`),
  ];
  const failureOf = async (call: () => unknown) => {
    const [outcome] = await Promise.allSettled([(async () => call())()]);
    expect(outcome.status).toBe("rejected");
    return outcome;
  };
  const urls = [
    `u:${secret}@a`,
    `pulsar://u:${secret}@a`,
    `pulsar://u:${secret}/@a`,
    `a?token=${secret}`,
    `${secret}@x://a`,
  ];
  const seen = [
    authentications,
    JSON.stringify(authentications),
    authentications.map((authentication) => new Pulsar.Client({ serviceUrl, authentication })),
    warningsOf(() => connect({ authentication: secret, tlsPrivateKeyFilePath: Buffer.from(secret) })),
    await Promise.all(urls.map((url) => failureOf(() => connect({ serviceUrl: url })))),
    await failureOf(connect({ authentication: authentications[2] }).loadOptions),
    await failureOf(() => produce({ encryptionKey: "k", publicKeyPath: secret }).options.encryption?.publicKey("k")),
    await failureOf(() => consume({ privateKeyPath: secret }).options.decryption?.privateKey?.("k", {})),
  ];
  expect(inspect(seen, { showHidden: true, depth: 10 })).not.toContain(secret);
});
