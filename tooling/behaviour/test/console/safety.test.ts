import { once } from "node:events";
import { createServer, request } from "node:http";
import { text } from "node:stream/consumers";
import { createAdmin } from "@pulsekit/admin";
import { connect } from "@pulsekit/client";
import { createConsole, startConsole } from "@pulsekit/console";
import express from "express";
import fastify from "fastify";
import { expect } from "vitest";
import { eventually } from "#harness";
import { callsOf, letDie, NO_FILTER, publish, test } from "./calls.ts";

/** `fetch` would not send another Host. */
async function get(url, headers) {
  const [response] = await once(request(url, { headers }).end(), "response");
  return { status: response.statusCode, body: await text(response) };
}

async function listen(own, listener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  own({ close: () => server.close().closeAllConnections() });
  return `http://127.0.0.1:${server.address().port}`;
}

test("it listens on loopback, and only its own token opens the page and the calls", async ({
  web,
  client,
  admin,
  own,
}) => {
  const url = new URL(web.url);
  expect(url.hostname).toBe("127.0.0.1");
  expect((await fetch(url)).status).toBe(200);
  const other = new URL((await own(startConsole({ client, admin }))).url).searchParams.get("token");
  for (const token of ["", "é".repeat(24), other]) {
    const page = await fetch(`${url.origin}/?token=${token}`);
    expect([page.status, await page.text()]).toEqual([
      403,
      expect.stringContaining("Open the URL that the console printed"),
    ]);
    expect((await web.post("overview", {}, { headers: { "pulsekit-token": token } })).status).toBe(403);
  }
  // Only the page's own files go without the token.
  expect((await get(`${url.origin}/assets/..%2Fapi/session`)).status).toBe(404);
});

test("it refuses another host, another origin and a form's content type", async ({ web }) => {
  const { port, origin } = new URL(web.url);
  expect((await get(web.url, { host: `localhost:${port}` })).status).toBe(200);
  for (const host of [`shop.example:${port}`, `localhost.shop.example:${port}`, `shop.example@localhost:${port}`])
    expect(await get(web.url, { host })).toEqual({ status: 403, body: expect.stringContaining("`hosts`") });
  const statusWith = async (headers) => (await web.post("session", {}, { headers })).status;
  expect(await statusWith({ origin })).toBe(200);
  for (const other of ["http://shop.example", "http://127.0.0.1:1", "null"])
    expect(await statusWith({ origin: other })).toBe(403);
  expect(await statusWith({ "content-type": "text/plain" })).toBe(415);
});

