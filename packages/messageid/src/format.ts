import type { MessageIdAdv } from "./types.ts";

/**
 * Formats an id as text. The `java` spelling (the default) is `ledger:entry:partition[:batchIndex]`, and the `cpp`
 * spelling is `(ledger,entry,partition,batchIndex)`. A chunked message's id is written as the ids of its first and last
 * chunks, joined by `;`.
 */
export function formatMessageId(id: MessageIdAdv, spelling: "java" | "cpp" = "java"): string {
  const format = /^cpp$/i.test(spelling) ? cppSpelling : javaSpelling;
  return id.firstChunkMessageId ? `${format(id.firstChunkMessageId)};${format(id)}` : format(id);
}

function javaSpelling({ ledgerId, entryId, partition = -1, batchIndex = -1 }: MessageIdAdv): string {
  return `${ledgerId}:${entryId}:${partition}${batchIndex >= 0 ? `:${batchIndex}` : ""}`;
}

function cppSpelling({ ledgerId, entryId, partition = -1, batchIndex = -1 }: MessageIdAdv): string {
  return `(${ledgerId},${entryId},${partition},${batchIndex})`;
}
