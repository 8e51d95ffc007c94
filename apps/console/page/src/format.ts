const whole = new Intl.NumberFormat("en");
const brief = new Intl.NumberFormat("en", { maximumSignificantDigits: 3, notation: "compact" });
const TIME_UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["min", 60_000],
  ["s", 1000],
] as const;

export function formatCount(count: number): string {
  return whole.format(count);
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Three digits, such as 12.3K. */
export function formatBrief(value: number): string {
  return brief.format(value);
}

export function formatRate(perSecond: number): string {
  return `${formatBrief(Math.round(perSecond * 100) / 100)}/s`;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(5, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  const amount = bytes / 1024 ** power;
  return `${amount.toFixed(power > 0 && amount < 100 ? 1 : 0)} ${["B", "KiB", "MiB", "GiB", "TiB", "PiB"][power]}`;
}

/** The largest unit that gives a number of at least 2, such as "90 min" or "3 d". */
export function formatSpan(ms: number): string {
  const [unit, size] = TIME_UNITS.find(([, each]) => ms >= 2 * each) ?? ["s", 1000];
  return `${Math.floor(ms / size)} ${unit}`;
}

export function formatMs(ms: number): string {
  return `${whole.format(Number(ms.toPrecision(2)))} ms`;
}

/**
 * Formats a time in UTC, as everywhere in the console. A producer can send a time outside the range of `Date`, which is
 * shown as a number.
 */
export function formatTime(time: number): string {
  return new Date(time).toJSON()?.replace("T", " ").replace("Z", "") ?? String(time);
}

export function formatLag({ backlogMessages, isEstimate }: { backlogMessages: number; isEstimate: boolean }): string {
  return `${isEstimate ? "~" : ""}${formatCount(backlogMessages)}`;
}

export function localName(topic: string): string {
  return topic.slice(topic.lastIndexOf("/") + 1);
}

export function withoutPartition(topic: string): string {
  return topic.replace(/-partition-\d+$/, "");
}

/** Leaves out the middle of a long name, since such names often differ only at their ends. */
export function shortened(name: string, most: number): string {
  const half = Math.floor((most - 1) / 2);
  return name.length <= most ? name : `${name.slice(0, half)}…${name.slice(-half)}`;
}

export function isScalable(topic: string): boolean {
  return topic.startsWith("topic://");
}

/** Shows the characters that would be invisible, or would reorder the text around them, as escapes. */
export function visible(text: string): string {
  return text.replace(
    /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function isPersistent(topic: string): boolean {
  return !topic.startsWith("non-persistent://");
}
