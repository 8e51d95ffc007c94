// A copy's checkpoint, as described in docs/reference/copying.md. Every later release must be able to read what a
// release has written.

import { readFile, stat } from "node:fs/promises";
import { describeError, PulsekitError } from "@pulsekit/contracts";
import { createMessageId, type MessageId, messageIdFromJson } from "@pulsekit/messageid";
import { isScalableName } from "@pulsekit/support";
import type { Position } from "../read/partition-read.ts";
import type { Progress } from "../read/partition-set.ts";
import type { SegmentProgress } from "../read/segment-progress.ts";
import { gapsToJson, parseGaps } from "./format.ts";
import { JsonFields } from "./json-fields.ts";
import { replaceFile } from "./replace-file.ts";

const FORMAT = "pulsekit-copy-checkpoint";
const VERSION = 1;
const MAX_BYTES = 16 * 1024 * 1024;

/** How far a copy has come. */
export interface Checkpoint extends Progress {
  /** The full names of the two topics. */
  readonly source: string;
  readonly target: string;
  /** The service URLs of the two clusters, if the clients report them. */
  readonly sourceUrl: string | undefined;
  readonly targetUrl: string | undefined;
  /** How many messages all runs have copied. */
  readonly messages: number;
  /** The id of the last message published on the target. It is used to detect a target that has lost its messages. */
  readonly lastCopy: MessageId | undefined;
  readonly gaps: readonly PulsekitError[];
}

export function saveCheckpoint(path: string, checkpoint: Checkpoint): Promise<void> {
  const { source, target, sourceUrl, targetUrl, messages, positions, segments, lastCopy, gaps } = checkpoint;
  const json = {
    format: FORMAT,
    version: VERSION,
    source,
    target,
    sourceUrl,
    targetUrl,
    messages,
    positions: positions.map((position) => position && positionToJson(position)),
    segments,
    lastCopy,
    gaps: gapsToJson(gaps),
  };
  return replaceFile(path, (file) => file.writeFile(`${JSON.stringify(json)}\n`));
}

/** Gives `undefined` if there is no such file. Throws `BAD_CHECKPOINT`. */
export async function loadCheckpoint(path: string): Promise<Checkpoint | undefined> {
  try {
    const stats = await stat(path);
    if (!stats.isFile() || stats.size > MAX_BYTES) throw new Error("it is not a checkpoint");
    const fields = new JsonFields(JSON.parse(await readFile(path, "utf8")));
    if (fields.raw("format") !== FORMAT) throw new Error("it is not a checkpoint");
    const version = fields.count("version");
    if (version !== VERSION) throw new Error(`it has version ${version}, and this release reads version ${VERSION}`);
    return {
      source: fields.text("source"),
      target: fields.text("target"),
      sourceUrl: fields.has("sourceUrl") ? fields.text("sourceUrl") : undefined,
      targetUrl: fields.has("targetUrl") ? fields.text("targetUrl") : undefined,
      messages: fields.count("messages"),
      positions: fields.list("positions").map((json) => (json === null ? undefined : parsePosition(json))),
      segments: isScalableName(fields.text("source")) ? parseSegments(fields.raw("segments")) : undefined,
      lastCopy: fields.has("lastCopy") ? messageIdFromJson(fields.raw("lastCopy")) : undefined,
      gaps: parseGaps(fields),
    };
  } catch (cause) {
    if (cause instanceof Error && "code" in cause && cause.code === "ENOENT") return undefined;
    // The parser's own message quotes the file, which may be an unrelated file with confidential content.
    const reason = cause instanceof SyntaxError ? "it is not JSON" : describeError(cause);
    throw new PulsekitError("BAD_CHECKPOINT", `Cannot resume from ${path}: ${reason}`);
  }
}

function positionToJson({ id, publishTime, producerName, replicatedFrom, logStart }: Position): object {
  const start = typeof logStart === "bigint" ? String(logStart) : logStart;
  return { id: createMessageId(id), publishTime, producerName, replicatedFrom, logStart: start };
}

function parsePosition(json: unknown): Position {
  const fields = new JsonFields(json);
  const start = fields.raw("logStart");
  return {
    id: messageIdFromJson(fields.raw("id")),
    publishTime: fields.count("publishTime"),
    producerName: fields.text("producerName"),
    replicatedFrom: fields.has("replicatedFrom") ? fields.text("replicatedFrom") : undefined,
    logStart: start === undefined || start === null ? start : BigInt(fields.text("logStart")),
  };
}

function parseSegments(json: unknown): SegmentProgress {
  const fields = new JsonFields(json);
  return {
    next: fields.count("next"),
    newestAt: fields.has("newestAt") ? fields.count("newestAt") : undefined,
    unfinished: fields.list("unfinished").map((segment) => new JsonFields({ segment }).count("segment")),
  };
}
