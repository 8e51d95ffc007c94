import { isAscii, isUtf8 } from "node:buffer";

/** The text of some bytes. With a `fault`, the text stops where that is. */
export interface Decoded {
  readonly text: string;
  readonly fault?: string;
}

export type Decoder = (bytes: Buffer, isLast: boolean) => Decoded;

// Without `stream`, some releases of Node decode Windows-1252 as Latin-1, and so lose the euro sign.
const STREAM = { stream: true };

export function namedDecoder(encoding: string): Decoder {
  const strict = new TextDecoder(encoding, { fatal: true });
  // Kept in step with the strict one, which does not tell where it failed.
  const lenient = new TextDecoder(encoding);
  return (bytes, isLast) => {
    const text = lenient.decode(bytes, STREAM);
    try {
      strict.decode(bytes, STREAM);
      if (isLast) strict.decode();
      return { text };
    } catch {
      return { text: text.split("\ufffd", 1)[0] ?? "", fault: `these bytes are not ${strict.encoding}` };
    }
  };
}

/** Reads UTF-8 or Windows-1252. The first bytes outside ASCII decide, and all later ones must agree. */
export function guessingDecoder(onWindows1252: () => void): Decoder {
  const windows1252 = new TextDecoder("windows-1252");
  let encoding: "utf-8" | "windows-1252" | undefined;
  let held: Buffer = Buffer.alloc(0);
  return (chunk, isLast) => {
    const joined = held.length === 0 ? chunk : Buffer.concat([held, chunk]);
    const bytes = joined.subarray(0, isLast ? joined.length : lastWholeCharacterEnd(joined));
    held = joined.subarray(bytes.length);
    if (isAscii(bytes)) return { text: bytes.toString("latin1") };
    if (encoding !== "windows-1252" && isUtf8(bytes)) {
      encoding = "utf-8";
      return { text: bytes.toString() };
    }
    const runs = nonAsciiRuns(bytes);
    if (encoding === "utf-8" || (encoding === undefined && runs.some(({ run }) => isSurelyUtf8(run)))) {
      const end = runs.find(({ run }) => !isUtf8(run))?.index;
      return { text: bytes.toString("utf8", 0, end), fault: "these bytes are not UTF-8, but others in the input are" };
    }
    const odd = runs.find(({ run }) => isSurelyUtf8(run) || !isLikelyWindows1252(run));
    const text = windows1252.decode(bytes.subarray(0, odd?.index), STREAM);
    if (odd && isUtf8(odd.run)) return { text, fault: "these bytes are UTF-8, but earlier ones are not" };
    if (odd) return { text, fault: "these bytes are neither UTF-8, UTF-16 nor Windows-1252" };
    if (encoding === undefined) onWindows1252();
    encoding = "windows-1252";
    return { text };
  };
}

/** Where to cut so that a UTF-8 sequence that may be unfinished waits for the next chunk. */
function lastWholeCharacterEnd(bytes: Buffer): number {
  for (let at = bytes.length - 1; at >= Math.max(0, bytes.length - 3); at--) {
    const byte = bytes[at] ?? 0;
    if (byte >= 0xc0) return at;
    if (byte < 0x80) break;
  }
  return bytes.length;
}

function nonAsciiRuns(bytes: Buffer): { index: number; run: Buffer }[] {
  return Array.from(bytes.toString("latin1").matchAll(/[\x80-\xff]+/g), ({ index, 0: { length } }) => ({
    index,
    run: bytes.subarray(index, index + length),
  }));
}

/** Some Western pairs, such as ß and a closing quote, are valid UTF-8 by chance. These first bytes make no such pairs. */
function isSurelyUtf8(run: Buffer): boolean {
  return isUtf8(run) && (run.length >= 4 || [0xc2, 0xc3, 0xe2].includes(run[0] ?? 0));
}

/** Western text has its accents one or two at a time. Cyrillic, Greek and East Asian code pages make long runs. */
function isLikelyWindows1252(run: Buffer): boolean {
  return run.length < 4 && !run.some((byte) => [0x81, 0x8d, 0x8f, 0x90, 0x9d].includes(byte));
}
