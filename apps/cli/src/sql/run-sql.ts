import { homedir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { PulsekitError } from "@pulsekit/contracts";
import { openSql } from "@pulsekit/sql";
import { withSignals } from "@pulsekit/support";
import { decryptionOf } from "../connection/decryption.ts";
import { withClient } from "../connection/open-client.ts";
import { UsageError } from "../failure.ts";
import { interruptible } from "../interrupt.ts";
import { Completer } from "./completion.ts";
import { createDisplay } from "./display.ts";
import { isDotCommand } from "./dot-commands.ts";
import { inPlace, runSteps, splitScript } from "./script.ts";
import { readScriptFile } from "./script-file.ts";
import { runShell } from "./shell.ts";
import { type SqlFlags, type SqlRun, writeParquet } from "./statement.ts";
import { watchQuery } from "./watch.ts";

const PREPARATION = /^(create|drop|alter|insert|update|delete|truncate)\b/i;

export async function runSql(query: string | undefined, flags: SqlFlags): Promise<void> {
  const decryption = await decryptionOf(flags);
  const given = flags.file === undefined ? query : await readScriptFile(flags.file);
  const script = given ?? (process.stdin.isTTY ? undefined : await text(process.stdin));
  await untilHungUp((signal) =>
    withClient(
      flags,
      async (client) => {
        const sql = await openSql(client, {
          namespace: flags.namespace,
          memoryLimitBytes: flags.memoryLimit && flags.memoryLimit * 2 ** 20,
          tempDirectory: flags.tempDir,
          fileAccess: true,
          cache: script === undefined,
          decryption,
        });
        const run = { sql, flags, display: createDisplay(flags.format, flags.raw ?? false, script === undefined) };
        try {
          await (script === undefined ? openShell(run, signal) : runScript(run, script, signal));
        } finally {
          await sql.close();
        }
      },
      { signal },
    ),
  );
}

/**
 * Aborts `work` on SIGHUP too, so that closing the terminal leaves no spilled rows on disk. A terminal can send SIGHUP
 * twice, so the listener stays until `work` has ended.
 */
function untilHungUp(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  return interruptible((interrupt) =>
    withSignals([interrupt], (signal, abort) => {
      let hungUp = false;
      const hangUp = (): void => {
        hungUp = true;
        abort(new PulsekitError("INTERRUPTED", "Interrupted"));
      };
      process.on("SIGHUP", hangUp);
      return work(signal).finally(() => {
        process.off("SIGHUP", hangUp);
        // Let the signal end the process. A normal exit would crash when Node resets the terminal, which is gone.
        if (hungUp && process.platform !== "win32") process.kill(process.pid, "SIGHUP");
      });
    }),
  );
}

function openShell(run: SqlRun, signal: AbortSignal): Promise<void> {
  const completer = new Completer(run.sql);
  return runShell({
    input: process.stdin,
    output: process.stderr,
    historyFile: process.env.PULSEKIT_SQL_HISTORY ?? join(homedir(), ".pulsekit_sql_history"),
    split: (typed) => run.sql.split(typed),
    run: (text, cancel) => runSteps(run, [{ text }], cancel).finally(() => completer.forget()),
    complete: (before, after) => completer.complete(before, after),
    signal,
  });
}

async function runScript(run: SqlRun, script: string, signal: AbortSignal): Promise<void> {
  const { file, output, watch } = run.flags;
  const steps = await splitScript(run.sql, script, file);
  const last = steps.at(-1);
  if (!last) throw new UsageError(`There is no query${file ? ` in ${file}` : ""}. Try: pulsekit sql "show tables"`);
  if (output === undefined && !watch) {
    await runSteps(run, steps, signal);
    return;
  }

  // Statements that make tables and views may come before the one query.
  const earlier = steps.slice(0, -1);
  const prepares = ({ text }: { text: string }): boolean => PREPARATION.test(text) || isDotCommand(text);
  if (!earlier.every(prepares) || prepares(last))
    throw new UsageError(`${watch ? "--watch" : "--output"} takes the rows of one query`);
  if (!(await runSteps(run, earlier, signal))) return;
  await inPlace(last, () =>
    output === undefined ? watchQuery(run, last.text, signal) : writeParquet(run, last.text, output, signal),
  );
}
