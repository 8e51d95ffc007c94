import type { MessageIdAdv } from "./types.ts";

/**
 * An id as text. `java` (the default) is `ledger:entry:partition[:batchIndex]`; `cpp` is
 * `(ledger,entry,partition,batchIndex)`. A chunked id is its first and last chunk, joined by `;`.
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
