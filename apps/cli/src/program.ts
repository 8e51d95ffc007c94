import { createRequire } from "node:module";
import { printableLines } from "@pulsekit/support";
import { Command } from "commander";
import { registerApply } from "./commands/apply.ts";
import { registerCompletion } from "./commands/completion.ts";
import { registerConsole } from "./commands/console.ts";
import { registerConsume } from "./commands/consume.ts";
import { registerContext } from "./commands/context.ts";
import { registerCopy, registerDump, registerRestore } from "./commands/copy.ts";
import { registerDemo } from "./commands/demo.ts";
import { registerDev } from "./commands/dev.ts";
import { registerDlq } from "./commands/dlq.ts";
import { registerMonitor } from "./commands/monitor.ts";
import { registerNamespaces } from "./commands/namespaces.ts";
import { registerProduce } from "./commands/produce.ts";
import { registerRequest } from "./commands/request.ts";
import { registerRun } from "./commands/run.ts";
import { registerSchemas } from "./commands/schemas.ts";
import { registerSql } from "./commands/sql.ts";
import { registerSubscriptions } from "./commands/subscriptions.ts";
import { registerTable } from "./commands/table.ts";
import { registerTenants } from "./commands/tenants.ts";
import { registerTopics } from "./commands/topics.ts";

/** In the order of `pulsekit --help`. Each command imports its packages when it runs, so that start-up stays quick. */
const COMMANDS: readonly ((program: Command) => void)[] = [
  registerDemo,
  registerDev,
  registerConsole,
  registerProduce,
  registerConsume,
  registerTable,
  registerSql,
  registerDump,
  registerRestore,
  registerCopy,
  registerTopics,
  registerSubscriptions,
  registerSchemas,
  registerNamespaces,
  registerTenants,
  registerApply,
  registerDlq,
  registerRun,
  registerRequest,
  registerMonitor,
  registerContext,
  registerCompletion,
];

export function createProgram(): Command {
  const { version } = createRequire(import.meta.url)("../package.json") as { version: string };
  const program = new Command("pulsekit")
    .description("Apache Pulsar from the command line. Try: pulsekit demo")
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(printableLines(withoutFlagValue(text))) })
    .showHelpAfterError("Add --help to see the usage.");
  for (const register of COMMANDS) register(program);
  return program;
}

/** Commander quotes a misspelt `--flag=value` whole, and the value may be a secret. */
function withoutFlagValue(error: string): string {
  return error.replace(/^(error: unknown option '[^=']*)=.*'/s, "$1'");
}
