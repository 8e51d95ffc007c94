import {
  type Context,
  defaultTextMapSetter,
  isSpanContextValid,
  type Link,
  propagation,
  ROOT_CONTEXT,
  type TextMapGetter,
  type TextMapPropagator,
  trace,
} from "@opentelemetry/api";

/** A carrier comes from another process, so only its own text fields count. */
const GETTER: TextMapGetter<object> = {
  keys: (carrier) => Object.keys(carrier),
  get(carrier, key) {
    const value: unknown = Object.hasOwn(carrier, key) ? Reflect.get(carrier, key) : undefined;
    return typeof value === "string" ? value : undefined;
  },
};

/** The context that a sender wrote into `carrier`. The active context is ignored, unless it is passed as `base`. */
export function extract(
  carrier: unknown,
  propagator: TextMapPropagator | undefined,
  base: Context = ROOT_CONTEXT,
): Context {
  if (typeof carrier !== "object" || carrier === null) return base;
  return (propagator ?? propagation).extract(base, carrier, GETTER);
}

/** The fields that carry `context`, or `undefined` if there are none, as without an SDK. */
export function inject(
  context: Context,
  propagator: TextMapPropagator | undefined,
): Record<string, string> | undefined {
  const carrier: Record<string, string> = {};
  (propagator ?? propagation).inject(context, carrier, defaultTextMapSetter);
  return Object.keys(carrier).length > 0 ? carrier : undefined;
}

/** A link to the span of each context that has one. */
export function linksTo(...contexts: Context[]): Link[] {
  return contexts.flatMap((each) => {
    const context = trace.getSpanContext(each);
    return context && isSpanContextValid(context) ? [{ context }] : [];
  });
}
