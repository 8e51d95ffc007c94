import { EventEmitter, on } from "node:events";
import type { Bus } from "@pulsekit/bus";
import { printableJson } from "@pulsekit/support";
import { type Command, Option } from "commander";
import { wholeNumber } from "../arguments.ts";
import { untilInterrupted } from "../interrupt.ts";
import { addBusFlags, type BusFlags, withBus } from "../services/open-bus.ts";
import { printJson } from "../terminal/listing.ts";
import { CLEAR_SCREEN, writeOut } from "../terminal/output.ts";

interface MonitorFlags extends BusFlags {
  readonly interval: number;
  readonly once?: boolean;
  readonly replies?: boolean;
  readonly format: "table" | "json" | "ndjson";
}

export function registerMonitor(program: Command): void {
  const command = program
    .command("monitor")
    .description("show the running services, their topics, counts and latency, live")
    .option("--interval <ms>", "the time between heartbeats", wholeNumber(100, 2 ** 31 - 1), 2000)
    .option("--once", "print one view and exit")
    .option("--replies", "list reply topics too")
    .addOption(
      new Option("--format <format>", "how to print each view; json prints one")
        .choices(["table", "json", "ndjson"])
        .default("table"),
    );
  addBusFlags(command).action((flags: MonitorFlags) =>
    untilInterrupted((signal) => withBus(flags, (bus) => show(bus, flags, signal), { signal })),
  );
}

async function show(bus: Bus, { interval, once, replies, format }: MonitorFlags, signal: AbortSignal): Promise<void> {
  const [{ isReplyTopic }, { NONE, startHost }, { ChannelMonitor }, { monitorScreen }] = await Promise.all([
    import("@pulsekit/bus"),
    import("@pulsekit/microservlet"),
    import("@pulsekit/monitor"),
    import("../services/monitor-screen.ts"),
  ]);
  const host = await startHost({ bus });
  try {
    const config = { heartbeatIntervalMs: interval, heartbeatTimeoutMs: Math.round(interval * 0.75) };
    const monitor = await host.manager.initMicroservice(NONE, ChannelMonitor, { config, signal });
    const events = new EventEmitter();
    monitor.watch((cause) => events.emit(cause));
    for await (const _ of on(events, "round", { signal })) {
      const { services, topics } = monitor.view();
      const view = { services, topics: topics.filter(({ topic }) => replies || !isReplyTopic(topic)) };
      if (format === "json") return await printJson(view);
      if (format === "ndjson") await writeOut(`${printableJson(JSON.stringify(view))}\n`);
      else if (once) await writeOut(monitorScreen(view));
      else await writeOut(process.stdout.isTTY ? CLEAR_SCREEN + monitorScreen(view) : `${monitorScreen(view)}\n`);
      if (once) return;
    }
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    await host.close();
  }
}
