/** Sets a property that came off the wire, where `__proto__` is a name like any other. */
export function setProperty(properties: Record<string, string>, name: string, value: string): void {
  if (name === "__proto__")
    Object.defineProperty(properties, name, { value, enumerable: true, writable: true, configurable: true });
  else properties[name] = value;
}
