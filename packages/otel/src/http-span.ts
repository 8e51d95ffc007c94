import {
  context,
  createContextKey,
  SpanKind,
  SpanStatusCode,
  type TextMapPropagator,
  type Tracer,
  trace,
} from "@opentelemetry/api";
import type { HttpTask, ObservedTask } from "@pulsekit/contracts";
import { extract } from "./carrier.ts";

/** Where OpenTelemetry's HTTP instrumentation keeps its server span, and looks for the route when the span ends. */
const RPC_METADATA = createContextKey("OpenTelemetry SDK Context Key RPC_METADATA");
const KNOWN_METHODS = new Set([
  "CONNECT",
  "DELETE",
  "GET",
  "HEAD",
  "OPTIONS",
  "PATCH",
  "POST",
  "PUT",
  "QUERY",
  "TRACE",
]);

/** The server span of a gateway's request. The query stays out of it, because it may hold a secret. */
export function startHttpSpan(tracer: Tracer, propagator: TextMapPropagator | undefined, task: HttpTask): ObservedTask {
  const { method, path, route, headers } = task;
  const instrumented = context.active().getValue(RPC_METADATA);
  if (
    typeof instrumented === "object" &&
    instrumented !== null &&
    "type" in instrumented &&
    instrumented.type === "http"
  ) {
    Object.assign(instrumented, { route });
    return { end() {} };
  }

  // The active context may say that this request is not to be traced. But its span, if any, dates from the server's
  // start, so the span is removed.
  const parent = extract(headers, propagator, trace.deleteSpan(context.active()));
  const isKnown = KNOWN_METHODS.has(method);
  const attributes = {
    "http.request.method": isKnown ? method : "_OTHER",
    ...(!isKnown && { "http.request.method_original": method }),
    ...(route !== undefined && { "http.route": route }),
    "url.path": path,
    "url.scheme": "http",
  };
  const verb = isKnown ? method : "HTTP";
  const name = route === undefined ? verb : `${verb} ${route}`;
  const span = tracer.startSpan(name, { kind: SpanKind.SERVER, attributes }, parent);
  return {
    run: (work) => context.with(trace.setSpan(parent, span), work),
    end({ statusCode }) {
      if (statusCode !== undefined) span.setAttribute("http.response.status_code", statusCode);
      if (statusCode !== undefined && statusCode >= 500)
        span.setAttribute("error.type", String(statusCode)).setStatus({ code: SpanStatusCode.ERROR });
      span.end();
    },
  };
}
