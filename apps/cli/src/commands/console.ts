import type { Command } from "commander";
import { addText, wholeNumber } from "../arguments.ts";
import { decryptionOf } from "../connection/decryption.ts";
import { type DecryptionFlags, decryptionOption } from "../connection/flags.ts";
import { requireOneCluster } from "../connection/one-cluster.ts";
import { requireAdmin } from "../connection/open-admin.ts";
import { interruption, untilInterrupted } from "../interrupt.ts";
import { addPulsarBusFlags, type BusFlags } from "../services/open-bus.ts";
import { writeNote, writeOut } from "../terminal/output.ts";

interface ConsoleFlags extends BusFlags, DecryptionFlags {
  readonly port: number;
  readonly readOnly?: boolean;
  readonly namespace?: readonly string[];
}

export function registerConsole(program: Command): void {
  const command = program
    .command("console")
    .description("see topics, lag, messages, dead letters, tables and services in a browser, until Ctrl-C")
    .option("--port <port>", "the port on 127.0.0.1; 0 is a free one", wholeNumber(0, 65_535), 0)
    .option("--read-only", "refuse every change")
    .option("--namespace <tenant/namespace>", "list only this namespace; can be repeated (default: all)", addText)
    .addOption(decryptionOption());
  addPulsarBusFlags(command).action((flags: ConsoleFlags) => untilInterrupted((signal) => serve(flags, signal)));
}

async function serve(flags: ConsoleFlags, signal: AbortSignal): Promise<void> {
  const { port, readOnly, namespace: namespaces, context: name } = flags;
  const { pulsarNamespace: namespace, replyNamespace, replyGroup, durable } = flags;
  const services = { namespace, replyNamespace, replyGroup, durable };
  const options = { port, readOnly, namespaces, name, services, decryption: await decryptionOf(flags), signal };
  const { withConsole } = await import("../console/with-console.ts");
  // The page names one cluster before each change, so the broker URL and the admin URL must both belong to it.
  if (flags.url || flags.adminUrl) {
    const scope = { namespace: namespaces?.[0], signal };
    await requireOneCluster(flags, await requireAdmin(flags), scope, readOnly ? "read" : "change");
  }
  await withConsole(flags, options, async ({ url }) => {
    await writeOut(`${url}\n`);
    writeNote(
      `The console is ready${readOnly ? ", read-only" : ""}. Whoever has that URL can use it. Ctrl-C stops it.`,
    );
    await interruption(signal);
  });
}
