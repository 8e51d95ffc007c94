import { inspect } from "node:util";
import { expect, test } from "vitest";
import { consumerOptionsOf } from "../src/consumer/config.ts";
import Pulsar, { AuthenticationToken, Client, MessageId } from "../src/index.ts";
import { outgoingOf } from "../src/producer/outgoing.ts";

// Options are checked before any connection is made, so nothing needs to listen here.
const serviceUrl = "pulsar://broker.invalid";
const topic = "t";
const client = new Client({ serviceUrl });
const produce = (config: object) => client.createProducer({ topic, ...config });
const consume = (config: object) => client.subscribe({ topic, subscription: "s", ...config });
const read = (config: object) => client.createReader({ topic, startMessageId: MessageId.earliest(), ...config });
const connect = async (config: object) => new Client({ serviceUrl, ...config });
const send = async (message: object) => outgoingOf({ data: Buffer.alloc(0), ...message }, () => undefined);
const describeRoot = async (options: object) =>
  Pulsar.ProtobufNativeSchema.createSchemaInfoFromRoot({
    root: {},
    rootMessageTypeName: "A",
    rootFileDescriptorName: "a",
    ...options,
  });
const certificate = new Pulsar.AuthenticationTls({ certificatePath: "a", privateKeyPath: "b" });

test.for([
  [connect, { useTls: true }, 'ClientConfig has no option "useTls"'],
  [connect, { operationTimeoutSeconds: "30" }, "operationTimeoutSeconds must be of type number"],
  [connect, { authentication: { token: "t" } }, "Authentication must be a Pulsar authentication object"],
  [connect, { authentication: certificate }, "AuthenticationTls needs a pulsar+ssl:// or https:// URL"],
  [connect, { serviceUrl: "localhost:6650" }, "Invalid service URL"],
  [connect, { serviceUrl: "pulsar://host:undefined" }, "Invalid service URL"],
  [produce, { batching: false }, 'ProducerConfig has no option "batching"'],
  [produce, { compressionType: "lz4" }, "compressionType must be one of: None, Zlib, LZ4, ZSTD, SNAPPY"],
  [produce, { sendTimeoutMs: Number.NaN }, "sendTimeoutMs must be of type number"],
  [produce, { messageRouter: () => 0 }, "must be given together"],
  [produce, { messageRoutingMode: "CustomPartition" }, "must be given together"],
  [produce, { encryptionKeys: ["k"] }, "Encryption needs both"],
  [produce, { publicKeyPath: "key.pem" }, "Encryption needs both"],
  [produce, { schema: { schemaType: "Yaml" } }, "Unknown schemaType: Yaml"],
  [consume, { subscriptionType: "Key_Shared" }, "subscriptionType must be one of"],
  [consume, { deadLetterPolicy: { maxRedeliveries: 3 } }, 'deadLetterPolicy has no option "maxRedeliveries"'],
  [consume, { batchReceivePolicy: { timeout: 1 } }, 'batchReceivePolicy has no option "timeout"'],
  [consume, { keySharedPolicy: { stickyRanges: [{ start: 0, end: 1 }] } }, "must be given together"],
  [consume, { topicsPattern: "(" }, "topicsPattern must be a regular expression"],
  [consume, { batchIndexAckEnabled: false }, "batchIndexAckEnabled: false is not supported"],
  [consume, { autoAckOldestChunkedMessageOnQueueFull: true }, "OnQueueFull: true is not supported"],
  [consume, { autoAckOldestChunkedMessageOnQueueFull: 1 }, "OnQueueFull: true is not supported"],
  [describeRoot, { version: 3 }, 'createSchemaInfoFromRoot has no option "version"'],
  [read, { cryptoKeyReader: new Pulsar.CryptoKeyReader() }, 'ReaderConfig has no option "cryptoKeyReader"'],
  [read, { startMessageId: {} }, "StartMessageId is required"],
  [send, { data: "text" }, "data must be a Buffer"],
  [send, { key: "k" }, 'ProducerMessage has no option "key"'],
  [send, { partitionKey: 7 }, "partitionKey must be of type string"],
] as const)("what pulsar-client would pass over is refused: %$", async ([call, config, message]) => {
  await expect(call(config)).rejects.toThrow(message);
});

test("an option that is undefined or null counts as absent", async () => {
  expect(await send({ partitionKey: null, anything: undefined, deliverAt: null })).toEqual({ value: Buffer.alloc(0) });
});

test("asking for what always holds is accepted", () => {
  const plain = { topic, subscription: "s" };
  const explicit = { ...plain, batchIndexAckEnabled: true, autoAckOldestChunkedMessageOnQueueFull: false };
  expect(consumerOptionsOf(explicit)).toEqual(consumerOptionsOf(plain));
});

test("Athenz is refused, with a way out", () => {
  expect(() => new Pulsar.AuthenticationAthenz("{}")).toThrow(expect.objectContaining({ code: "UNSUPPORTED" }));
});

test("secrets are neither printed nor quoted", () => {
  expect(inspect(new AuthenticationToken({ token: "secret" }), { showHidden: true })).not.toContain("secret");
  expect(() => new Pulsar.AuthenticationOauth2('{"client_secret": secret')).toThrow(
    /^Authentication parameter must be a JSON string for oauth2$/,
  );
});

test("damaged id bytes throw", () => {
  expect(() => MessageId.deserialize(Buffer.from([0xff]))).toThrow("Failed to parse serialized message id");
});
