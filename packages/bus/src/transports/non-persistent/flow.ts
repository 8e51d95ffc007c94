// Flow control between the sender and the receiver of a non-persistent topic.
//
// While a consumer's connection has 64 KiB unwritten, the broker drops messages for it, yet still sends the producer a
// successful receipt. So only the receiver knows what has arrived, and it tells the sender in a "report". Replies carry
// the reports on requests, and requests carry the reports on replies. A sender that gets no report that way asks for
// one with a "question".
//
// These travel in message properties. A message's value is still one MSB envelope, or is empty if the message only
// carries the properties. The answer to a question is a separate message on the sender's `reportTopic`.
import type { Message } from "@pulsekit/contracts";

/** On each reply. */
export const PLACE_PROPERTY = "pulsekit-place-1";
/** On the first request of each batch. */
export const PROGRESS_PROPERTY = "pulsekit-progress-1";
/** Asks for a report. */
export const QUESTION_PROPERTY = "pulsekit-question-1";

const PLACE = /^(\d{1,15}) (\d{1,15}) (\d{1,15}) ([a-f0-9]{12})( copy)?$/;
const PROGRESS = /^([a-z0-9-]{1,64}) (\d{1,15})((?: [a-f0-9]{12}=\d{1,15})*)$/;
const QUESTION = /^([a-f0-9]{24}) (\d{1,15}) (\d{1,15}) (\d{1,15})$/;
const REPORT = /^(\d{1,15}) (\d{1,15}) (\d{1,15}) (\d{1,15})$/;

/** A reply's position among its publisher's replies, and that publisher's report on the caller's requests. */
export interface Place {
  readonly number: number;
  /** How many earlier replies the publisher could still send again. */
  readonly kept: number;
  /** One more than the number of the caller's latest request that has arrived. */
  readonly requestsArrived: number;
  readonly publisherName: string;
  /** Whether the reply has been sent before. */
  readonly isCopy: boolean;
}

/** A request's number, and its caller's report on the replies. */
export interface Progress {
  /** The last segment of the name of the caller's reply topic. */
  readonly instanceId: string;
  readonly number: number;
  /** The results of `writeArrived` for each publisher of replies, joined together. */
  readonly repliesArrived: string;
}

export interface Question {
  /** The connection that awaits the report. */
  readonly address: string;
  /** One of that connection's publishers. */
  readonly publisher: number;
  /** How many times the publisher has resent its unreported replies. */
  readonly round: number;
  /** How many messages the publisher had sent when it asked. */
  readonly sent: number;
}

export interface Report extends Omit<Question, "address"> {
  /** The number of the first message that has not arrived. */
  readonly arrived: number;
}

export function reportTopic(address: string): string {
  return `_reports:response:${address}`;
}

export function writePlace({ number, kept, requestsArrived, publisherName, isCopy }: Place): string {
  return `${number} ${kept} ${requestsArrived} ${publisherName}${isCopy ? " copy" : ""}`;
}

export function readPlace({ properties }: Message<Buffer>): Place | undefined {
  const match = PLACE.exec(properties[PLACE_PROPERTY] ?? "");
  if (!match) return undefined;
  return {
    number: Number(match[1]),
    kept: Number(match[2]),
    requestsArrived: Number(match[3]),
    publisherName: match[4] as string,
    isCopy: match[5] !== undefined,
  };
}

export function writeProgress({ instanceId, number, repliesArrived }: Progress): string {
  return `${instanceId} ${number}${repliesArrived}`;
}

export function readProgress({ properties }: Message<Buffer>): Progress | undefined {
  const text = properties[PROGRESS_PROPERTY];
  const match = text === undefined ? null : PROGRESS.exec(text);
  if (!match) return undefined;
  return { instanceId: match[1] as string, number: Number(match[2]), repliesArrived: match[3] as string };
}

/** `arrived` is the number of that publisher's first reply that has not arrived. */
export function writeArrived(publisherName: string, arrived: number): string {
  return ` ${publisherName}=${arrived}`;
}

/** Gives 0 if the report says nothing of that publisher. */
export function readArrived({ repliesArrived }: Progress, publisherName: string): number {
  const at = repliesArrived.indexOf(`${publisherName}=`);
  return at < 0 ? 0 : Number.parseInt(repliesArrived.slice(at + publisherName.length + 1), 10);
}

export function writeQuestion({ address, publisher, round, sent }: Question): string {
  return `${address} ${publisher} ${round} ${sent}`;
}

export function readQuestion({ properties }: Message<Buffer>): Question | undefined {
  const text = properties[QUESTION_PROPERTY];
  const match = text === undefined ? null : QUESTION.exec(text);
  if (!match) return undefined;
  return { address: match[1] as string, publisher: Number(match[2]), round: Number(match[3]), sent: Number(match[4]) };
}

export function writeReport({ publisher, round, sent }: Question, arrived: number): string {
  return `${publisher} ${round} ${sent} ${arrived}`;
}

export function readReport({ data }: Message<Buffer>): Report | undefined {
  const match = REPORT.exec(data.toString("latin1", 0, 65));
  if (!match) return undefined;
  return { publisher: Number(match[1]), round: Number(match[2]), sent: Number(match[3]), arrived: Number(match[4]) };
}
