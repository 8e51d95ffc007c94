/**
 * Whether a result that may be asynchronous, such as a schema's, has to be awaited. Unlike `instanceof`, it also
 * recognises a promise from another realm, as under Jest.
 */
export function isPromise<T>(value: T | Promise<T>): value is Promise<T> {
  return typeof value === "object" && value !== null && typeof (value as Partial<Promise<T>>).then === "function";
}
