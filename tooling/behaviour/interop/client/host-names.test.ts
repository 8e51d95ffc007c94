import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer as createHttpServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { connect as connectTcp } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { createAdmin } from "@pulsekit/admin";
import { connect } from "@pulsekit/client";
import { encodeCommand } from "@pulsekit/proto";
import { createCredentials, startProxy } from "@pulsekit/testbed";
import { afterAll, beforeAll, expect } from "vitest";
import { eventually } from "#harness";
import { test as clientTest, code, decodeFrame, expectNothingMore, QUICK } from "../../test/client/support.ts";
import { forward, slowForwarder, standInResolver } from "./host-names.ts";

const nameFor = standInResolver();
let directory;
let pem;

beforeAll(async () => {
  directory = await mkdtemp(join(tmpdir(), "pulsekit-"));
  const credentials = await createCredentials(directory);
  const { certFile, keyFile } = credentials.certificate("broker");
  const [ca, cert, key] = await Promise.all([credentials.caFile, certFile, keyFile].map((file) => readFile(file)));
  pem = { ca, cert, key };
});
afterAll(() => rm(directory, { recursive: true }));

const test = clientTest
  .extend("listen", ({ own }) => async (server, scheme) => {
    await once(own(server).listen(0, "127.0.0.1"), "listening");
    return `${scheme}://127.0.0.1:${server.address().port}`;
  })
  // The broker behind TLS, with a certificate that names only 127.0.0.1.
  .extend("tlsUrl", ({ broker, listen }) => {
    const server = createTlsServer(pem, (socket) => {
      const onward = connectTcp(Number(new URL(broker.url).port), "127.0.0.1");
      socket.on("error", () => onward.destroy()).pipe(onward);
      onward.on("error", () => socket.destroy()).pipe(socket);
    });
    return listen(server, "pulsar+ssl");
  })
  // Runs `use` with a URL whose name has a slow IPv4 address, and then an IPv6 one where nothing listens.
  .extend("slowly", ({ own }) => async (url, use) => {
    const slow = await own(slowForwarder(url));
    const result = use(`${new URL(url).protocol}//${nameFor("127.0.0.1", "::1")}:${slow.port}`);
    setTimeout(slow.open, 500);
    return result;
  });

const answering = (body) => (_request, response) => response.end(JSON.stringify(body));

test.for(["url", "adminUrl"])(
  "the client waits for the slow address of its %s",
  async (kind, { broker, slowly, own, topic }) => {
    const client = await slowly(broker[kind], (url) => own(connect(url)));
    expect(await client.getPartitions(topic)).toHaveLength(1);
  },
);

test("so it does with TLS", async ({ tlsUrl, slowly, own, topic }) => {
  const client = await slowly(tlsUrl, (url) => own(connect({ url, tls: { ca: pem.ca, verifyHostname: false } })));
  expect(await client.getPartitions(topic)).toHaveLength(1);
});

test("the admin waits for a slow address, to read and to write", async ({ broker, slowly, admin, topic }) => {
  await slowly(broker.adminUrl, (url) => createAdmin(url).topics.create(topic));
  expect(await slowly(broker.adminUrl, (url) => createAdmin(url).version())).toBe(await admin.version());
});

test("an OAuth2 issuer may be slow too", async ({ broker, listen, slowly, own }) => {
  const paths = [];
  const issuer = createHttpServer((request, response) => {
    paths.push(request.url);
    answering({ token_endpoint: "/token", access_token: "t", expires_in: 3600 })(request, response);
  });
  await slowly(await listen(issuer, "http"), (issuerUrl) =>
    own(connect({ url: broker.url, auth: { oauth2: { issuerUrl, clientId: "a", clientSecret: "b" } } })),
  );
  expect(paths).toContain("/token");
});

test.for(["pulsar", "http"])(
  "connectTimeoutMs ends a %s dial that is never answered",
  async (scheme, { broker, own }) => {
    const { port } = await own(slowForwarder(broker.url));
    const url = `${scheme}://${nameFor("127.0.0.1", "::1")}:${port}`;
    await expect(connect({ url, connectTimeoutMs: 600 })).rejects.toThrow("within 600 ms");
  },
);

test("an address that never answers does not keep the client from the next", async ({ broker, own, topic }) => {
  const { port } = await own(slowForwarder(broker.url));
  await own(forward(broker.url, "127.0.0.2", port));
  const client = await own(connect(`pulsar://${nameFor("127.0.0.1", "127.0.0.2")}:${port}`));
  expect(await client.getPartitions(topic)).toHaveLength(1);
});

