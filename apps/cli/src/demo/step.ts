import type { Admin } from "@pulsekit/admin";
import type { Client } from "@pulsekit/client";

/** What every step of the demo is given. */
export interface DemoContext {
  readonly client: Client;
  /** Missing when the demo runs on a cluster without `--admin-url`. A step must work either way. */
  readonly admin: Admin | undefined;
  /** Aborted by Ctrl-C, and when the step takes too long. */
  readonly signal: AbortSignal;
  /** A topic name that is new in each run. With an admin URL, the topic is deleted at the end. */
  readonly topic: (name: string) => string;
  /** Prints lines under the step's title, indented and safe for a terminal. */
  readonly say: (text: string) => void;
}

/** One scene of the demo: a few lines, in about a second. It throws if what it shows did not happen. */
export interface DemoStep {
  readonly title: string;
  run(context: DemoContext): Promise<void>;
}
