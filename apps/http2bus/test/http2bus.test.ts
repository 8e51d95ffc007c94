import { request as httpRequest } from "node:http";
import { NONE, testMicroservlet } from "@pulsekit/microservlet";
import { expect, onTestFinished, test, vi } from "vitest";
import { Http2Bus } from "../src/index.ts";

const until = (assertion) => vi.waitFor(assertion, { timeout: 20_000, interval: 5 });
const one = (namespace, more = {}) => ({ namespace, waitForResponses: 1, responseTimeout: 30_000, ...more });
const post = (type, body) => ({ method: "POST", headers: { "content-type": type }, body });

async function start(routes, services = {}) {
  const gateway = await testMicroservlet(Http2Bus, {
    namespace: NONE,
    config: { routes },
    services: {
      "echo:v1": (request, responder) => responder.send({ body: { ...request, tags: responder.envelope.tags } }),
      "obey:v1": ({ body }, responder) => responder.send(body),
      ...services,
    },
  });
  onTestFinished(() => gateway.close());
  const call = (path, init = {}) => fetch(gateway.instance.url + path, { redirect: "manual", ...init });
  return { gateway, call, json: async (path, init) => (await call(path, init)).json() };
}

test("maps a request as MSB does, and listens on loopback", async () => {
  const { gateway, call } = await start([
    { http: { basePath: "/api", path: "/users/:id/:tab?" }, bus: one("echo:v1", { tags: ["route"] }) },
  ]);
  expect(gateway.instance.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const url = "/users/a%20b?sort.by=name&__proto__.x=1&_x-msb-tags=q";
  const response = await call(`/api${url}`, { headers: { "x-msb-tags": "a, b", "proxy-authorization": "secret" } });
  const payload = await response.json();
  expect(payload).toEqual({
    method: "GET",
    url,
    params: { id: "a b" },
    query: { sort: { by: "name" }, "_x-msb-tags": "q" },
    headers: expect.objectContaining({ "x-msb-tags": "a, b" }),
    tags: [response.headers.get("x-msb-correlation-id"), "a", "b", "q", "route"],
  });
  expect(Object.keys(payload.headers)).not.toContain("proxy-authorization");
  const status = async (path, init) => (await call(path, init)).status;
  expect([
    await status("/apix/users/1"),
    await status("/api/users/%zz"),
    await status("/api/users/1", { method: "PUT" }),
  ]).toEqual([404, 400, 405]);
});

test("passes on no header that the connection header names, in either direction", async () => {
  const headers = { connection: "close, X-Hop", "x-hop": "1", "x-end": "2" };
  const { gateway } = await start([{ http: {}, bus: one("hop:v1") }], {
    "hop:v1": (request, responder) => responder.send({ headers, body: request.headers }),
  });
  const response = await new Promise((resolve) => httpRequest(gateway.instance.url, { headers }, resolve).end());
  for (const passed of [response.headers, JSON.parse((await response.toArray()).join(""))]) {
    expect(passed).toHaveProperty("x-end", "2");
    expect(passed).not.toHaveProperty("x-hop");
  }
});

test("reads bodies by their type, and refuses bad ones", async () => {
  const { call, json } = await start([{ http: { path: "/r", remote: true }, bus: one("echo:v1") }]);
  expect(await json("/r/any/depth", post("application/json", '{"a":1}'))).toMatchObject({
    url: "/r/any/depth",
    body: { a: 1 },
  });
  expect(await json("/r", post("text/plain; charset=latin1", Buffer.from([0xe9])))).toMatchObject({ body: "é" });
  expect(await json("/r", { ...post("image/png", Buffer.from([0, 255])), method: "DELETE" })).toMatchObject({
    bodyBuffer: "AP8=",
  });
  const status = async (...parameters) => (await call("/r", post(...parameters))).status;
  expect(await status("application/json", "{")).toBe(400);
  expect(await status("application/json", "[".repeat(200_000) + "]".repeat(200_000))).toBe(400);
  expect(await status("text/plain", Buffer.from([0xff]))).toBe(400);
  expect(await status("text/plain; charset=klingon", "x")).toBe(415);
  expect([
    await status("text/plain", "x".repeat(1 << 20)),
    await status("text/plain", "x".repeat((1 << 20) + 1)),
  ]).toEqual([200, 413]);
});

test("a body of unknown length is refused at the limit, before its end", async () => {
  const { gateway } = await start([{ http: { methods: ["post"], bodyLimit: "1kb" }, bus: one("echo:v1") }]);
  const request = httpRequest(gateway.instance.url, { method: "POST" });
  const answered = new Promise((resolve) => request.once("response", resolve));
  request.write("x".repeat(1025));
  expect(await answered).toMatchObject({ statusCode: 413 });
  request.destroy();
});

test("maps a response, and keeps a service from setting what is not its to set", async () => {
  const { call } = await start([{ http: { basePath: "/api", methods: ["post"] }, bus: one("obey:v1") }]);
  const answer = (payload) => call("/api", post("application/json", JSON.stringify(payload)));
  const headers = {
    Location: "/next",
    "set-cookie": ["a=1", "b=2"],
    "x-split": "a\r\nx-injected: 1",
    "content-length": 1,
    "transfer-encoding": "chunked",
    "access-control-allow-origin": "http://other.example",
    "x-msb-correlation-id": "forged",
  };
  const response = await answer({ statusCode: 302, headers, body: "<b>moved</b>" });
  expect([response.status, await response.text(), response.headers.getSetCookie()]).toEqual([
    302,
    "<b>moved</b>",
    ["a=1", "b=2"],
  ]);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    location: "/api/next",
    "content-type": "text/plain; charset=utf-8",
    "x-content-type-options": "nosniff",
    "access-control-allow-origin": "*",
    "x-msb-correlation-id": expect.stringMatching(/^[0-9a-f]{24}$/),
  });
  expect([response.headers.has("x-split"), response.headers.has("x-injected")]).toEqual([false, false]);

  const binary = await answer({ bodyBuffer: "AP8=" });
  expect([binary.status, binary.headers.get("content-type"), [...new Uint8Array(await binary.arrayBuffer())]]).toEqual([
    200,
    "application/octet-stream",
    [0, 255],
  ]);
  for (const statusCode of [101, 1000, "200"]) expect((await answer({ statusCode })).status).toBe(502);
});

