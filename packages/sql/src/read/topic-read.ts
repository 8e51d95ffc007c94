import type { DecryptionKeys, Message, TopicCatalog } from "@pulsekit/contracts";
import type { TopicPartition } from "@pulsekit/scan";
import type { ScanWarnings } from "../load/scan-warnings.ts";
import type { Narrowing } from "./narrowing.ts";

/** Which messages of a topic to read, and where to report on the read. */
export interface TopicRead {
  readonly catalog: TopicCatalog;
  readonly decryption: DecryptionKeys | undefined;
  readonly signal: AbortSignal;
  /** The topic's full name. */
  readonly topic: string;
  /** The partitions whose rows are wanted. */
  readonly partitions: readonly TopicPartition[];
  /** All the partitions that the topic had when the query was planned. */
  readonly listed: readonly TopicPartition[];
  readonly narrowing: Narrowing;
  readonly warnings: ScanWarnings;
  /** Called with messages that are not rows of the answer. Present only if columns are inferred from the payloads. */
  readonly sample?: ((message: Message) => Promise<void> | void) | undefined;
  /** Whether `sample` is called for every such message that is read, and not just the first ones. */
  readonly samplesAll: boolean;
  /** Called when the read leaves out a message without passing it to `sample`. */
  readonly onSkip?: (() => void) | undefined;
  /** Called with the number of messages read so far. */
  readonly onProgress: (messages: number) => void;
}

/** Stages messages of one partition, and says whether more are wanted. */
export type TakeMessages = (messages: readonly Message[]) => Promise<boolean>;
