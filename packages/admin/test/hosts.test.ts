import { inspect } from "node:util";
import { expect, test, vi } from "vitest";
import { createAdmin } from "../src/index.ts";
import { noContent, serve } from "./serve.ts";

const listOf = (...servers) => `http://${servers.map(({ url }) => new URL(url).host).join(",")}`;
const unavailable = (response) => response.writeHead(503).end();
const hangUp = (response) => response.destroy();

async function closedServer() {
  const server = await serve(noContent);
  await server.close();
  return server;
}

test("a read goes on past hosts that are down, and the next call begins with the one that served", async () => {
  const servers = [await serve(unavailable), await serve(hangUp), await serve(noContent)];
  const admin = createAdmin(`${listOf(await closedServer(), ...servers)}/prefix`);
  await admin.health();
  await admin.health();
  expect(servers.map(({ seen }) => seen.length)).toEqual([1, 1, 2]);
  expect(servers[2].seen[0].url).toBe("/prefix/admin/v2/brokers/health");
});

test("a change goes on past a host that takes no connection", async () => {
  const up = await serve(noContent);
  await createAdmin(`${(await closedServer()).url},${up.url}`).namespaces.create("a/b");
  expect(up.seen).toMatchObject([{ method: "PUT" }]);
});

test.for([
  ["CONNECTION_FAILED", hangUp],
  ["SERVER_ERROR", unavailable],
  ["TIMEOUT", () => {}],
])("a change that may have been made fails with %s, and only the next call goes on", async ([code, answer]) => {
  const [first, second] = [await serve(answer), await serve(noContent)];
  const admin = createAdmin({ url: listOf(first, second), timeoutMs: 1000 });
  await expect(admin.namespaces.create("a/b")).rejects.toMatchObject({ code });
  expect(second.seen).toEqual([]);
  await admin.namespaces.create("a/b");
  expect(first.seen).toHaveLength(1);
});

test("a refusal is not taken to the next host", async () => {
  const [first, second] = [await serve((response) => response.writeHead(404).end()), await serve(noContent)];
  await expect(createAdmin(listOf(first, second)).health()).rejects.toMatchObject({ code: "NOT_FOUND" });
  expect(second.seen).toEqual([]);
});

test("when all hosts are down, the error names each of them, and no password", async () => {
  const warnings = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const servers = [await closedServer(), await closedServer()];
  const admin = createAdmin(listOf(...servers).replace("//", "//user:hunter2@"));
  const error = await admin.health().catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "CONNECTION_FAILED", retriable: true });
  for (const { url } of servers) expect(error.message).toContain(url);
  expect(warnings.mock.calls).toMatchObject([[expect.stringContaining("password in the admin URL are ignored"), {}]]);
  expect(inspect([error, warnings.mock.calls], { depth: null })).not.toContain("hunter2");
  warnings.mockRestore();
});
