import { createBus } from "@pulsekit/bus";
import { test } from "../cli/run-cli.ts";

/**
 * `test`, with `join(name, options)` for a new bus and a `namespace` of the test's own.
 * `newTransport` is the fixture that gives the function which makes each bus's transport.
 */
export function serviceTest(newTransport) {
  return test.extend({
    newTransport,
    namespace: ({ uniqueName }, use) => use(`${uniqueName()}:v1`),
    join: ({ newTransport: create, own }, use) =>
      use(async (name, { transport, ...options } = {}) => {
        const defaults = { service: { name }, monitorAgent: false, responseTimeoutMs: 90_000 };
        const bus = await createBus({ transport: transport ?? (await create()), ...defaults, ...options });
        own({ close: () => bus.close({ signal: AbortSignal.abort() }) });
        return bus;
      }),
  });
}

export const echo = ({ body }, responder) => responder.send({ body });

export const range = (length) => Array.from({ length }, (_, index) => index);

export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

export async function gather(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}
