import { mayBeHeader } from "../detect-format.ts";
import { IngestError } from "../error.ts";
import { decodeText } from "../text/decode-text.ts";
import type { IngestOptions } from "../types.ts";
import type { StreamedInput } from "./streamed-input.ts";

const SAMPLE_BYTES = 256 * 1024;
const SAMPLE_LINES = 20;
/** How long a live stream may pause before its format is judged by what has come. */
const PATIENCE_MS = 200;

/** The start of an input as text, up to the first bytes that do not decode. Those are reported when it is read. */
export async function sampleText(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  { encoding }: IngestOptions,
): Promise<string> {
  let sample = "";
  try {
    for await (const piece of decodeText(chunks, { encoding })) {
      sample += piece;
      if (sample.length >= SAMPLE_BYTES) break;
    }
  } catch (error) {
    if (!(error instanceof IngestError && error.code === "BAD_ENCODING")) throw error;
  }
  return sample;
}

/** The start of a stream: a full sample, or all of it, or the whole lines that came before a pause. */
export async function sampleStream(input: StreamedInput, options: IngestOptions): Promise<string> {
  // Start with the bytes that have already been read, because no more may arrive for a while.
  for (let outcome = "more", patienceMs: number | undefined; ; outcome = await input.peek(patienceMs)) {
    const { head } = input;
    const sample = await sampleText([head], options);
    if (outcome !== "more" || head.length >= SAMPLE_BYTES) return sample;
    const isJudgeable = /[\r\n]/.test(sample.trimStart()) && !mayBeHeader(sample);
    // A steady trickle has no pause, but a few lines are enough.
    if (isJudgeable && sample.split("\n", SAMPLE_LINES + 1).length > SAMPLE_LINES) return sample;
    patienceMs = isJudgeable ? PATIENCE_MS : undefined;
  }
}
