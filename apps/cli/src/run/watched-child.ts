import { createRequire } from "node:module";
import { isAbsolute, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { noop } from "@pulsekit/support";
import type { StopRequests } from "../services/shutdown-signals.ts";

/** Set for the child of `pulsekit run --watch`, which has the same arguments as its parent. */
export const WATCHED_VARIABLE = "PULSEKIT_WATCHED";

/** What the child tells its supervisor, under the key `pulsekit`. */
export interface ChildReport {
  readonly files?: readonly string[];
  readonly shutdownTimeoutMs?: number;
}

export interface Supervisor {
  readonly stopRequests: StopRequests;
  report(report: ChildReport): void;
}

/** In the child of `--watch`, starts to report the files that load. Any other process gets `undefined`. */
export async function joinSupervisor(): Promise<Supervisor | undefined> {
  if (process.env[WATCHED_VARIABLE] === undefined || process.send === undefined) return undefined;
  delete process.env[WATCHED_VARIABLE];
  const [drain, interrupt] = [new AbortController(), new AbortController()];
  process.on("message", (message) => {
    if (message === "pulsekit:drain") drain.abort();
    if (message === "pulsekit:interrupt") interrupt.abort();
  });
  // Stop if the supervisor is killed, so that no child is left behind.
  process.on("disconnect", () => drain.abort());
  if (!process.connected) drain.abort();
  process.channel?.unref();
  const report = (pulsekit: ChildReport): void => void process.send?.({ pulsekit }, noop);
  await followLoadedFiles((files) => report({ files }));
  return { stopRequests: { drain: drain.signal, interrupt: interrupt.signal }, report };
}

/**
 * Reports each file that this process loads. V8's debugger reports every script that it compiles or fails to compile,
 * whether it came by `import`, by `require`, or through the TypeScript loader. No module hook sees all three. JSON
 * files are not scripts, so they are found in the cache of `require`.
 */
async function followLoadedFiles(onFiles: (files: string[]) => void): Promise<void> {
  const { Session } = await import("node:inspector");
  const { cache } = createRequire(import.meta.url);
  const seen = new Set<string>();
  const note = (names: readonly string[]): void => {
    const files = names.filter(
      (name) => isAbsolute(name) && !name.includes(`${sep}node_modules${sep}`) && !seen.has(name),
    );
    for (const file of files) seen.add(file);
    if (files.length > 0) onFiles(files);
  };
  const noteJson = (): void => note(Object.keys(cache).filter((name) => name.endsWith(".json")));
  const onScript = ({ params: { url } }: { params: { url: string } }): void =>
    note([url.startsWith("file:///") ? fileURLToPath(url) : url]);
  const session = new Session();
  session.connect();
  session.on("Debugger.scriptParsed", onScript).on("Debugger.scriptFailedToParse", onScript);
  session.post("Debugger.enable");
  session.post("Debugger.setSkipAllPauses", { skip: true });
  setInterval(noteJson, 250).unref();
  process.on("exit", noteJson);
}
