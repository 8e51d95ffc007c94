import { homedir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { openSql, type Sql } from "@pulsekit/sql";
import { decryptionOf } from "../connection/decryption.ts";
import { withClient } from "../connection/open-client.ts";
import { UsageError } from "../failure.ts";
import { interruptible } from "../interrupt.ts";
import { runShell } from "./shell.ts";
import { runStatement, type SqlFlags } from "./statement.ts";

export async function runSql(query: string | undefined, flags: SqlFlags): Promise<void> {
  const decryption = await decryptionOf(flags);
  const script = query ?? (process.stdin.isTTY ? undefined : await text(process.stdin));
  await interruptible((signal) =>
    withClient(
      flags,
      async (client) => {
        const sql = await openSql(client, {
          namespace: flags.namespace,
          memoryLimitBytes: flags.memoryLimit && flags.memoryLimit * 2 ** 20,
          tempDirectory: flags.tempDir,
          fileAccess: true,
          decryption,
        });
        try {
          if (script !== undefined) return await runScript(sql, script, flags, signal);
          await runShell({
            input: process.stdin,
            output: process.stderr,
            historyFile: process.env.PULSEKIT_SQL_HISTORY ?? join(homedir(), ".pulsekit_sql_history"),
            split: (typed) => sql.split(typed),
            run: (statement, cancel) => runStatement(sql, statement, flags, cancel),
            signal,
          });
        } finally {
          await sql.close();
        }
      },
      { signal },
    ),
  );
}

async function runScript(sql: Sql, script: string, flags: SqlFlags, signal: AbortSignal): Promise<void> {
  const { statements, rest } = await sql.split(script);
  if (rest) statements.push(rest);
  if (statements.length === 0) throw new UsageError('There is no query. Try: pulsekit sql "show tables"');
  if (flags.output !== undefined && statements.length > 1) throw new UsageError("--output takes the rows of one query");
  for (const statement of statements) await runStatement(sql, statement, flags, signal);
}
