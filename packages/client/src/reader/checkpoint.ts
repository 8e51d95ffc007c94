import type { TopicName } from "@pulsekit/contracts";
import { formatMessageId, parseMessageId } from "@pulsekit/messageid";
import { causedError, clientError } from "../errors.ts";
import { type Start, toStart } from "../receiving/start.ts";

const VERSION = 1;
const POSITION = /^(after|at|since) (.+)$/;

/** A reader's position. It is plain JSON: store all of it, and pass it to `createReader` as `from`. */
export interface Checkpoint {
  /** The version of this format. */
  readonly checkpoint: number;
  readonly topic: string;
  /** For each partition or segment: "start", "end", "after ID", "at ID" or "since MILLISECONDS". */
  readonly positions: Readonly<Record<string, string>>;
  /** When the newest segment was created. This distinguishes a scalable topic from a later topic with the same name. */
  readonly newestSegmentAt?: number | undefined;
}

/** Where reading goes on in one partition or segment. "end" is for a sealed segment that has been read. */
export type Resume = Start | "end";

/** Where the application is in every partition or segment. */
export interface Place {
  readonly byPartition: ReadonlyMap<number, Resume>;
  readonly newestSegmentAt: number | undefined;
}

/** A parsed checkpoint, from which a reader can start. */
export interface Positions extends Place {
  readonly kind: "checkpoint";
}

export function isCheckpoint(from: unknown): from is Checkpoint {
  return typeof from === "object" && from !== null && "checkpoint" in from;
}

export function toCheckpoint(topic: TopicName, { byPartition, newestSegmentAt }: Place): Checkpoint {
  const positions = Object.fromEntries([...byPartition].map(([index, resume]) => [index, formatResume(resume)]));
  return { checkpoint: VERSION, topic: topic.fullName, positions, ...(newestSegmentAt ? { newestSegmentAt } : {}) };
}

/** Throws `INVALID_OPTION`. */
export function readCheckpoint(given: Checkpoint, topic: TopicName): Positions {
  const { checkpoint: version, positions, newestSegmentAt } = given;
  if (version !== VERSION)
    throw clientError(
      "INVALID_OPTION",
      `This release reads checkpoints of version ${VERSION}, and this one has ${JSON.stringify(version)}`,
    );
  if (given.topic !== topic.fullName)
    throw clientError(
      "INVALID_OPTION",
      `The checkpoint is of ${JSON.stringify(given.topic)}, not of ${topic.fullName}`,
    );
  try {
    const byPartition = new Map(Object.entries(positions).map(([index, text]) => [readIndex(index), readResume(text)]));
    if (byPartition.size === 0) throw new Error("it has no positions");
    if (topic.scalable && topic.partition < 0 && typeof newestSegmentAt !== "number")
      throw new Error("it has no newestSegmentAt");
    return { kind: "checkpoint", byPartition, newestSegmentAt };
  } catch (error) {
    throw causedError("INVALID_OPTION", `The checkpoint of ${topic.fullName} is damaged`, error);
  }
}

function formatResume(resume: Resume): string {
  if (resume === "end") return resume;
  if (resume.kind === "id") return `${resume.inclusive ? "at" : "after"} ${formatMessageId(resume.id)}`;
  if (resume.kind === "latest") throw clientError("INVALID_OPTION", "Await the seek before you take a checkpoint");
  return resume.kind === "time" ? `since ${resume.time}` : "start";
}

function readIndex(text: string): number {
  if (!/^(-1|\d{1,9})$/.test(text)) throw new Error(`${JSON.stringify(text)} is not a partition`);
  return Number(text);
}

function readResume(text: string): Resume {
  if (text === "end") return text;
  if (text === "start") return { kind: "earliest" };
  const [, word, value] = POSITION.exec(text) ?? [];
  if (value === undefined) throw new Error(`${JSON.stringify(text)} is not a position`);
  const start = toStart(word === "since" ? new Date(Number(value)) : parseMessageId(value), word === "at", false);
  return start.kind === "id" ? { ...start, isOfCheckpoint: true } : start;
}
