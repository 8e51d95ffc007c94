import { createBus, memoryTransport } from "@pulsekit/bus";
import { expect, onTestFinished, test, vi } from "vitest";
import { NONE, startHost, testMicroservlet } from "../src/index.ts";

const until = (assertion) => vi.waitFor(assertion, { timeout: 20_000, interval: 2 });
const never = () => new Promise(() => {});

async function setUp(options = {}) {
  const bus = await createBus({ transport: memoryTransport(), service: { name: "test" }, responseTimeoutMs: 60_000 });
  const host = await startHost({ bus, ...options });
  onTestFinished(() => bus.close({ signal: AbortSignal.abort() }));
  const events = [];
  const recording = (name, { init, process, shutdown } = {}) =>
    class {
      async init(...parameters) {
        await init?.(...parameters);
        events.push(`${name} init`);
      }
      async process(request, responder) {
        events.push(`${name} process`);
        await process?.(request, responder);
        await responder.send({ body: name });
        events.push(`${name} answered`);
      }
      shutdown(shouldInterrupt) {
        events.push(`${name} shutdown ${shouldInterrupt}`);
        return shutdown?.(shouldInterrupt);
      }
    };
  return { bus, host, manager: host.manager, events, recording };
}

test("nothing is subscribed until init has finished, and NONE never is", async () => {
  const { bus, manager, recording } = await setUp();
  const init = async () => {
    await new Promise(setImmediate);
    expect(bus.stats()).toEqual({});
  };
  await manager.initMicroservice(NONE, recording("timer"));
  await manager.initMicroservice("a:v1", recording("a", { init }));
  expect(Object.keys(bus.stats())).toEqual(["a:v1"]);
  expect(await bus.requester.request("a:v1", {})).toEqual({ body: "a" });
});

test("a shutdown stops intake, awaits the running request, and then calls shutdown(false)", async () => {
  const { bus, manager, events, recording } = await setUp();
  let finish;
  await manager.initMicroservice(
    "a:v1",
    recording("a", { process: () => new Promise((resolve) => (finish = resolve)) }),
  );
  const response = bus.requester.request("a:v1", {});
  await until(() => expect(finish).toBeDefined());
  const stopped = manager.shutdownMicroservice("a:v1");
  await expect(bus.requester.request("a:v1", {}, { responseTimeoutMs: 20 })).rejects.toMatchObject({
    code: "REQUEST_TIMEOUT",
  });
  finish();
  await Promise.all([stopped, response]);
  expect(events).toEqual(["a init", "a process", "a answered", "a shutdown false"]);
});

test("the manager stops one instance, or all on a namespace, and each only once", async () => {
  const { host, manager, events, recording } = await setUp();
  const first = await manager.initMicroservice("a:v1", recording("first"));
  for (const name of ["second", "third"]) await manager.initMicroservice("a:v1", recording(name));
  events.length = 0;
  await Promise.all([manager.shutdownMicroservice(first), manager.shutdownMicroservice(first)]);
  await manager.shutdownMicroservice(first);
  await manager.shutdownMicroservice("a:v1");
  for (const target of ["a:v1", {}])
    await expect(manager.shutdownMicroservice(target)).rejects.toMatchObject({ code: "MICROSERVLET_NOT_FOUND" });
  await host.close();
  expect(events).toEqual(["first shutdown false", "third shutdown false", "second shutdown false"]);
  await expect(manager.initMicroservice(NONE, recording("late"))).rejects.toMatchObject({ code: "CLOSED" });
});

test("the deadline interrupts through both signals and shutdown(true)", async () => {
  const { bus, host, manager, events, recording } = await setUp({ shutdownTimeoutMs: 10 });
  const signals = [];
  const process = (_, { signal }) =>
    new Promise((_, reject) => signals.push(signal) && signal.addEventListener("abort", reject));
  await manager.initMicroservice("a:v1", recording("a", { init: ({ signal }) => signals.push(signal), process }));
  bus.requester.request("a:v1", {}).catch(() => {});
  await until(() => expect(signals).toHaveLength(2));
  await host.close();
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
  expect(events).toEqual(["a init", "a process", "a shutdown true"]);
});

test("a shutdown(false) that hangs is followed by shutdown(true)", async () => {
  const { host, manager, events, recording } = await setUp();
  await manager.initMicroservice(NONE, recording("a", { shutdown: never }));
  const controller = new AbortController();
  const closed = host.close(controller);
  await until(() => expect(events).toContain("a shutdown false"));
  controller.abort();
  await closed;
  expect(events).toEqual(["a init", "a shutdown false", "a shutdown true"]);
});

test("one failing shutdown is reported, and does not keep the others from theirs", async () => {
  const { host, manager, events, recording } = await setUp();
  await manager.initMicroservice(NONE, recording("a"));
  await manager.initMicroservice(NONE, recording("b", { shutdown: () => Promise.reject(new Error("disk full")) }));
  await expect(host.close()).rejects.toMatchObject({
    code: "SHUTDOWN_FAILED",
    message: expect.stringContaining("disk full"),
  });
  expect(events.slice(2)).toEqual(["b shutdown false", "a shutdown false"]);
});

