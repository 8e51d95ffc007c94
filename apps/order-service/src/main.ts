// Runs the desk and billing in one process until Ctrl-C, and then prints the report.
import { createBus, pulsarTransport } from "@pulsekit/bus";
import { connect } from "@pulsekit/client";
import { startHost } from "@pulsekit/microservlet";
import { runBilling } from "./billing.ts";
import OrderDesk from "./order-desk.ts";
import { salesReport } from "./report.ts";

const stop = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stop.abort());

const client = await connect(process.env.PULSAR_URL ?? "pulsar://127.0.0.1:6650");
client.on("deadLettered", ({ topic }) => console.log(`An order was given up, and is on ${topic}`));
client.on("error", (error) => console.error(error.message));

const bus = await createBus({ transport: pulsarTransport(client), service: { name: "order-desk" } });
const host = await startHost({ bus, attributes: { pulsarClient: client } });
await host.manager.initMicroservice("orders:desk:v1", OrderDesk);
console.log("Taking orders on orders:desk:v1");

// A stand-in for a bank, which declines anything over 100.00.
await runBilling(client, {
  charge: ({ cents }) => cents <= 10_000,
  retries: { attempts: 5, delayMs: 200 },
  timeoutMs: 10_000,
  signal: stop.signal,
});

await host.close();
await bus.close();
console.table(await salesReport(client));
await client.close();
