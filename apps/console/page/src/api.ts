import type { Calls, Failure, Line, Streams } from "../../src/protocol.ts";

/** The codes of temporary failures, which end when the broker or the console's server is back. */
const PASSING =
  /^(UNREACHABLE|BUSY|CLOSED|TIMEOUT|CONNECTION_(FAILED|LOST)|LOOKUP_FAILED|BROKER_NOT_READY|SERVER_ERROR|TOO_MANY_REQUESTS)$/;

const token = new URLSearchParams(location.search).get("token");
let shownCluster = "";

export class CallError extends Error {
  readonly code: string;

  constructor({ code, message }: Failure) {
    super(message);
    this.code = code;
  }
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof CallError ? error.code : undefined;
}

export function mayPass(error: unknown): boolean {
  return PASSING.test(codeOf(error) ?? "");
}

/** Records the cluster that the page shows to the user. The server refuses a change if it is on another cluster. */
export function setShownCluster(cluster: string): void {
  shownCluster = cluster;
}

export async function call<Name extends keyof Calls>(
  name: Name,
  input: Calls[Name]["input"],
  signal?: AbortSignal,
): Promise<Calls[Name]["output"]> {
  let answer: unknown;
  for await (answer of steps(name, input, signal));
  return answer as Calls[Name]["output"];
}

export function stream<Name extends keyof Streams>(
  name: Name,
  input: Streams[Name]["input"],
  signal?: AbortSignal,
): AsyncIterable<Streams[Name]["output"]> {
  return steps(name, input, signal) as AsyncIterable<Streams[Name]["output"]>;
}

async function* steps(name: string, input: object, signal: AbortSignal | undefined): AsyncGenerator<unknown> {
  let problem = "The connection to the console ended before its answer did.";
  try {
    const response = await fetch(`api/${name}`, {
      method: "POST",
      headers: {
        "content-type": "application/x-pulsekit-call",
        "pulsekit-cluster": encodeURIComponent(shownCluster),
        ...(token && { "pulsekit-token": token }),
      },
      body: JSON.stringify(input),
      signal,
    });
    if (!/json/.test(response.headers.get("content-type") ?? ""))
      problem = `Something else answered in the console's place, with status ${response.status}. Reload the page to sign in again.`;
    else
      for await (const text of linesOf(response)) {
        const line: Line<unknown> = JSON.parse(text);
        if ("data" in line) yield line.data;
        else if ("end" in line) return;
        else if (typeof line.error?.message === "string") throw new CallError(line.error);
      }
  } catch (error) {
    if (error instanceof CallError || signal?.aborted) throw error;
    problem = "The console's server does not answer. If it has stopped, start it again.";
  }
  throw new CallError({ code: "UNREACHABLE", message: problem });
}

async function* linesOf({ body }: Response): AsyncGenerator<string> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    const lines = part.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines.filter(Boolean);
  }
}
