import { onTestFinished, vi } from "vitest";
import { type BusOptions, createBus, memoryTransport } from "../src/index.ts";

export const TOPIC = "search:dates:v1";

/** Buses on one memory transport, closed with the test. */
export function network(transport = memoryTransport()) {
  const logger = { debug: vi.fn(), info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  return {
    logger,
    async join(name: string, options: Partial<BusOptions> = {}) {
      const bus = await createBus({
        transport,
        service: { name },
        monitorAgent: false,
        responseTimeoutMs: 60_000,
        logger,
        ...options,
      });
      onTestFinished(() => bus.close({ signal: AbortSignal.abort() }));
      return bus;
    },
    async inject(topic: string, text: string) {
      const connection = await transport.connect({ logger });
      await (await connection.openPublisher(topic, {})).publish(text, undefined);
    },
  };
}

export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

export const until = (assertion: () => unknown) => vi.waitFor(assertion, { timeout: 20_000, interval: 2 });

export async function gather<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}
