import { isAscii, isUtf8 } from "node:buffer";

/** Decodes the next bytes. If there is a `fault`, the text ends just before the faulty bytes. */
export type Decoder = (bytes: Buffer, isLast: boolean) => { readonly text: string; readonly fault?: string };

// Without `stream`, Node 20 decodes Windows-1252 as Latin-1, and so loses the euro sign.
const STREAM = { stream: true };

/** With `ignoreBOM`, the bytes are not the start of the input, so a U+FEFF is text. */
export function decoderFor(encoding: string, ignoreBOM = false): Decoder {
  const strict = new TextDecoder(encoding, { fatal: true });
  // The strict decoder does not say where it failed, so the lenient decoder gets the same bytes to find the place.
  const lenient = new TextDecoder(encoding, { ignoreBOM });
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

/** Decodes UTF-8, or else Windows-1252. The two agree on ASCII, so it chooses at the first chunk that is not ASCII. */
export function defaultDecoder(onWindows1252: () => void): Decoder {
  let decode: Decoder | undefined;
  let held: Buffer = Buffer.alloc(0);
  return (chunk, isLast) => {
    if (decode) return decode(chunk, isLast);
    const bytes = held.length === 0 ? chunk : Buffer.concat([held, chunk]);
    // A chunk may end inside a character of UTF-8.
    const unfinished = isLast
      ? ""
      : (/[\xc0-\xff][\x80-\xbf]*$/.exec(bytes.subarray(-3).toString("latin1"))?.[0] ?? "");
    const whole = bytes.subarray(0, bytes.length - unfinished.length);
    held = bytes.subarray(whole.length);
    if (isAscii(whole)) return { text: whole.toString() };
    const encoding = isUtf8(whole) || isPartlyUtf8(whole) ? "utf-8" : "windows-1252";
    if (encoding === "windows-1252") onWindows1252();
    decode = decoderFor(encoding, true);
    return decode(bytes, isLast);
  };
}

/**
 * Whether some of the non-ASCII bytes are valid UTF-8. Damaged UTF-8 must be refused at the damage, and not read as
 * Windows-1252 with every accent wrong.
 *
 * A short run of bytes counts only if it starts with C2, C3 or E2. Other short runs of Windows-1252 can be valid UTF-8
 * by chance, such as ß followed by a closing quote.
 */
function isPartlyUtf8(bytes: Buffer): boolean {
  const runs = bytes.toString("latin1").match(/[\x80-\xff]+/g) ?? [];
  return runs.some((run) => (run.length > 3 || /^[\xc2\xc3\xe2]/.test(run)) && isUtf8(Buffer.from(run, "latin1")));
}
