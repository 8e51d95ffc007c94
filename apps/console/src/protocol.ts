// The protocol between the page and the server. The two are built together, so this is not a public interface. The page
// imports only types from here. Times are epoch milliseconds.
import type { SchemaVersion, SegmentLayout, SubscriptionLag } from "@pulsekit/admin";
import type { ServiceView } from "@pulsekit/monitor";
import type { ResultColumn } from "@pulsekit/sql";

type Nothing = Record<never, never>;

/** The calls that give one answer. */
export interface Calls {
  session: { input: Nothing; output: Session };
  health: { input: Nothing; output: { version: string } };
  overview: { input: Nothing; output: Overview };
  topic: { input: OnTopic; output: TopicState };
  policies: { input: OnTopic; output: Policies };
  schemas: { input: OnTopic; output: SchemaVersion[] };
  segments: { input: OnTopic; output: readonly SegmentLayout[] };
  peek: { input: OnSubscription; output: MessageView[] };
  skip: { input: OnSubscription & { ids: string[] }; output: { skipped: number } };
  reset: { input: OnSubscription & { to: string }; output: Nothing };
  messages: { input: MessageSearch; output: MessageList };
  message: { input: OnMessage; output: MessageView };
  send: { input: Draft; output: { id: string } };
  deadLetters: { input: LetterSource; output: LetterList };
  planReplay: { input: LetterChoice; output: ReplayPlan };
  table: { input: OnTopic & { search: string; offset: number }; output: TablePage };
  columns: { input: { table: string }; output: ResultColumn[] };
  services: { input: Nothing; output: Services };
  watchServices: { input: Nothing; output: Nothing };
  request: { input: { namespace: string; payload: string; timeoutMs: number }; output: ServiceAnswer };
}

/** The calls that give a line of JSON for each step. */
export interface Streams {
  tail: { input: OnTopic & { filter: Filter }; output: TailStep };
  /** The payload in pieces, each as base64. */
  payload: { input: OnMessage; output: string };
  /** `onlyFailed` repeats `ReplayPlan.onlyFailed` from the plan that the user has agreed to. */
  replay: {
    input: LetterChoice & { toEverySubscription: boolean; onlyFailed?: number | undefined };
    output: LetterProgress;
  };
  discard: { input: LetterChoice; output: LetterProgress };
  query: { input: { query: string; live: boolean }; output: QueryStep };
  download: { input: { query: string; format: "csv" | "json" }; output: { text: string } | { warnings: string[] } };
}

export interface Failure {
  readonly code: string;
  readonly message: string;
}

/** One line of an answer. An answer that lacks `end` or `error` was cut off. */
export type Line<T> = { readonly data: T } | { readonly error: Failure } | { readonly end: true };

export interface OnTopic {
  readonly topic: string;
}

export interface OnSubscription extends OnTopic {
  readonly subscription: string;
}

export interface OnMessage extends OnTopic {
  readonly id: string;
}

export interface Session {
  readonly cluster: string;
  readonly readOnly: boolean;
  /** Where SQL looks for bare table names. */
  readonly namespace: string;
}

export interface Traffic {
  readonly rateIn: number;
  readonly rateOut: number;
  /** Whether the rates are the broker's own, which are an average over its last minute. */
  readonly isAverage: boolean;
  readonly storedBytes: number;
  readonly readAt: number;
}

export interface TopicFigures extends Traffic {
  readonly subscriptions: number;
  /** The subscription that lags most, with its list of consumers left empty. */
  readonly worst: SubscriptionLag | undefined;
}

export interface TopicRow extends OnTopic {
  readonly namespace: string;
  readonly name: string;
  /** Absent until the topic's stats have been read, and if reading them failed. */
  readonly figures?: TopicFigures;
  readonly problem?: string;
}

export interface Overview {
  /** The current time on the server, whose clock also sets `readAt`. */
  readonly now: number;
  readonly topics: readonly TopicRow[];
  readonly warnings: readonly string[];
}

export interface TopicState extends Traffic {
  readonly partitions: number;
  readonly subscriptions: readonly SubscriptionLag[];
}

export interface Policies {
  /** The policies in force, each with its value as JSON. */
  readonly values: readonly { readonly name: string; readonly json: string }[];
  /** Undefined if the broker does not report the retention policy. */
  readonly hasRetention: boolean | undefined;
}

export interface ValueView {
  readonly form: "json" | "text" | "binary" | "tombstone";
  /** Base64 for a binary value. */
  readonly text: string;
  readonly isCut: boolean;
  /** The size of the payload. */
  readonly bytes: number;
  /** Such as "Avro, version 2". */
  readonly schema?: string | undefined;
  /** Why the value could not be decoded. `text` then has the stored bytes. */
  readonly problem?: string | undefined;
}

export interface MessageView extends OnMessage {
  readonly key: string | undefined;
  readonly keyIsBase64: boolean;
  /** Base64. */
  readonly orderingKey: string | undefined;
  readonly properties: readonly (readonly [string, string])[];
  readonly publishTime: number;
  readonly eventTime: number | undefined;
  readonly producerName: string;
  readonly encrypted: boolean;
  readonly value: ValueView;
  /** Whether the key, the properties or the value have been cut short. */
  readonly isCut: boolean;
}

