import { metrics, trace } from "@opentelemetry/api";
import type { Logger } from "@pulsekit/contracts";
import type { TracingOptions } from "./options.ts";

/** What every copy of `@opentelemetry/api` 1.x in a process shares. */
interface Globals {
  readonly version?: string;
  readonly trace?: unknown;
  readonly metrics?: unknown;
  readonly context?: unknown;
  readonly propagation?: unknown;
}

/** Whether an SDK is registered and can be reached. It warns of a setup that would lose spans in silence. */
export function checkGlobalSdk(logger: Logger): boolean {
  const globals = (Reflect.get(globalThis, Symbol.for("opentelemetry.js.api.1")) ?? {}) as Globals;
  if (globals.trace === undefined && globals.metrics === undefined) return false;
  const warn = (message: string): void => logger.warn({ code: "TRACING_INCOMPLETE" }, message);
  // A copy of the API ignores what an older copy has registered.
  if (trace.getTracerProvider() !== globals.trace && metrics.getMeterProvider() !== globals.metrics) {
    warn(
      `Nothing is traced: the SDK was registered through @opentelemetry/api ${globals.version}, which is older than the copy that @pulsekit/otel loads. Upgrade it`,
    );
    return false;
  }
  if (globals.trace !== undefined && (globals.context === undefined || globals.propagation === undefined))
    warn("Spans will not join into one trace: the SDK has registered no context manager, or no propagator");
  return true;
}

/** Exports the spans and metrics that the SDK has buffered. Shutting the SDK down is left to the application. */
export async function flushProviders(options: TracingOptions): Promise<void> {
  const tracing = options.tracerProvider ?? trace.getTracerProvider();
  // The global provider is a proxy for the SDK's provider.
  const providers = [
    callIfThere(tracing, "getDelegate") ?? tracing,
    options.meterProvider ?? metrics.getMeterProvider(),
  ];
  const results = await Promise.allSettled(providers.map(async (provider) => callIfThere(provider, "forceFlush")));
  const failed = results.find((result) => result.status === "rejected");
  // A tracer provider rejects with a list, of one error for each span processor.
  if (failed) throw [failed.reason].flat()[0];
}

function callIfThere(target: unknown, method: string): unknown {
  const member: unknown = Reflect.get(Object(target), method);
  return typeof member === "function" ? member.call(target) : undefined;
}
