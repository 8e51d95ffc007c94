import type { AdminClient } from "@pulsekit/admin";
import type { Command } from "@pulsekit/testbed";
import type { Worker } from "./worker.ts";

/** The contender that every scenario has, and with which the others are compared. */
export const OURS = "pulsekit";

/** What each file in suites/ exports as `suite`. It becomes one table of the report. */
export interface Suite {
  readonly title: string;
  /** Lower comes first. Default 100. */
  readonly order?: number;
  readonly scenarios: readonly Scenario[];
}

/** The figures of one measurement, by metric. */
export type Sample = Readonly<Record<string, number>>;

/** One piece of work that several contenders do in turn. */
export interface Scenario {
  /** What `--rows` matches. */
  readonly name: string;
  /** `OURS` and its peers, as `--peers` names them. */
  readonly contenders: readonly string[];
  readonly rows: readonly Row[];
  /** The release of Apache Pulsar that it needs. Default: whichever the run has. */
  readonly pulsarVersion?: string;
  /** Whether it starts the embedded broker and ignores `Bench.url`, which the report must then say. Default false. */
  readonly onEmbeddedBroker?: boolean;
  /** Whether `Bench.url` is to be a port with TLS. Default false. */
  readonly tls?: boolean;
  /** Whether a round whose figures are dropped comes first, so that no warm-up lies within a measured one. Default false. */
  readonly spareRound?: boolean;
  /** Sets up what the contenders share, and returns how to take one measurement. That throws if anything was lost. */
  prepare(bench: Bench): Promise<(contender: string) => Promise<Sample>>;
}

/** One line of the report: a metric of a scenario's samples. */
export interface Row {
  readonly title: string;
  readonly metric: string;
  readonly unit: string;
  /** Default "lower". */
  readonly better?: "lower" | "higher";
  readonly targets?: readonly Target[];
  /** Whether the chart shows it. Default false. */
  readonly chart?: boolean;
  /** Whether the README's table shows it. Default false. */
  readonly readme?: boolean;
}

/**
 * At least `times` as good as a peer, or a value below a limit. The whole interval of the result must clear the mark,
 * except for `times: 1`, which means "at least level" unless `strictly` makes it "better".
 */
export type Target =
  { readonly against: string; readonly times: number; readonly strictly?: boolean } | { readonly below: number };

/** What a scenario may use. All that it makes here ends with it. */
export interface Bench {
  readonly url: string;
  /** The authority that signed the broker's certificate, if the scenario asked for TLS. */
  readonly caFile?: string | undefined;
  readonly adminUrl: string;
  readonly admin: AdminClient;
  /** A count or a duration after `--scale`: a whole number, at least 1. */
  scaled(amount: number): number;
  /** Creates a topic with a new name. */
  createTopic(options?: { readonly partitions?: number }): Promise<string>;
  /** Starts a program that answers jobs, as `serveJobs` does. */
  startWorker(command: Command, env?: NodeJS.ProcessEnv): Worker;
  /** The command for a Node script, which `--profile` then covers. */
  node(script: URL): Command;
  /** Runs `cleanUp` when the scenario ends, last first. */
  defer(cleanUp: () => unknown): void;
}
