/** Likely topic names that SQL accepts only in quotes. */
const RESERVED = /^(all|array|check|column|default|end|from|group|in|limit|offset|order|table|to|unique|user|window)$/;

export function quoted(name: string): string {
  return /^[a-z_][a-z\d_]*$/.test(name) && !RESERVED.test(name) ? name : `"${name.replaceAll('"', '""')}"`;
}

/** A topic as a query names it. Bare names are looked up in `namespace`. */
export function tableName(topic: string, namespace: string): string {
  const prefix = `persistent://${namespace}/`;
  return quoted(topic.startsWith(prefix) ? topic.slice(prefix.length) : topic);
}
