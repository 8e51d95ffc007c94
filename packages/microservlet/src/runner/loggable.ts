import { describeError } from "@pulsekit/contracts";
import { HIDDEN, hideSecrets, isSecretName } from "@pulsekit/support";

const MAX_DEPTH = 8;
const MAX_VALUES = 1000;
const MAX_TEXT_LENGTH = 16_384;

/** Converts any value to data that JSON can hold. It limits the size, and hides anything that looks like a secret. */
export function toLoggable(root: unknown): unknown {
  const ancestors: object[] = [];
  let budget = MAX_VALUES;

  function convert(value: unknown): unknown {
    if (typeof value === "string") return cleanText(value);
    if (typeof value === "bigint") return String(value);
    if (typeof value !== "object" || value === null) return typeof value === "function" ? undefined : value;
    if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
    if (ancestors.includes(value)) return "[circular]";
    if (ancestors.length >= MAX_DEPTH) return "[too deep]";
    ancestors.push(value);
    const converted = convertMembers(plainForm(value));
    ancestors.pop();
    return converted;
  }

  function convertMembers(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return convert(value);
    const members: [string, unknown][] = [];
    for (const [name, member] of Object.entries(value)) {
      // The line's own fields are never cut, because the ids are among them.
      if (ancestors.length > 1 && budget-- <= 0) {
        members.push(["...", "[cut]"]);
        break;
      }
      members.push([name, member !== undefined && isSecretName(name) ? HIDDEN : convert(member)]);
    }
    return Array.isArray(value) ? members.map(([, member]) => member) : Object.fromEntries(members);
  }

  return convert(root);
}

function plainForm(value: object): unknown {
  if (value instanceof Error) {
    // An error's other members are left out, because an HTTP client's error holds the whole request, headers included.
    const { name, stack, cause } = value;
    return { name, message: describeError(value), code: Reflect.get(value, "code") as unknown, stack, cause };
  }
  if (value instanceof Map || value instanceof Headers) return Object.fromEntries(value) as unknown;
  if (value instanceof Set) return [...value];
  return "toJSON" in value && typeof value.toJSON === "function" ? (value as { toJSON(): unknown }).toJSON() : value;
}

function cleanText(text: string): string {
  // The cut also removes the last word, which may be the first half of a URL with a password.
  return hideSecrets(text.length > MAX_TEXT_LENGTH ? `${cutAtSpace(text)} [cut]` : text);
}

function cutAtSpace(text: string): string {
  return text.slice(0, Math.max(text.lastIndexOf(" ", MAX_TEXT_LENGTH), MAX_TEXT_LENGTH - 1024));
}