test("a failed init shuts down what it had started, and nothing else", async () => {
  const { bus, manager, events, recording } = await setUp();
  await manager.initMicroservice("other:v1", recording("other"));
  const child = recording("child", { init: (_, __, own) => own.initMicroservice(NONE, recording("grandchild")) });
  const init = async (_, __, own) => {
    await own.initMicroservice("child:v1", child);
    throw new Error("no database");
  };
  await expect(manager.initMicroservice("a:v1", recording("a", { init }))).rejects.toThrow("no database");
  expect(events.slice(3)).toEqual(["child shutdown false", "grandchild shutdown false"]);
  expect(Object.keys(bus.stats())).toEqual(["other:v1"]);
});

test("a microservlet that cannot subscribe is shut down", async () => {
  const { manager, events, recording } = await setUp();
  await expect(manager.initMicroservice("a:v1", recording("a"), { concurrency: 0 })).rejects.toMatchObject({
    code: "INVALID_OPTION",
  });
  expect(events).toEqual(["a init", "a shutdown false"]);
});

test("closing during init lets init finish, and never subscribes", async () => {
  const { bus, host, manager, events, recording } = await setUp();
  let finish;
  const started = manager
    .initMicroservice("a:v1", recording("a", { init: () => new Promise((resolve) => (finish = resolve)) }))
    .catch((error) => error.code);
  await until(() => expect(finish).toBeDefined());
  const closed = host.close();
  finish();
  await closed;
  expect([await started, events, bus.stats()]).toEqual(["CLOSED", ["a init", "a shutdown false"], {}]);
});

test("an init that outlasts its abort is still shut down", async () => {
  const { manager, events, recording } = await setUp();
  const controller = new AbortController();
  let finish;
  const started = manager.initMicroservice(
    "a:v1",
    recording("a", { init: () => new Promise((resolve) => (finish = resolve)) }),
    { signal: controller.signal },
  );
  await until(() => expect(finish).toBeDefined());
  controller.abort();
  await expect(started).rejects.toMatchObject({ name: "AbortError" });
  finish();
  await until(() => expect(events).toEqual(["a init", "a shutdown true"]));
});

test("the context has settings, shared attributes and the low-level API", async () => {
  const { bus, host, manager, recording } = await setUp({ config: { region: "eu", limit: 1 } });
  const init = vi.fn();
  await manager.initMicroservice(NONE, recording("a", { init }), { config: { limit: 2 } });
  const [context, requester] = init.mock.calls[0];
  expect(context.config).toEqual({ region: "eu", limit: 2 });
  expect(context.bus).toBe(bus);
  expect(requester).toBe(bus.requester);
  context.setAttribute("pool", 7);
  expect([host.context.getAttribute("pool"), host.context.getAttributeNames()]).toEqual([7, ["pool"]]);
  host.context.removeAttribute("pool");
  expect(context.getAttributeNames()).toEqual([]);
});

test("the test helper runs a microservlet with a schema, settings and a stand-in service", async () => {
  const validate = async ({ body }) =>
    typeof body === "string"
      ? { value: body.length }
      : { issues: [{ message: "not text", path: [{ key: "body", input: "secret" }] }] };
  class Pricer {
    requestSchema = { "~standard": { version: 1, vendor: "test", validate } };
    init(context, requester) {
      this.price = async (length) =>
        length * context.config.unit * context.getAttribute("tax") * (await requester.request("rates:v1", {})).body;
    }
    async process(length, responder) {
      await responder.send({ body: await this.price(length) });
    }
  }
  const services = { "rates:v1": (_, responder) => responder.send({ body: 5 }) };
  const pricer = await testMicroservlet(Pricer, { config: { unit: 2 }, attributes: { tax: 10 }, services });
  onTestFinished(() => pricer.close());
  expect(await pricer.request({ body: "abc" })).toEqual({ body: 300 });
  expect(await pricer.requestMany({ body: 1 })).toEqual([
    {
      statusCode: 422,
      statusMessage: "Unprocessable Content",
      body: { issues: [{ path: ["body"], message: "not text" }] },
    },
  ]);
});

test("on a bus with no logger, a misspelt option is told to the process", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const { host, manager, recording } = await setUp({ shutdownTimeout: 5 });
  await manager.initMicroservice("test:typo", recording("typo"), { concurency: 2 });
  await host.close({ singal: AbortSignal.abort() });
  expect(warn.mock.calls.map(([message]) => message)).toEqual([
    expect.stringContaining('Did you mean "shutdownTimeoutMs"'),
    expect.stringContaining('Did you mean "concurrency"'),
    expect.stringContaining('Did you mean "signal"'),
  ]);
});
