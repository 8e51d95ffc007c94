import { isPulsekitError, type TableSource } from "@pulsekit/contracts";
import { earliestMessageId } from "@pulsekit/messageid";
import { Feed } from "./feed.ts";
import { Follower } from "./follower.ts";
import { type Backlog, load } from "./load.ts";
import type { Position } from "./position.ts";
import type { Table } from "./table.ts";

const PREFETCH = 10_000;

interface PartitionsParts<T> {
  readonly source: TableSource;
  readonly topic: string;
  readonly table: Table<T>;
  /** Aborts when the view closes. */
  readonly signal: AbortSignal;
  /** Told when a partition can no longer be read. The next catch-up opens it again, from where it was. */
  readonly onFailure: (partition: string, error: unknown) => void;
}

/** Keeps a follower on each partition that exists. */
export class Partitions<T> {
  readonly #parts: PartitionsParts<T>;
  readonly #feeds = new Map<string, Feed>();
  readonly #followers = new Map<string, Follower<T>>();
  readonly #stoppedAt = new Map<string, Position>();

  constructor(parts: PartitionsParts<T>) {
    this.#parts = parts;
  }

  /** Applies the existing messages. Resolves with whether compaction may have hidden some of them. */
  async load(createTopic: boolean): Promise<boolean> {
    const { source, topic, table, signal } = this.#parts;
    const names = await source.getPartitions(topic, { createTopic, signal });
    const backlogs = await all(
      names.map(async (name): Promise<Backlog[]> => {
        const feed = await this.#open(name, createTopic);
        return feed ? [{ feed, end: await feed.end() }] : [];
      }),
    );
    await load(backlogs.flat(), table);
    const feeds = [...this.#feeds.values()];
    await all(feeds.map((feed) => feed.rest()));
    return feeds.some((feed) => feed.skipped);
  }

  follow(): void {
    for (const [name, feed] of this.#feeds) {
      if (this.#followers.has(name)) continue;
      const follower = new Follower(feed, this.#parts.table);
      this.#followers.set(name, follower);
      follower.stopped.catch((error: unknown) => this.#drop(name, feed, error));
    }
  }

  /** Finds new partitions, and applies all that is stored by now. Calls must not overlap. */
  async catchUp(): Promise<void> {
    const { source, topic, signal } = this.#parts;
    const names = await source.getPartitions(topic, { createTopic: false, signal });
    const catchUpAll = (): Promise<unknown> => all([...this.#followers.values()].map((each) => each.catchUp()));
    // The known partitions go first, as a key that has moved has its older messages there.
    await catchUpAll();
    const missing = names.filter((name) => !this.#feeds.has(name));
    if (missing.length === 0) return;
    try {
      await all(missing.map((name) => this.#open(name, false)));
    } finally {
      this.follow();
    }
    await catchUpAll();
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#feeds.values()].map((feed) => feed.close()));
  }

  /** Gives `undefined` for a partition that has been deleted. */
  async #open(topic: string, createTopic: boolean): Promise<Feed | undefined> {
    const { source, signal } = this.#parts;
    let create = createTopic;
    try {
      const feed = await Feed.open(
        async (options) => {
          const shared = { topic, createTopic: create, receiverQueueSize: PREFETCH, signal };
          const reader = await source.createReader({ ...shared, unreadable: "deliver", ...options });
          create = false;
          if (signal.aborted) await reader.close();
          signal.throwIfAborted();
          return reader;
        },
        this.#stoppedAt.get(topic) ?? earliestMessageId,
        signal,
      );
      this.#feeds.set(topic, feed);
      return feed;
    } catch (error) {
      if (!createTopic && topic !== this.#parts.topic && isPulsekitError(error, "TOPIC_NOT_FOUND")) return undefined;
      throw error;
    }
  }

  async #drop(name: string, feed: Feed, error: unknown): Promise<void> {
    this.#feeds.delete(name);
    this.#followers.delete(name);
    this.#stoppedAt.set(name, feed.position);
    if (!this.#parts.signal.aborted) this.#parts.onFailure(name, error);
    await Promise.allSettled([feed.close()]);
  }
}

/** `Promise.all`, except that it lets the rest finish before it rejects, so that nothing opens behind a failure. */
async function all<T>(work: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
