import { describeError, type Logger } from "@pulsekit/contracts";
import { createJsonLogger } from "@pulsekit/microservlet";
import { noop, printable } from "@pulsekit/support";
import { stderrLogger } from "../services/open-bus.ts";
import { writeNote } from "../terminal/output.ts";
import type { RunFlags } from "./flags.ts";

/** The log of `pulsekit run`, on stderr. JSON lines begin with `fields`. */
export function createRunLogger({ logFormat, logLevel: level }: RunFlags, fields?: object): Logger {
  if (logFormat === "json") return createJsonLogger({ level, fields: { ...fields, pid: process.pid } });
  return {
    ...stderrLogger,
    ...(level === "debug" && { debug: (_: object, message: string) => writeNote(`debug: ${printable(message)}`) }),
    ...((level === "warn" || level === "error") && { info: noop }),
    ...(level === "error" && { warn: noop }),
  };
}

/**
 * Logs the warnings and uncaught exceptions that Node would print as text. After a crash, Node still prints the error
 * and ends the process.
 */
export function logProcessEvents(logger: () => Logger): void {
  const printer = process.listeners("warning").find(({ name }) => name === "onWarning");
  // With --no-warnings, Node has no such listener.
  if (printer !== undefined) {
    process.off("warning", printer);
    process.on("warning", (warning) => logger().warn({ err: warning }, warning.message));
  }
  process.on("uncaughtExceptionMonitor", (error) =>
    logger().error({ err: error }, `Uncaught: ${describeError(error)}`),
  );
}