test("a host that never answers leaves the admin time for the next", async ({ broker, own, admin, topic }) => {
  const { port } = await own(slowForwarder(broker.adminUrl));
  const url = `http://127.0.0.1:${port},${new URL(broker.adminUrl).host}`;
  await createAdmin({ url, timeoutMs: 10_000 }).topics.create(topic, { partitions: 1 });
  expect((await admin.topics.stats(topic)).msgInCounter).toBe(0);
});

test("a certificate is checked against the name, and not against the address that it led to", async ({
  tlsUrl,
  listen,
}) => {
  const named = (url) => ({ url: url.replace("127.0.0.1", nameFor("::1", "127.0.0.1")), tls: { ca: pem.ca } });
  const mismatch = { code: "TLS_FAILED", cause: code("ERR_TLS_CERT_ALTNAME_INVALID") };
  await expect(connect(named(tlsUrl))).rejects.toMatchObject(mismatch);
  const httpsUrl = await listen(createHttpsServer(pem, answering("4")), "https");
  await expect(createAdmin(named(httpsUrl)).version()).rejects.toMatchObject(mismatch);
});

/** Answers for a broker that is not ready, in place of the frames that `matches`. Gives those frames. */
function notReady(proxy, matches) {
  const refused = [];
  proxy.intercept("to-broker", (frame) => {
    if (!matches(frame)) return undefined;
    const { requestId = -1 } = decodeFrame(frame);
    const refusal = { type: "error", requestId, error: "ServiceNotReady", message: "starting" };
    frame.connection.inject("to-client", encodeCommand(refusal));
    refused.push(frame);
    return "drop";
  });
  return refused;
}

test("after a broker behind a load balancer was not ready, the client dials anew", async ({ proxy, own, topic }) => {
  const refused = notReady(proxy, ({ type, connection }) => connection.id === 1 && type === "PARTITIONED_METADATA");
  const client = await own(connect({ url: proxy.url, ...QUICK }));
  const consumer = await client.subscribe({ topic, subscription: "s" });
  await expectNothingMore(await client.createProducer({ topic }), consumer);
  expect(refused).toHaveLength(1);
  await eventually(() => expect(proxy.connections.map(({ id }) => id)).toEqual([2, 3]));
});

test("a name's other address is tried after a broker that was not ready", async ({ broker, own, topic }) => {
  const unready = await own(startProxy(broker.url));
  const refused = notReady(unready, ({ type }) => type === "PARTITIONED_METADATA");
  await own(forward(broker.url, "127.0.0.2", unready.port));
  const client = await own(connect({ url: `pulsar://${nameFor("127.0.0.1", "127.0.0.2")}:${unready.port}`, ...QUICK }));
  expect(await client.getPartitions(topic)).toHaveLength(1);
  expect(refused).toHaveLength(1);
});

test("so it is after an HTTP lookup that was not ready", async ({ broker, listen, own, topic }) => {
  let refusals = 0;
  const unready = createHttpServer(({ url }, response) => {
    const isLookup = url.includes(topic);
    if (isLookup) refusals++;
    response.writeHead(isLookup ? 503 : 200).end("[]");
  });
  const { port } = new URL(await listen(unready, "http"));
  await own(forward(broker.adminUrl, "127.0.0.2", Number(port)));
  const client = await own(connect({ url: `http://${nameFor("127.0.0.1", "127.0.0.2")}:${port}`, ...QUICK }));
  expect(await client.getPartitions(topic)).toHaveLength(1);
  expect(refusals).toBe(1);
});

test("a refused lookup does not cost a connection that carries a consumer", async ({ proxy, own, topic }) => {
  // The fault proxy plays a broker that owns the topic itself.
  proxy.intercept("to-client", (frame) =>
    frame.type === "LOOKUP_RESPONSE"
      ? encodeCommand({ ...decodeFrame(frame), brokerUrl: proxy.url, proxyThroughServiceUrl: false })
      : undefined,
  );
  const client = await own(connect({ url: proxy.url, ...QUICK }));
  const consumer = await client.subscribe({ topic, subscription: "s" });
  const refused = notReady(proxy, ({ type }) => type === "LOOKUP" && refused.length === 0);
  await expectNothingMore(await client.createProducer({ topic }), consumer);
  expect({ refused: refused.length, dialled: proxy.accepted }).toEqual({ refused: 1, dialled: 1 });
});
