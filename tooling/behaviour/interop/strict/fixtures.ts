import { createAdmin } from "@pulsekit/admin";
import { connect } from "@pulsekit/client";
import { type SecurePulsar, startStrictPulsar } from "@pulsekit/testbed";
import { expect } from "vitest";
import { target } from "#harness";
import { test as cliTest } from "../../test/cli/run-cli.ts";

let pulsar: SecurePulsar;

/** Calls admin REST as the superuser, for what `@pulsekit/admin` does not cover. */
export async function rest(method: string, path: string, body?: unknown): Promise<void> {
  const headers = { authorization: `Bearer ${pulsar.token("admin")}`, "content-type": "application/json" };
  const response = await fetch(`${pulsar.adminUrl}/admin/v2/${path}`, { method, headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${await response.text()}`);
}

/** Starts the broker that all of these tests share, and gives the way to stop it. */
export async function startSharedBroker(): Promise<() => Promise<void>> {
  pulsar = await startStrictPulsar({ version: target.pulsar });
  return () => pulsar.close();
}

export const tokenOf = (role: "admin" | "app" | "guest"): string => pulsar.token(role);

/** The error of a call that must fail. Ten seconds is well below the 30 s for which the client would retry. */
export async function refusal(call: Promise<unknown>) {
  const startedAt = performance.now();
  const error = await call.then(
    () => expect.unreachable("The call succeeded"),
    (reason) => reason,
  );
  expect(performance.now() - startedAt, "the time until the error").toBeLessThan(10_000);
  return error;
}

export const errorWith = (code: string, words: RegExp) => ({ code, message: expect.stringMatching(words) });

export const fullName = (topic: string): string =>
  `persistent://${topic.includes("/") ? "" : "public/default/"}${topic}`;

/** `admin` is the superuser. `client` and `pulsekit` have the role `app`, which may do only what `provide` grants. */
export const test = cliTest.extend({
  broker: ({ task: _ }, use) => use({ kind: "pulsar", ...pulsar, plainUrl: pulsar.url, directUrl: pulsar.url }),
  admin: ({ broker }, use) => use(createAdmin({ url: broker.adminUrl, auth: { token: tokenOf("admin") } })),
  connectAs: ({ broker, own }, use) =>
    use((role, options) => own(connect({ url: broker.url, auth: { token: tokenOf(role) }, ...options }))),
  client: async ({ connectAs }, use) => use(await connectAs("app", { subscriptionPrefix: "app" })),
  /** Sends each message as the superuser, so that a test of reading needs no `produce`. */
  fill: ({ connectAs }, use) =>
    use(async (topic, messages) => {
      const client = await connectAs("admin");
      const producer = await client.createProducer({ topic, batching: false });
      await Promise.all(messages.map((message) => producer.send(message)));
      await client.close();
    }),
  /** Makes a topic and its subscriptions ahead, and grants `app` the actions on that topic alone. */
  provide: ({ admin }, use) =>
    use(async (topic, actions, { subscriptions = [], partitions } = {}) => {
      await admin.topics.create(topic, { partitions });
      for (const name of subscriptions) await admin.subscriptions.create(topic, name, { from: "earliest" });
      if (actions.length > 0) await rest("POST", `${fullName(topic).replace("://", "/")}/permissions/app`, actions);
    }),
  /** A namespace of the test's own, with the broker's strict settings, but with no prefix mode until the test sets it. */
  namespace: async ({ admin, uniqueName }, use) => {
    const namespace = `public/${uniqueName("ns")}`;
    await admin.namespaces.create(namespace);
    await use(namespace);
  },
});
