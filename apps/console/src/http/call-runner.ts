import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { PulsekitError } from "@pulsekit/contracts";
import { noop, systemClock, withDeadline, withSignals } from "@pulsekit/support";
import * as v from "valibot";
import type { Call } from "../call.ts";
import type { ConsoleCalls } from "../calls/all-calls.ts";
import type { Line } from "../protocol.ts";
import { failureOf, Refusal } from "./responses.ts";

/** A form on another site cannot send this content type, and the body parsers of Express ignore it. */
const REQUEST_TYPE = "application/x-pulsekit-call";
const MAX_BODY_BYTES = 8 * 2 ** 20;
const TIME_LIMIT_MS = 60_000;
const MOST_AT_ONCE = { stats: 64, read: 16, change: 8 } as const;
/** How often a blank line is sent, because proxies close a response that stays silent. */
const KEEP_ALIVE_MS = 15_000;

/** Answers the page's calls. Each is a POST of JSON, and its answer is lines of JSON. */
export class CallRunner {
  readonly #calls: ConsoleCalls;
  readonly #closed: AbortSignal;
  readonly #running = { stats: 0, read: 0, change: 0 };

  constructor(calls: ConsoleCalls, closed: AbortSignal) {
    this.#calls = calls;
    this.#closed = closed;
  }

  async run(name: string, request: IncomingMessage, response: ServerResponse, readOnly: boolean): Promise<void> {
    const call = this.#admit(name, request, readOnly);
    this.#running[call.kind]++;
    try {
      await withSignals([this.#closed], async (signal, abort) => {
        const left = (): void => abort(new PulsekitError("CLOSED", "The page has gone"));
        if (response.closed) left();
        response.once("close", left);
        const input = await limited(signal, (stop) => readInput(call, request, stop));
        await stream(response, signal, (write) => {
          const run = (stop: AbortSignal): Promise<unknown> =>
            call.run(input, { signal: stop, readOnly, send: (data) => write({ data }, stop) });
          return call.endless ? run(signal) : limited(signal, run);
        });
      });
    } finally {
      this.#running[call.kind]--;
    }
  }

  #admit(name: string, { method, headers }: IncomingMessage, readOnly: boolean): Call {
    const call = this.#calls.byName.get(name);
    if (!call) throw new Refusal(404, "NOT_FOUND", "The console has no such call. Reload the page");
    if (method !== "POST") throw new Refusal(405, "WRONG_METHOD", "Use POST");
    if (call.kind === "change" && readOnly)
      throw new Refusal(403, "READ_ONLY", "The console is read-only, so nothing was changed");
    if (headers["content-type"] !== REQUEST_TYPE)
      throw new Refusal(415, "WRONG_TYPE", `A call must have the content type ${REQUEST_TYPE}`);
    // The page may have been open since before a failover, or a restart on another cluster.
    const cluster = this.#calls.clusterName();
    if (call.kind === "change" && headers["pulsekit-cluster"] !== encodeURIComponent(cluster))
      throw new Refusal(409, "OTHER_CLUSTER", `The console is now on ${cluster}. Nothing was changed. Reload the page`);
    const most = MOST_AT_ONCE[call.kind];
    if (this.#running[call.kind] >= most)
      throw new Refusal(
        429,
        "BUSY",
        `The console runs at most ${most} such requests at once. Close a live view, or wait`,
      );
    return call;
  }
}

function limited<T>(signal: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const timedOut = (): Error =>
    new Refusal(408, "TOOK_TOO_LONG", `This took over ${TIME_LIMIT_MS / 1000} s, and was stopped`);
  return withDeadline({ clock: systemClock, timeoutMs: TIME_LIMIT_MS, timedOut, signal }, work);
}

async function readInput(call: Call, request: IncomingMessage, signal: AbortSignal): Promise<unknown> {
  if (request.readableEnded)
    throw new Refusal(500, "BODY_TAKEN", "Other middleware has read the request's body. Mount the console before it");
  const chunks: Buffer[] = [];
  let bytes = 0;
  // Read and drop whatever is over the limit, as a browser shows no answer until it has sent the whole request.
  request.on("data", (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes <= MAX_BODY_BYTES) chunks.push(chunk);
  });
  await once(request, "end", { signal }).catch((error: unknown) => {
    throw signal.aborted ? signal.reason : error;
  });
  if (bytes > MAX_BODY_BYTES) throw new Refusal(413, "REQUEST_TOO_LARGE", "A request may have at most 8 MiB");
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), call.input), Buffer.concat(chunks).toString());
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new Refusal(400, "INVALID_OPTION", `${v.getDotPath(issue) ?? "The request"}: ${issue.message}`);
}

type Write = (line: Line<unknown>, signal: AbortSignal) => Promise<void>;

async function stream(
  response: ServerResponse,
  signal: AbortSignal,
  work: (write: Write) => Promise<unknown>,
): Promise<void> {
  response.writeHead(200, { "content-type": "application/x-ndjson", "x-accel-buffering": "no" });
  const textOf = (line: Line<unknown>): string => `${JSON.stringify(line)}\n`;
  let draining: Promise<void> | undefined;
  const write: Write = async (line, stop) => {
    if (response.writableEnded || response.write(textOf(line))) return;
    draining ??= once(response, "drain", { signal: stop })
      .then(noop, noop)
      .finally(() => (draining = undefined));
    await draining;
  };
  const keepAlive = setInterval(() => response.write("\n"), KEEP_ALIVE_MS);
  try {
    const data = await work(write);
    response.end((data === undefined ? "" : textOf({ data })) + textOf({ end: true }));
  } catch (error) {
    response.end(textOf({ error: failureOf(signal.aborted ? signal.reason : error) }));
  } finally {
    clearInterval(keepAlive);
  }
}
