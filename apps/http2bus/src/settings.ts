import { checkNamespace, type ServiceContract } from "@pulsekit/bus";
import { describeError } from "@pulsekit/contracts";
import { withNearName } from "@pulsekit/support";
import pathToRegexp from "path-to-regexp";
import * as v from "valibot";
import { isService } from "./typed/find-service.ts";
import { DEFAULT_BODY_TIMEOUT_MS } from "./uploads.ts";

/** The `config` of http2bus, in the form of MSB's. */
export interface Http2BusSettings {
  /** Default 0: any free port. */
  readonly port?: number;
  /** Default "127.0.0.1". */
  readonly host?: string;
  /** How long a client may take to send a request body before it is answered with 408. Default 30,000. */
  readonly bodyTimeoutMs?: number | undefined;
  /**
   * The limit on the total bytes of the request bodies that are arriving or await an answer. Default 64 MiB, or twice
   * the route's `bodyLimit` if that is more.
   */
  readonly totalBodyLimit?: number | undefined;
  /** The first route that matches a request handles it. */
  readonly routes: readonly (BusRoute | ProviderRoute | TypedRoute)[];
  /** Serves an OpenAPI 3.1 document of the typed routes. Default false. */
  readonly openApi?: boolean | OpenApiSettings | undefined;
}

/** Sends matching HTTP requests to a typed service. It answers with the first response, or with 504 on a timeout. */
export interface TypedRoute {
  /** The path may have parameters such as `:id`, which become fields of the request. No other pattern is allowed. */
  readonly http: Omit<BusRoute["http"], "remote" | "timeoutStatus">;
  /** The service, from `defineService`. In a config file, name its module and export: `"./contracts.ts#prices"`. */
  readonly service: ServiceContract | string;
  readonly bus?: Pick<BusRoute["bus"], "responseTimeout" | "tags"> | undefined;
}

/** Where the OpenAPI document is served, and what it is called. */
export interface OpenApiSettings {
  /** Default "/openapi.json". */
  readonly path?: string | undefined;
  /** Default: the name of the bus's service. */
  readonly title?: string | undefined;
  /** Default: the version of the bus's service. */
  readonly version?: string | undefined;
}

/** Sends matching HTTP requests to a namespace. */
export interface BusRoute {
  readonly http: {
    /** In the syntax of Express 4, such as `/users/:id`. Default "/". */
    readonly path?: string | undefined;
    /** A prefix that the service does not see. Default: none. */
    readonly basePath?: string | undefined;
    /** Default ["get"]. */
    readonly methods?: readonly string[] | undefined;
    /** Takes every method, and everything below `path`. Default false. */
    readonly remote?: boolean | undefined;
    /** Default true: pages of any origin may call the route. */
    readonly cors?: boolean | CorsSettings | undefined;
    /** In bytes; a config may also say "100kb" or "2mb". Default 1 MiB. */
    readonly bodyLimit?: number | undefined;
    /**
     * The status to answer with when no service responds in time, such as 504. Default: 503 if `waitForResponses` is
     * set to anything but 0, and otherwise 204.
     */
    readonly timeoutStatus?: number | undefined;
  };
  readonly bus: {
    readonly namespace: string;
    /** Default -1: collects until the timeout. Most routes want 1. */
    readonly waitForResponses?: number | undefined;
    /** Default 3,000. */
    readonly responseTimeout?: number | undefined;
    /** Another name for `responseTimeout`. */
    readonly waitForResponsesMs?: number | undefined;
    /** Default 0. */
    readonly ackTimeout?: number | undefined;
    /** Another name for `ackTimeout`. */
    readonly waitForAcksMs?: number | undefined;
    /** Default: the timeout. */
    readonly ttl?: number | undefined;
    readonly tags?: readonly string[] | undefined;
  };
}

/** Mounts the routes that an agent of this name publishes on the bus. */
export interface ProviderRoute {
  readonly http?: { readonly basePath?: string | undefined } | undefined;
  readonly provider: { readonly name: string };
}

/** Options of the npm package `cors`. */
export interface CorsSettings {
  readonly origin?: boolean | string | string[] | undefined;
  readonly methods?: string | string[] | undefined;
  readonly allowedHeaders?: string | string[] | undefined;
  readonly exposedHeaders?: string | string[] | undefined;
  readonly credentials?: boolean | undefined;
  readonly maxAge?: number | undefined;
}

const MAX_INT32 = 2 ** 31 - 1;
const UNIT_BYTES: Readonly<Record<string, number>> = { "": 1, b: 1, kb: 1024, mb: 1024 * 1024 };

// A value from the environment arrives as text.
const whole = (least: number, most = MAX_INT32) =>
  v.optional(
    v.message(
      v.pipe(
        v.union([v.number(), v.pipe(v.string(), v.regex(/^-?\d+$/))]),
        v.transform(Number),
        v.integer(),
        v.minValue(least),
        v.maxValue(most),
      ),
      `expected a whole number from ${least} to ${most}`,
    ),
  );

