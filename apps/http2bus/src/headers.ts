// These describe one connection, and mean something else, or something harmful, on the next.
const HOP_BY_HOP = new Set([
  ...["connection", "keep-alive", "proxy-authenticate", "proxy-authorization", "proxy-connection"],
  ...["te", "trailer", "transfer-encoding", "upgrade"],
]);

/** The headers that may pass a gateway, with names in lower case. `connection` can name more that may not. */
export function endToEndHeaders<Value>(headers: Readonly<Record<string, Value>>): [name: string, value: Value][] {
  const entries = Object.entries(headers).map(([name, value]): [string, Value] => [name.toLowerCase(), value]);
  const lists = entries.flatMap(([name, value]): unknown => (name === "connection" ? value : []));
  const listed = lists.flatMap((list) => (typeof list === "string" ? list.toLowerCase().split(",") : []));
  const named = new Set(listed.map((name) => name.trim()));
  return entries.filter(([name]) => !HOP_BY_HOP.has(name) && !named.has(name));
}
