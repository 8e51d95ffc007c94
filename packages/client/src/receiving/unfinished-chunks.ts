import type { MessageId } from "@pulsekit/messageid";
import type { ChunkReports, ChunkSet } from "./chunk-assembler.ts";
import { earlierChunksGone, idOfChunks, type Unreadable, unreadable } from "./entry-decoder.ts";
import type { ReceivingSettings } from "./options.ts";

/** Called with chunks that did not form a message. `report` is absent if a producer's resend has replaced them. */
export type AbandonedChunks = (id: MessageId, report: Unreadable | undefined) => void;

/** Puts into words why the assembler has let go of some chunks. */
export function reportAbandoned(
  { chunks: limits }: Pick<ReceivingSettings, "chunks">,
  abandoned: AbandonedChunks,
): Pick<ChunkReports, "superseded" | "evicted" | "expired"> {
  const report = (chunks: ChunkSet, problem: string, hopeless: boolean): void => {
    const id = idOfChunks(chunks);
    abandoned(id, { ...unreadable(id, chunks.metadata, "INCOMPLETE_CHUNKS", problem), hopeless });
  };
  return {
    superseded: (chunks) => abandoned(idOfChunks(chunks), undefined),
    evicted: (chunks) =>
      report(
        chunks,
        "it is unfinished and over a limit in the `chunks` option. It is fetched again if its last chunk comes",
        false,
      ),
    expired: (chunks, hasEnd) =>
      report(
        chunks,
        hasEnd
          ? earlierChunksGone(chunks.metadata)
          : `its producer did not finish it within ${limits.discardAfterMs} ms`,
        true,
      ),
  };
}
