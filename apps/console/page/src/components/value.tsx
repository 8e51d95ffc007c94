import { type ReactNode, useMemo } from "react";
import type { ValueView } from "../../../src/protocol.ts";
import { fromBase64 } from "../download.ts";
import { formatBytes, visible } from "../format.ts";
import { indented } from "../json-text.ts";

/** Longer JSON is indented but not coloured, because each coloured token needs a DOM element. */
const MAX_COLOURED_LENGTH = 30_000;
const LINE_LENGTH = 300;
const HEX_BYTES = 16_384;

/** A value on one line of a list. */
export function ValueLine({ value: { form, text, bytes, problem } }: { value: ValueView }): ReactNode {
  return (
    <>
      {problem && <span className="badge warning">not decoded</span>}
      {form === "tombstone" && <span className="badge">tombstone</span>}
      {form === "binary" && <span className="badge">binary, {formatBytes(bytes)}</span>}
      {form === "text" && text === "" && <span className="badge">empty</span>}
      <code>{form === "binary" ? hexOf(fromBase64(text.slice(0, 44))) : visible(text.slice(0, LINE_LENGTH))}</code>
    </>
  );
}

export function ValueBlock({ value }: { value: ValueView }): ReactNode {
  if (value.form === "tombstone") return <p className="muted">A tombstone: it has no value, and deletes its key.</p>;
  if (value.form === "json") return <JsonBlock json={value.text} />;
  if (value.form === "text") return <pre>{visible(value.text)}</pre>;
  return (
    <>
      <pre className="hex">{hexDump(fromBase64(value.text).subarray(0, HEX_BYTES))}</pre>
      {value.bytes > HEX_BYTES && <p className="muted">These are the first {formatBytes(HEX_BYTES)}.</p>}
    </>
  );
}

export function JsonBlock({ json }: { json: string }): ReactNode {
  const content = useMemo(() => {
    const pieces = indented(visible(json));
    if (json.length > MAX_COLOURED_LENGTH) return pieces.map(({ text }) => text).join("");
    return pieces.map(({ kind, text }, index) => (
      <span key={index} className={`json-${kind}`}>
        {text}
      </span>
    ));
  }, [json]);
  return <pre>{content}</pre>;
}

function hexOf(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(" ");
}

function hexDump(bytes: Uint8Array): string {
  const lines: string[] = [];
  for (let at = 0; at < bytes.length; at += 8) {
    const row = bytes.subarray(at, at + 8);
    const text = String.fromCharCode(...row).replace(/[^ -~]/g, "·");
    lines.push(`${at.toString(16).padStart(4, "0")}  ${hexOf(row).padEnd(23)}  ${text}`);
  }
  return lines.join("\n");
}
