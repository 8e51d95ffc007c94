/**
 * Adds a property of a message. Assigning is much the quicker way, but not safe for an inherited name such as
 * "__proto__".
 */
export function setProperty(holder: Record<string, string>, name: string, value: string): void {
  if (name in holder)
    Object.defineProperty(holder, name, { value, enumerable: true, writable: true, configurable: true });
  else holder[name] = value;
}