test("uses the last response; silence is 503 if one was required, and otherwise 204", async () => {
  const twice = async (_, responder) => {
    await responder.send({ body: "first" });
    await responder.send({ body: "last" });
  };
  const { call } = await start(
    [
      { http: { path: "/twice" }, bus: one("twice:v1", { waitForResponses: 2 }) },
      { http: { path: "/required" }, bus: one("nobody:v1", { responseTimeout: 50 }) },
      { http: { path: "/optional" }, bus: { namespace: "nobody:v1", waitForResponsesMs: 50 } },
    ],
    { "twice:v1": twice },
  );
  expect(await (await call("/twice")).text()).toBe("last");
  expect([(await call("/required")).status, (await call("/optional")).status]).toEqual([503, 204]);
});

test("answers preflights by each route's CORS settings", async () => {
  const { call } = await start([
    { http: { path: "/open", methods: ["put"] }, bus: one("echo:v1") },
    { http: { path: "/listed", methods: ["put"], cors: { origin: ["http://shop.example"] } }, bus: one("echo:v1") },
    { http: { path: "/closed", methods: ["put"], cors: false }, bus: one("echo:v1") },
  ]);
  const preflight = async (path, origin) => {
    const { status, headers } = await call(path, {
      method: "OPTIONS",
      headers: { origin, "access-control-request-method": "PUT" },
    });
    return [status, headers.get("access-control-allow-origin")];
  };
  expect(await preflight("/open", "http://any.example")).toEqual([204, "*"]);
  expect(await preflight("/listed", "http://shop.example")).toEqual([204, "http://shop.example"]);
  expect(await preflight("/listed", "http://any.example")).toEqual([204, null]);
  expect(await preflight("/closed", "http://any.example")).toEqual([405, null]);
});

test("mounts a provider's routes, of which the greater version wins", async () => {
  const publication = (versionHash, path) => ({
    body: { name: "shop", ttl: 1000, versionHash, routes: [{ http: { path }, bus: one("echo:v1") }] },
  });
  const { gateway, call } = await start([{ http: { basePath: "/shop" }, provider: { name: "shop" } }], {
    "_http2bus:routes:heartbeat": (_, responder) => responder.send(publication("2", "/two")),
  });
  await until(async () => expect((await call("/shop/two")).status).toBe(200));
  for (const payload of [publication("3", "/three"), publication("1", "/one"), publication("4", "("), {}])
    await gateway.bus.channels.publish("_http2bus:routes:announce", payload);
  await until(async () => expect((await call("/shop/three")).status).toBe(200));
  expect([(await call("/shop/two")).status, (await call("/shop/one")).status]).toEqual([404, 404]);
});

test("a shutdown lets a running request finish", async () => {
  let finish;
  const slow = async (_, responder) => responder.send(await new Promise((resolve) => (finish = resolve)));
  const { gateway, call } = await start([{ http: {}, bus: one("slow:v1") }], { "slow:v1": slow });
  const response = call("/");
  await until(() => expect(finish).toBeDefined());
  const closed = gateway.host.close();
  await until(() => expect(call("/other")).rejects.toThrow("fetch failed"));
  finish({ body: "done" });
  expect(await (await response).text()).toBe("done");
  await closed;
});

test.for([
  [{ http: { path: "/a" }, bus: { namespace: "Bad" } }, "config.routes.0.bus.namespace"],
  [{ http: { pth: "/a" }, bus: one("a:b") }, /config.routes.0.http.pth .*unknown key/],
  [{ http: { bodyLimit: "lots" }, bus: one("a:b") }, "config.routes.0.http.bodyLimit"],
  [{ http: { path: "/(" }, bus: one("a:b") }, "config.routes.0.http.path"],
  [{ http: {} }, /config.routes.0.bus .*missing/],
])("bad route %# is refused by its key", async ([route, key]) => {
  await expect(start([route])).rejects.toThrow(key);
});