test("the page may load and send nothing elsewhere, and cannot be framed", async ({ web }) => {
  const page = await fetch(web.url);
  const policy = page.headers.get("content-security-policy");
  for (const rule of ["default-src 'none'", "script-src 'self';", "connect-src 'self';", "frame-ancestors 'none'"])
    expect(policy).toContain(rule);
  expect(policy).not.toMatch(/unsafe|\*|https?:|data:/);
  expect(page.headers.get("referrer-policy")).toBe("no-referrer");
  const files = [...(await page.text()).matchAll(/(?:src|href)="([^"]+)"/g)].map(([, file]) => file);
  expect(files.length).toBeGreaterThan(1);
  for (const file of files) {
    expect(file).toMatch(/^\.\/assets\//);
    expect((await fetch(new URL(file, web.url))).status).toBe(200);
  }
});

test("a request has limits, and a bad one is told what is wrong", async ({ web, orders }) => {
  await expect(web.send(orders, { value: "x".repeat(8 * 2 ** 20) })).rejects.toMatchObject({
    code: "REQUEST_TOO_LARGE",
  });
  await expect(web.messages(orders, { count: 1001 })).rejects.toThrow(/^count: .*1000/);
  await expect(web.messages(orders, { property: "city" })).rejects.toThrow("name=value");
  for (const name of ["constructor", "__proto__", "nothing"]) expect((await web.post(name, {})).status).toBe(404);
});

test("a change is refused unless the page has named this cluster", async ({ web, admin, orders }) => {
  await admin.topics.create(orders);
  const draft = { topic: orders, form: "text", value: "", keyIsBase64: false, properties: [] };
  const response = await web.post("send", draft, { headers: { "pulsekit-cluster": "staging" } });
  expect(await response.json()).toMatchObject({ error: { code: "OTHER_CLUSTER" } });
  expect((await web.messages(orders)).messages).toEqual([]);
});

test("read-only, the server refuses every change, and still shows everything", async ({
  client,
  admin,
  orders,
  namespace,
  own,
}) => {
  await letDie(client, orders, ["declined"]);
  await admin.subscriptions.create(orders, "audit", { from: "earliest" });
  const web = callsOf((await own(startConsole({ client, admin, readOnly: true, namespaces: [namespace] }))).url);
  const { letters, newestTime } = await web.call("deadLetters", { topic: orders, subscription: "billing" });
  const [{ id }] = await web.call("peek", { topic: orders, subscription: "audit" });
  const choice = {
    topic: orders,
    subscription: "billing",
    count: letters.length,
    newestTime,
    toEverySubscription: true,
  };
  const changes = {
    send: { topic: orders, form: "text", value: "", keyIsBase64: false, properties: [] },
    skip: { topic: orders, subscription: "audit", ids: [id] },
    reset: { topic: orders, subscription: "audit", to: "latest" },
    replay: choice,
    discard: choice,
    request: { namespace: "prices:v1", payload: "{}", timeoutMs: 1 },
    watchServices: {},
  };
  for (const [name, input] of Object.entries(changes))
    await expect(web.call(name, input), name).rejects.toMatchObject({ code: "READ_ONLY" });
  expect(await web.call("session")).toMatchObject({ readOnly: true });
  expect(await web.call("peek", { topic: orders, subscription: "audit" })).toHaveLength(1);
  expect((await web.call("deadLetters", { topic: orders, subscription: "billing" })).total).toBe(1);
});

test("no answer holds the cluster's credentials", async ({ broker, own, orders, namespace }) => {
  const auth = { token: "very-secret-token" };
  const client = await own(connect({ url: broker.url, auth }));
  // A proxy that quotes the request in its error.
  const url = await listen(own, (request, response) =>
    response.writeHead(500).end(JSON.stringify({ reason: `Bad request: ${request.headers.authorization}` })),
  );
  const admin = createAdmin({ url, auth });
  const web = callsOf((await own(startConsole({ client, admin, namespaces: [namespace] }))).url);
  const answers = await Promise.all(
    ["session", "health", "overview", "topic", "policies"].map(async (name) =>
      (await web.post(name, { topic: orders })).text(),
    ),
  );
  expect(answers.join()).toContain("Bad request");
  expect(answers.join()).not.toContain("very-secret");
});

test("looking acks nothing, creates nothing, and leaves nothing", async ({ web, client, admin, orders, namespace }) => {
  await (await letDie(client, orders, ["declined", "late"])).close();
  await admin.subscriptions.create(orders, "audit", { from: "earliest" });
  const state = async () => {
    const topics = await admin.topics.list(namespace);
    const stats = await Promise.all(topics.map((topic) => admin.topics.stats(topic)));
    const backlogs = stats.map(({ subscriptions }) =>
      Object.entries(subscriptions)
        .map(([name, each]) => [name, each.msgBacklog])
        .sort(),
    );
    return { topics, backlogs, readers: client.stats().consumers };
  };
  const before = await state();
  const [{ id }] = (await web.messages(orders)).messages;

  for (const topic of [orders, `${orders}-billing-DLQ`, `${orders}-missing`]) {
    const look = async (name, input = {}) => {
      const leave = new AbortController();
      for await (const _ of web.stream(name, { topic, ...input }, leave.signal)) break;
      leave.abort();
    };
    const outcomes = await Promise.allSettled([
      ...["overview", "topic", "policies", "schemas", "deadLetters", "services"].map((name) => look(name)),
      ...["latest", "earliest", "1h"].map((from) => look("messages", { from, count: 10, filter: NO_FILTER })),
      look("tail", { filter: NO_FILTER }),
      look("table", { search: "", offset: 0 }),
      look("query", { query: `from "${topic}"`, live: true }),
      look("message", { id }),
      look("peek", { subscription: "audit" }),
      look("planReplay", { subscription: "billing", count: 2, newestTime: Date.now() }),
    ]);
    if (topic === orders) expect(outcomes.filter(({ status }) => status === "rejected")).toEqual([]);
  }
  await eventually(async () => expect(await state()).toEqual(before));
});

test("live views have a limit, and closing the console ends them", async ({ client, admin, orders }) => {
  await publish(client, orders, [{ value: "tea" }]);
  const running = await startConsole({ client, admin });
  const open = () => callsOf(running.url).stream("tail", { topic: orders, filter: NO_FILTER });
  const tails = Array.from({ length: 16 }, open);
  await Promise.all(tails.map((tail) => tail.next()));
  await expect(open().next()).rejects.toMatchObject({ code: "BUSY" });
  await running.close();
  expect(client.stats().consumers).toBe(0);
});

const MOUNTS = {
  "node:http": (own, make) => listen(own, make({ path: "/ops/pulsar" })),
  Express: (own, make) =>
    listen(
      own,
      express()
        .use(express.json())
        .use("/ops", express.Router().use("/pulsar", make({}))),
    ),
  "Express, with a path too": (own, make) => listen(own, express().use("/ops/pulsar", make({ path: "/ops/pulsar/" }))),
  Fastify: (own, make) => {
    const handler = make({ path: "/ops/pulsar" });
    const app = own(fastify({ forceCloseConnections: true }));
    app.addHook("onRequest", (request, reply, done) => handler(request.raw, reply.raw, done));
    return app.listen({ host: "127.0.0.1", port: 0 });
  },
};

test.for(Object.keys(MOUNTS))(
  "it mounts under a path in %s, behind an authorisation function",
  async (kind, { client, admin, own, orders }) => {
    const roles = { ops: true, guest: "read-only", typo: "yes" };
    const authorize = async ({ headers }) => roles[headers.role];
    const origin = await MOUNTS[kind](
      own,
      (options) => own(createConsole({ client, admin, authorize, hosts: ["ops.example"], ...options })).handler,
    );
    const [url, headers] = [`${origin}/ops/pulsar/`, { role: "ops" }];
    await admin.topics.create(orders);

    const page = await fetch(`${origin}/ops/pulsar?a=1`, { headers });
    expect(page.url).toBe(`${url}?a=1`);
    const script = new URL(/src="([^"]+)"/.exec(await page.text())[1], url);
    expect((await fetch(script, { headers })).headers.get("content-type")).toMatch(/javascript/);
    expect((await fetch(`${origin}/ops/pulsars/`, { headers })).status).toBe(404);
    expect((await get(url, { ...headers, host: "ops.example" })).status).toBe(200);
    expect(
      (await callsOf(url, { ...headers, origin: "https://ops.example" }).send(orders, { value: "tea" })).id,
    ).toBeTypeOf("string");

    const guest = callsOf(url, { role: "guest" });
    expect((await guest.messages(orders)).messages).toHaveLength(1);
    await expect(guest.send(orders, {})).rejects.toMatchObject({ code: "READ_ONLY" });
    for (const role of ["typo", "nobody"]) {
      for (const each of [url, script]) expect((await fetch(each, { headers: { role } })).status).toBe(403);
      await expect(callsOf(url, { role }).call("session")).rejects.toMatchObject({ code: "ACCESS_DENIED" });
    }
  },
);

test("mounting needs an authorisation function, and one that throws refuses", async ({ client, admin, own }) => {
  expect(() => createConsole({ client, admin })).toThrow(/authorize.* is required/);
  expect(() => createConsole({ client, admin, authorize: () => true, hosts: ["https://ops.example"] })).toThrow(
    /without a scheme/,
  );
  expect(() => createConsole({ client, admin, authorize: () => true, readonly: true })).toThrow(/readOnly/);
  const authorize = () => Promise.reject(new Error("the session store is down"));
  const response = await fetch(await listen(own, own(createConsole({ client, admin, authorize })).handler));
  expect(response.status).toBe(403);
  expect(await response.text()).not.toContain("session store");
});
