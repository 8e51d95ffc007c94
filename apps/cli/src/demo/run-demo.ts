import { randomBytes } from "node:crypto";
import type { Admin } from "@pulsekit/admin";
import { describeError, PulsekitError, parseTopicName } from "@pulsekit/contracts";
import { printableLines, systemClock, withDeadline } from "@pulsekit/support";
import { approveChange } from "../connection/change.ts";
import type { ConnectionFlags } from "../connection/flags.ts";
import { openAdmin } from "../connection/open-admin.ts";
import { withClient } from "../connection/open-client.ts";
import { writeNote, writeOut } from "../terminal/output.ts";
import type { DemoContext, DemoStep } from "./step.ts";
import { STEPS } from "./steps.ts";

const STEP_TIMEOUT_MS = 90_000;

const NEXT_STEPS = `
See topics, lag, dead letters and services in a browser:
  pulsekit demo --console       (in a clone: npm start -- --console)

Now with your own data:
  pulsekit dev &
  pulsekit produce orders --file orders.csv --key id
  pulsekit table orders
`;

export async function runDemo(flags: ConnectionFlags, signal: AbortSignal): Promise<void> {
  if (flags.url || flags.context) {
    const approved = await approveChange(flags, { action: "run the demo", signal });
    return play(approved, "the broker that was named", signal);
  }
  const { startBroker } = await import("@pulsekit/broker");
  const broker = await startBroker();
  try {
    await play({ url: broker.url, adminUrl: broker.adminUrl }, "a broker inside this process", signal);
  } finally {
    await broker.close();
  }
}

async function play(flags: ConnectionFlags, where: string, signal: AbortSignal): Promise<void> {
  const admin = await openAdmin(flags);
  const prefix = `demo-${randomBytes(3).toString("hex")}-`;
  let hasStarted = false;
  try {
    await withClient(
      flags,
      async (client) => {
        hasStarted = true;
        await writeOut(`Pulsekit: Apache Pulsar for TypeScript. This demo runs on ${where}.\n`);
        for (const [index, step] of STEPS.entries()) {
          await writeOut(`\n${index + 1}. ${step.title}\n`);
          await playStep(step, { client, admin, signal, topic: (name) => prefix + name, say });
        }
        await writeOut(NEXT_STEPS);
      },
      { signal },
    );
  } finally {
    if (hasStarted) await removeTopics(admin, prefix);
  }
}

function say(text: string): void {
  // This write is not checked. Writing the next step's title detects a closed pipe.
  process.stdout.write(`${printableLines(text.trimEnd()).replace(/^(?=.)/gm, "   ")}\n`);
}

function playStep(step: DemoStep, context: DemoContext): Promise<void> {
  const timedOut = (): Error =>
    new PulsekitError("TIMEOUT", `This step of the demo took over ${STEP_TIMEOUT_MS / 1000} s`);
  const limit = { clock: systemClock, timeoutMs: STEP_TIMEOUT_MS, timedOut, signal: context.signal };
  return withDeadline(limit, (signal) => step.run({ ...context, signal }));
}

async function removeTopics(admin: Admin | undefined, prefix: string): Promise<void> {
  if (admin === undefined) return writeNote(`\nWith --admin-url, the demo would delete its topics, ${prefix}*.`);
  try {
    const own = (await admin.topics.list()).filter((topic) => parseTopicName(topic).localName.startsWith(prefix));
    await Promise.all(own.map((topic) => admin.topics.delete(topic, { force: true })));
  } catch (error) {
    writeNote(`warning: the demo's topics, ${prefix}*, are left: ${describeError(error)}`);
  }
}
