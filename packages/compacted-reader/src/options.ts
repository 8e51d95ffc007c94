import {
  isSchema,
  type Message,
  PulsekitError,
  parseTopicName,
  type Schema,
  type TableSource,
  type WaitOptions,
} from "@pulsekit/contracts";

/** What to read, and how to decode it. */
export interface CompactedReadOptions<T = Buffer> extends WaitOptions {
  /** A plain topic, one partition, or a partitioned topic. It is never created. */
  readonly topic: string;
  /** Decodes the winners, and only those. Default: none, and values are bytes. */
  readonly schema?: Schema<T> | undefined;
  /**
   * Gives only the winners that lie on these partitions; a plain topic is partition -1. Every partition is still
   * indexed, since any of them may hold a later message of a key. Default: all.
   */
  readonly partitions?: readonly number[] | undefined;
  /** Called after each group of messages that is scanned. Default: none. */
  readonly onProgress?: ((progress: CompactedReadProgress) => void) | undefined;
}

/** A live key and where its latest message lies. `key` is absent only for a corrupt entry, which has an `error`. */
export type CompactedKey = Pick<Message, "key" | "id" | "publishTime" | "error">;

/** How far a read has come. */
export interface CompactedReadProgress {
  /** "index" finds the latest message of each key, and "fetch" then reads those. */
  readonly phase: "index" | "fetch";
  /** The messages scanned so far, in both phases. */
  readonly scanned: number;
  /** While indexing, the keys seen so far. While fetching, the live keys that the read set out to give. */
  readonly keys: number;
  /** The messages given so far. */
  readonly delivered: number;
}

const OPTION_NAMES: readonly string[] = [
  "topic",
  "schema",
  "partitions",
  "onProgress",
  "signal",
] satisfies (keyof CompactedReadOptions)[];

export function checkOptions<T>(source: TableSource, options: CompactedReadOptions<T>): void {
  const { persistent, fullName } = parseTopicName(options?.topic);
  const { schema, partitions, onProgress } = options;
  const [unknown] =
    Object.entries(options).find(([name, value]) => value !== undefined && !OPTION_NAMES.includes(name)) ?? [];
  const problems: [found: boolean, problem: string][] = [
    [typeof source?.getPartitions !== "function", "the first argument must be a client, as from await connect()"],
    [unknown !== undefined, `${unknown} is none of the options ${OPTION_NAMES.join(", ")}`],
    [!persistent, "a non-persistent topic keeps no messages"],
    [schema !== undefined && !isSchema(schema, "decode"), "schema must be a schema, such as jsonSchema({ validator })"],
    [
      partitions !== undefined && !(Array.isArray(partitions) && partitions.every(Number.isInteger)),
      "partitions must be a list of partition numbers",
    ],
    [onProgress !== undefined && typeof onProgress !== "function", "onProgress must be a function"],
  ];
  const problem = problems.find(([found]) => found)?.[1];
  if (problem) throw new PulsekitError("INVALID_OPTION", `Cannot read ${fullName} compacted: ${problem}`);
}