/** A filter on messages. An empty member matches every message. `property` is `name=value`. */
export interface Filter {
  readonly key: string;
  readonly property: string;
  readonly text: string;
}

export interface MessageSearch extends OnTopic {
  /** "latest" for the newest first. Otherwise "earliest", a time or an id. */
  readonly from: string;
  readonly count: number;
  readonly filter: Filter;
}

export interface MessageList {
  readonly messages: readonly MessageView[];
  readonly warnings: readonly string[];
}

export interface TailStep extends MessageList {
  /** How many messages have matched since the last step. If `messages` has fewer, it is a sample. */
  readonly matched: number;
  readonly connected: boolean;
  /** How long after its publish time the last message was read. */
  readonly behindMs: number;
}

export interface Draft extends OnTopic {
  readonly form: "text" | "base64" | "tombstone";
  readonly value: string;
  readonly key?: string | undefined;
  readonly keyIsBase64: boolean;
  readonly orderingKey?: string | undefined;
  readonly eventTime?: number | undefined;
  readonly properties: readonly (readonly [string, string])[];
}

export interface LetterSource extends OnTopic {
  /** If this is set, `topic` is the topic that the dead letters came from, not the dead-letter topic. */
  readonly subscription?: string | undefined;
  /** Only the dead letters with exactly this reason. An empty string selects those that have no reason. */
  readonly reason?: string | undefined;
}

export interface LetterView extends MessageView {
  readonly reason: string | undefined;
  readonly originTopic: string | undefined;
  readonly originSubscription: string | undefined;
  readonly originId: string | undefined;
}

export interface LetterList {
  /** A group for each reason, whichever reason was asked for, with the largest group first. */
  readonly groups: readonly { readonly reason: string; readonly count: number; readonly newestTime: number }[];
  readonly total: number;
  /** How many letters have the requested reason. `newestTime` is when the last of them was dead-lettered. */
  readonly matching: number;
  readonly newestTime: number;
  readonly letters: readonly LetterView[];
  /** The subscriptions that have letters, if the topic is not a dead-letter topic itself. */
  readonly subscriptions: readonly string[];
  readonly warnings: readonly string[];
}

/** Dead letters that the user has seen. `count` and `newestTime` leave out messages that were dead-lettered later. */
export interface LetterChoice extends LetterSource {
  readonly letters?: readonly OnMessage[] | undefined;
  readonly count: number;
  readonly newestTime: number;
}

export interface ReplayPlan {
  /** How many letters go to a retry topic, and so reach only the subscription that failed. */
  readonly onlyFailed: number;
  /** How many letters can only go back to their original topics. `targets` lists the subscriptions that get them. */
  readonly toEverySubscription: number;
  readonly targets: readonly { readonly topic: string; readonly subscriptions: readonly string[] | undefined }[];
  /** Why some letters have nowhere to go. */
  readonly problems: readonly string[];
}

export interface LetterProgress {
  readonly done: number;
  readonly failed: number;
  readonly problems: readonly string[];
}

export interface TableRow {
  readonly key: string;
  readonly id: string;
  readonly publishTime: number;
  readonly value: ValueView;
}

export interface TablePage {
  readonly state: "loading" | "live" | "disconnected";
  readonly keys: number;
  readonly matching: number;
  readonly pageSize: number;
  readonly rows: readonly TableRow[];
  readonly warnings: readonly string[];
}

export interface QueryAnswer {
  readonly columns: readonly ResultColumn[];
  readonly rows: readonly (readonly (string | null)[])[];
  readonly warnings: readonly string[];
}

export type QueryStep =
  | { readonly progress: { readonly topic: string; readonly messages: number } }
  | { readonly answer: QueryAnswer }
  /** Why a live answer is not being kept up to date, or `null` once it is again. */
  | { readonly stale: string | null };

export interface ServiceTraffic {
  readonly namespace: string;
  readonly instances: number;
  readonly requests: number;
  readonly errors: number;
  readonly rejected: number;
  /** Undefined in the first heartbeat round, and in a round in which instances started or stopped. */
  readonly requestRate: number | undefined;
  readonly errorRate: number | undefined;
  readonly p50Ms: number | undefined;
  readonly p99Ms: number | undefined;
}

export type Services =
  /** No service has ever reported on this bus. */
  | { readonly state: "none"; readonly namespace: string }
  /** Watching would create these topics. */
  | { readonly state: "needs-topics"; readonly topics: readonly string[] }
  | { readonly state: "starting" }
  | {
      readonly state: "watching";
      readonly readAt: number;
      readonly services: readonly ServiceView[];
      readonly traffic: readonly ServiceTraffic[];
    };

export interface ServiceAnswer {
  readonly response: ValueView;
  readonly statusCode: number | undefined;
  readonly tookMs: number;
  readonly warnings: readonly string[];
}
