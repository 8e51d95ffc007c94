import { join } from "node:path";
import { build } from "esbuild";
import { beforeAll, expect, test } from "vitest";
import { closure, folder, install, nameOf, tarballOf, tool, typeRoot } from "./project.ts";

/** A program for pulsar-client, apart from its first lines, which name `Client` and `MessageId`. */
const ROUND_TRIP = `
async function roundTrip() {
  const broker = await startBroker();
  const client = new Client({ serviceUrl: broker.url });
  const reader = await client.createReader({ topic: "t", startMessageId: MessageId.earliest() });
  await (await client.createProducer({ topic: "t" })).send({ data: Buffer.from("came back"), partitionKey: "k" });
  const text = reader.hasNext() && (await reader.readNext()).getData().toString();
  const failure = await reader.readNext(1).catch((error) => error instanceof Error && error.message);
  await client.close();
  await broker.close();
  return text + ", " + failure;
}`;
const EXPECTED = "came back, Failed to receive message: TimeOut";
const IMPORT_BROKER = 'import { startBroker } from "@pulsekit/broker";';
const REQUIRES =
  'const { startBroker } = require("@pulsekit/broker"), { Client, MessageId } = require("pulsar-client");';
/** Both parts load protobufjs, which the import has left out. */
const USES_PROTOBUFJS = `[
  ProtobufNativeSchema.createRootFromJson({ nested: { Order: { fields: {} } } }).toDescriptor().file[0].messageType[0].name,
  MessageId.deserialize(MessageId.earliest().serialize()),
].join(" ")`;
const FROM_PROTOBUFJS = "Order (-1,-1,-1,-1)";

let project: Awaited<ReturnType<typeof install>>;

beforeAll(async () => {
  const specifiers = closure("@pulsekit/compat", "@pulsekit/broker").map((member) =>
    nameOf(member) === "@pulsekit/compat" ? `pulsar-client@file:${tarballOf(member)}` : tarballOf(member),
  );
  project = await install("--ignore-scripts", ...specifiers);
});

test.for([
  ["required.cjs", REQUIRES],
  ["named.mjs", `${IMPORT_BROKER} import { Client, MessageId } from "pulsar-client";`],
  ["default.mjs", `${IMPORT_BROKER} import Pulsar from "pulsar-client"; const { Client, MessageId } = Pulsar;`],
] as const)("under the alias pulsar-client, %s works", async ([file, imports]) => {
  project.write(file, `${imports}${ROUND_TRIP}\nroundTrip().then(console.log);`);
  expect(await project.run(process.execPath, file)).toBe(`${EXPECTED}\n`);
});

test.for([
  ["esm", "bundle.mjs"],
  ["cjs", "bundle.cjs"],
] as const)("a bundle in the format %s holds protobufjs", async ([format, file]) => {
  const imports = 'import { MessageId, ProtobufNativeSchema } from "pulsar-client";';
  project.write("to-bundle.mjs", `${imports}\nconsole.log(${USES_PROTOBUFJS});`);
  const elsewhere = folder();
  const paths = { entryPoints: [join(project.path, "to-bundle.mjs")], outfile: join(elsewhere.path, file) };
  await build({ ...paths, bundle: true, platform: "node", format });
  expect(await elsewhere.run(process.execPath, file)).toBe(`${FROM_PROTOBUFJS}\n`);
});

test("the alias works in untransformed Jest, and can be mocked there", async () => {
  project.write(
    "alias.test.cjs",
    `${REQUIRES}${ROUND_TRIP}
    test("round trip", async () => expect(await roundTrip()).toBe(${JSON.stringify(EXPECTED)}), 60_000);
    test("protobufjs", () => {
      const { ProtobufNativeSchema } = require("pulsar-client");
      expect(${USES_PROTOBUFJS}).toBe("${FROM_PROTOBUFJS}");
    });
    test("spy", () => {
      const spy = jest.spyOn(require("pulsar-client"), "Client").mockImplementation(() => ({ fake: true }));
      expect(new (require("pulsar-client").Client)({})).toEqual({ fake: true });
      spy.mockRestore();
    });
    test("automock", () => expect(jest.isMockFunction(jest.createMockFromModule("pulsar-client").Client)).toBe(true));`,
  );
  const config = JSON.stringify({ transform: {}, testMatch: ["<rootDir>/alias.test.cjs"], cache: false });
  const report = JSON.parse(await project.run(...tool("jest/bin/jest.js"), "--config", config, "--json"));
  expect(report).toMatchObject({ numPassedTests: 4, numFailedTests: 0 });
});

test("its types serve the default, the namespace and the named import", async () => {
  const source = `
    import Pulsar, { type Consumer, LogLevel } from "pulsar-client";
    import * as Everything from "pulsar-client";
    const config: Pulsar.ClientConfig = { serviceUrl: "pulsar://host", logLevel: LogLevel.WARN };
    const client: Pulsar.Client = new Everything.Client(config);
    export const consumer: Promise<Consumer> = client.subscribe({ topic: "t", subscription: "s" });
    // @ts-expect-error: this would pass if the types had decayed to any
    void client.subscribe({ topic: "t", subscription: "s", subscriptionType: "shared" });`;
  const files = ["alias.mts", "alias.cts"];
  for (const file of files) project.write(file, source);
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--types", "node", "--typeRoots", typeRoot];
  expect(await project.run(...tool("typescript/bin/tsc"), ...options, ...files)).toBe("");
});
