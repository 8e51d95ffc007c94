// Runs the desk and the billing worker in one process. On SIGTERM or Ctrl-C, it stops both and prints the report.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { createBus, pulsarTransport } from "@pulsekit/bus";
import { connect } from "@pulsekit/client";
import { startHost } from "@pulsekit/microservlet";
import { startBilling } from "./billing.ts";
import { orderDesk } from "./contracts.ts";
import OrderDesk from "./order-desk.ts";
import { salesReport } from "./report.ts";

const LIMIT_CENTS = Number(process.env.LIMIT_CENTS ?? 10_000);
const HANDLER_GRACE_MS = 10_000;
const REPORT_TIMEOUT_MS = 5000;
const EXIT_DEADLINE_MS = 28_000;

const stop = new AbortController();
const stopping = once(stop.signal, "abort");
const graceIsOver = stopping.then(() => sleep(HANDLER_GRACE_MS, undefined, { ref: false }));

function shutDown() {
  if (stop.signal.aborted) process.exit(1); // A second signal ends the process at once.
  stop.abort();
  // The last resort. An unref'd timer does not keep the process alive by itself.
  setTimeout(() => process.exit(1), EXIT_DEADLINE_MS).unref();
}
process.on("SIGTERM", shutDown);
process.on("SIGINT", shutDown);

const client = await connect(process.env.PULSAR_URL ?? "pulsar://127.0.0.1:6650");
client.on("error", (error) => console.error(error.code, error.message));
client.on("deadLettered", ({ message }) => console.log(`Dead-lettered the order ${message.key}`));

try {
  // The bus carries requests and responses over Pulsar. The host creates the desk and passes its requests to it.
  const bus = await createBus({ transport: pulsarTransport(client), service: { name: "order-desk" } });
  const host = await startHost({ bus, attributes: { pulsarClient: client } });
  await host.manager.initMicroservice(orderDesk.namespace, OrderDesk);

  const billing = await startBilling(client, {
    charge: ({ cents }) => cents <= LIMIT_CENTS, // This stands for a call to a bank.
    retries: { attempts: 5, delayMs: 200 },
    timeoutMs: 5000,
    signal: stop.signal,
  });
  console.log(`Taking orders on ${orderDesk.namespace}`);

  // After a signal, the desk and the worker each finish the work that they have started.
  const deskClosed = stopping.then(() => host.close()).then(() => bus.close());
  await Promise.race([Promise.all([billing.running, deskClosed]), graceIsOver]);

  await salesReport(client, AbortSignal.timeout(REPORT_TIMEOUT_MS)).then(console.table, (error: Error) =>
    console.error(`The report failed: ${error.message}`),
  );
} finally {
  await client.close();
}
