import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { describeError, PulsekitError, type Resource } from "@pulsekit/contracts";
import { readOptions } from "@pulsekit/support";
import { mountConsole } from "./create-console.ts";
import { readSettings, type StartOptions } from "./options.ts";

/** A console that runs its own HTTP server. */
export interface RunningConsole extends Resource {
  /** The URL to open in a browser. It contains the access token, so anyone who has the URL can use the console. */
  readonly url: string;
}

/** Starts a console with its own HTTP server on 127.0.0.1. Access needs the random token in the returned `url`. */
export async function startConsole(options: StartOptions): Promise<RunningConsole> {
  const { settings, port } = readOptions("startConsole", options, (reader) => ({
    settings: readSettings(reader),
    port: reader.integer("port", 0, 0, 65_535),
  }));
  const token = randomBytes(24).toString("hex");
  const mounted = mountConsole(settings, {
    path: undefined,
    hosts: [],
    // Scripts and styles are the same for everybody, and a browser asks for them without the token.
    authorize: (request) => request.url?.startsWith("/assets/") || hasToken(request, token),
    advice: "Open the URL that the console printed when it started, with its token. Each start has a new one.",
  });
  const server = createServer(mounted.handler).listen(port, "127.0.0.1");
  await once(server, "listening").catch((cause: unknown) => {
    const message = `The console cannot listen on port ${port}: ${describeError(cause)}. Give another, or 0 for a free one`;
    throw new PulsekitError("LISTEN_FAILED", message, { cause });
  });
  const close = async (): Promise<void> => {
    server.close();
    await mounted.close();
    server.closeAllConnections();
  };
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`;
  return { url, close, [Symbol.asyncDispose]: close };
}

/** A cookie would also go to every other server on this host, so the page sends the token in a header. */
function hasToken({ url = "", headers }: IncomingMessage, token: string): boolean {
  const given = headers["pulsekit-token"] ?? new URLSearchParams(url.split("?")[1]).get("token") ?? "";
  const [actual, expected] = [Buffer.from(String(given)), Buffer.from(token)];
  return actual.length === expected.length && timingSafeEqual(actual, expected);
}
