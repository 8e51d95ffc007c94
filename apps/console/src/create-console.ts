import type { IncomingMessage, ServerResponse } from "node:http";
import { PulsekitError, type Resource } from "@pulsekit/contracts";
import { logWarning, readOptions, WorkSet } from "@pulsekit/support";
import { openCalls } from "./calls/all-calls.ts";
import { CallRunner } from "./http/call-runner.ts";
import { checkHostAndOrigin, hostNameOf } from "./http/hosts.ts";
import { sendPageFile } from "./http/page.ts";
import { Refusal, sendRefusal, setSecurityHeaders } from "./http/responses.ts";
import { type MountOptions, readSettings, type Settings } from "./options.ts";
import { shownError } from "./warnings.ts";

/** A console that runs inside your own HTTP server. */
export interface MountedConsole extends Resource {
  /**
   * A request listener for `node:http`, which also works as middleware for Express and Fastify. A request outside
   * `path` is passed to `next`, or gets a 404 if there is no `next`. The handler reads the request's body itself.
   */
  readonly handler: (request: IncomingMessage, response: ServerResponse, next?: () => void) => void;
  /** Ends the requests that are running, and closes the console's readers. Call it before you close the server. */
  close(): Promise<void>;
}

interface Mount {
  /** The mount path, without a trailing slash. */
  readonly path: string | undefined;
  readonly hosts: readonly string[];
  readonly authorize: MountOptions["authorize"];
  /** What to tell somebody whom `authorize` has refused. */
  readonly advice: string;
}

/**
 * Creates a console to mount in your own HTTP server. It opens no reader or other resource until a page needs one.
 * Throws `INVALID_OPTION` if an option is invalid.
 */
export function createConsole(options: MountOptions): MountedConsole {
  const { settings, ...mount } = readOptions("createConsole", options, (reader) => {
    const settings = readSettings(reader);
    const authorize = reader.callback("authorize");
    if (!authorize) throw reader.invalid("authorize", "is required: a function that says whether a request is allowed");
    const isHosts = (list: unknown): boolean =>
      Array.isArray(list) && list.every((host) => typeof host === "string" && hostNameOf(host) !== undefined);
    const isPath = (path: unknown): boolean => typeof path === "string" && /^\/[^?#\s]*$/.test(path);
    const hosts = reader.checked("hosts", 'a list of hosts without a scheme, such as ["ops.example.com"]', isHosts);
    return {
      settings,
      authorize,
      path: reader.checked("path", 'a path such as "/pulsar"', isPath)?.replace(/\/$/, ""),
      hosts: (hosts ?? []).map((host) => host.toLowerCase()),
    };
  });
  return mountConsole(settings, { ...mount, advice: "Sign in to the application that serves this console." });
}

export function mountConsole(settings: Settings, mount: Mount): MountedConsole {
  const lifetime = new AbortController();
  const calls = openCalls(settings, lifetime.signal);
  const runner = new CallRunner(calls, lifetime.signal);
  const running = new WorkSet();

  const accessOf = async (request: IncomingMessage): Promise<unknown> => {
    try {
      return await mount.authorize(request);
    } catch (error) {
      logWarning("AUTHORIZE_FAILED", `The console's authorize function threw: ${shownError(error)}`, undefined);
      return false;
    }
  };

  const answer = async (request: IncomingMessage, response: ServerResponse, route: string): Promise<void> => {
    setSecurityHeaders(response);
    checkHostAndOrigin(request, mount.hosts);
    const access = await accessOf(request);
    if (access !== true && access !== "read-only")
      throw new Refusal(403, "ACCESS_DENIED", `This request is not allowed. ${mount.advice}`);
    lifetime.signal.throwIfAborted();
    if (!route.startsWith("/api/")) return sendPageFile(request, response, route, wholeUrlOf(request));
    const readOnly = settings.readOnly || access === "read-only";
    return running.add(runner.run(route.slice("/api/".length), request, response, readOnly));
  };

  const close = async (): Promise<void> => {
    lifetime.abort(new Refusal(503, "CLOSED", "The console has stopped"));
    await running.settled();
    await calls.close();
  };

  return {
    handler(request, response, next) {
      const route = routeOf(request, mount.path);
      if (route === undefined && next) return next();
      if (route === undefined) return sendRefusal(request, response, new PulsekitError("NOT_FOUND", "Not found"), 404);
      answer(request, response, route).catch((error: unknown) => sendRefusal(request, response, error));
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}

/** The URL as the browser sent it. Express removes its mount path from `url`. */
function wholeUrlOf(request: IncomingMessage & { readonly originalUrl?: string }): string {
  return request.originalUrl ?? request.url ?? "/";
}

/** The request's path relative to the console's path, or `undefined` if the request is not for the console. */
function routeOf(request: IncomingMessage, base: string | undefined): string | undefined {
  const [path = ""] = (base === undefined ? (request.url ?? "/") : wholeUrlOf(request)).split("?", 1);
  if (!base) return path;
  return path === base || path.startsWith(`${base}/`) ? path.slice(base.length) || "/" : undefined;
}