const block = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.strictObject(entries, ({ expected, received, input }) =>
    expected === "never"
      ? withNearName(
          `unknown key. The keys here are ${Object.keys(entries).join(", ")}`,
          String(input),
          Object.keys(entries),
        )
      : received === "undefined"
        ? "missing"
        : "expected a block",
  );

const checkedText = (check: (text: string) => unknown) =>
  v.pipe(
    v.string(),
    v.rawCheck<string>(({ dataset, addIssue }) => {
      try {
        if (dataset.typed) check(dataset.value);
      } catch (error) {
        addIssue({ message: describeError(error) });
      }
    }),
  );

const size = v.pipe(
  v.union([v.number(), v.string()]),
  v.transform((value) => {
    const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?([a-z]*)$/.exec(String(value).toLowerCase()) ?? [];
    return Math.floor(Number(amount) * Number(UNIT_BYTES[unit]));
  }),
  v.check((bytes) => bytes <= MAX_INT32, 'expected a size such as 1024, "100kb" or "2mb"'),
);

const path = v.pipe(
  checkedText((text) => pathToRegexp(text, [], { end: true })),
  v.regex(/^[/*]/, 'expected a path that starts with "/"'),
);
const basePath = v.optional(
  v.pipe(v.string(), v.regex(/^(\/[\w.~%!$&'+,;=@-]+)*\/?$/, "expected a plain path such as /api")),
);
const headerText = v.pipe(v.string(), v.regex(/^[ -~]*$/, "expected printable ASCII"));
const names = v.optional(v.union([headerText, v.array(headerText)]));
const cors = block({
  origin: v.optional(v.union([v.boolean(), headerText, v.array(headerText)])),
  methods: names,
  allowedHeaders: names,
  exposedHeaders: names,
  credentials: v.optional(v.boolean()),
  maxAge: whole(0),
});

const httpEntries = {
  basePath,
  cors: v.optional(v.lazy((value) => (typeof value === "boolean" ? v.boolean() : cors))),
  bodyLimit: v.optional(size),
};

export const busRouteSchema: v.GenericSchema<unknown, BusRoute> = block({
  http: block({
    path: v.optional(path),
    ...httpEntries,
    methods: v.optional(v.array(v.pipe(v.string(), v.regex(/^[a-z-]+$/i, "expected an HTTP method")))),
    remote: v.optional(v.boolean()),
    timeoutStatus: whole(400, 599),
  }),
  bus: block({
    namespace: checkedText(checkNamespace),
    waitForResponses: whole(-1),
    responseTimeout: whole(1),
    waitForResponsesMs: whole(1),
    ackTimeout: whole(0),
    waitForAcksMs: whole(0),
    ttl: whole(0),
    tags: v.optional(v.array(v.string())),
  }),
});

const openApi = block({
  path: basePath,
  title: v.optional(v.string()),
  version: v.optional(v.string('expected text in quotes, such as "1.0"')),
});

const typedRouteSchema = block({
  http: block({
    ...httpEntries,
    path: v.optional(
      v.pipe(
        v.string(),
        v.regex(/^(\/([\w.~%,;=@-]+|:\w+))*\/?$/, "expected a path such as /users/:id, with no other pattern"),
      ),
    ),
    methods: v.optional(
      v.array(
        v.pipe(v.string(), v.regex(/^(get|post|put|patch|delete)$/i, "expected get, post, put, patch or delete")),
      ),
    ),
  }),
  service: v.custom<ServiceContract | string>(
    (value) => typeof value === "string" || isService(value),
    'expected a service from defineService, or a module and its export, as in "./contracts.ts#prices"',
  ),
  bus: v.optional(block({ responseTimeout: whole(1), tags: v.optional(v.array(v.string())) })),
});

const providerRouteSchema = block({ http: v.optional(block({ basePath })), provider: block({ name: v.string() }) });

export const settingsSchema: v.GenericSchema<unknown, Http2BusSettings> = block({
  // The defaults are filled in here, so that the gateway never inherits a `port` or `host` from the host's settings.
  port: v.optional(whole(0, 65_535).wrapped, 0),
  host: v.optional(v.pipe(v.string(), v.nonEmpty("expected an address such as 127.0.0.1")), "127.0.0.1"),
  bodyTimeoutMs: v.optional(whole(1).wrapped, DEFAULT_BODY_TIMEOUT_MS),
  totalBodyLimit: v.optional(size, () => undefined),
  channelMonitorEnabled: v.optional(
    v.literal(true, "the monitor agent belongs to the bus. Turn it off with monitorAgent = false"),
  ),
  openApi: v.optional(
    v.lazy((value) => (typeof value === "boolean" ? v.boolean() : openApi)),
    false,
  ),
  routes: v.array(
    v.lazy((route) => {
      const has = (key: string): boolean => typeof route === "object" && route !== null && key in route;
      return has("provider") ? providerRouteSchema : has("service") ? typedRouteSchema : busRouteSchema;
    }),
  ),
});
