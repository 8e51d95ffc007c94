import { abortable, PulsekitError, type Schema } from "@pulsekit/contracts";
import { noop, settledWithin, systemClock } from "@pulsekit/support";
import { createTableView, type TableView } from "@pulsekit/tableview";
import * as v from "valibot";
import { name, type SharingHandlers, shortText, wholeNumber } from "../call.ts";
import { ValueDecoder, viewOf } from "../messages/values.ts";
import type { Settings } from "../options.ts";
import type { TablePage, TableRow, ValueView } from "../protocol.ts";
import { SharedResources } from "../shared-resources.ts";
import { Warnings } from "../warnings.ts";

const MAX_KEYS = 200_000;
const MAX_CHARACTERS = 64 * 2 ** 20;
const VALUE_LENGTH = 2048;
const PAGE_SIZE = 200;
const FIRST_ROW_WAIT_MS = 5000;
const { compare } = new Intl.Collator("en", { numeric: true });

export function tableCalls(settings: Settings): SharingHandlers<"table"> {
  const shared = new SharedResources({
    what: "tables",
    most: 8,
    idleMs: 5000,
    open: async (topic) => new LiveTable(settings, topic),
  });
  return {
    shared,
    handlers: {
      table: {
        kind: "stats",
        input: v.object({ topic: name, search: shortText, offset: wholeNumber(0) }),
        run: ({ topic, search, offset }, { signal }) =>
          shared.use(topic, signal, async (table) => {
            // Without this wait, a table that cannot open would alternate between "loading" and its error.
            await abortable(table.begun, signal);
            // Keep the failure of a table that is too large, because reading it again would give the same result.
            if (table.failure && !table.isTooLarge) shared.discard(topic);
            if (table.failure) throw table.failure;
            return table.page(search, offset);
          }),
      },
    },
  };
}

/** A table view that can be asked how far it has loaded, and for its rows in the order of their keys. */
class LiveTable {
  failure: unknown;
  isTooLarge = false;
  /** Resolves when the view has its first row, has opened or has failed, and at the latest after a few seconds. */
  readonly begun: Promise<void>;
  readonly #loading = new AbortController();
  readonly #warnings = new Warnings();
  readonly #opening: Promise<TableView<TableRow>>;
  #view: TableView<TableRow> | undefined;
  #keys = 0;
  #characters = 0;
  #sortedKeys: string[] = [];
  /** The keys that have come or gone since they were last sorted. */
  readonly #changedKeys = new Set<string>();

  constructor({ client, decryption }: Settings, topic: string) {
    let begin = noop;
    this.begun = settledWithin(systemClock, FIRST_ROW_WAIT_MS, new Promise<void>((resolve) => (begin = resolve)));
    let decoder = new ValueDecoder(client);
    const schema: Schema<ValueView> = {
      info: undefined,
      detaches: true,
      encode: () => null,
      decode: async (message) => viewOf(await decoder.decode(message), VALUE_LENGTH),
    };
    this.#opening = createTableView(client, {
      topic,
      schema,
      decryption,
      createTopic: false,
      signal: this.#loading.signal,
      map: ({ key, id, publishTime, value }) => ({ key, id: id.toString(), publishTime, value }),
      messageListeners: [(key, row, { previous }) => this.#count(key, row, previous), () => begin()],
      onError: (error) => {
        // Fail here. Otherwise the view would keep a deleted topic's rows, and look for a new topic only once a minute.
        if (error.code === "TOPIC_NOT_FOUND" && this.#view) this.failure ??= error;
        if (error.code !== "LOG_REPLACED") return this.#warnings.add(error);
        decoder = new ValueDecoder(client);
        // Show the cause. The error itself says that a rebuild is under way, and the warning outlasts the rebuild.
        this.#warnings.add(error.cause ?? error);
      },
    });
    void this.#opening
      .then(
        (view) => (this.#view = view),
        (error: unknown) => (this.failure ??= error),
      )
      .then(begin);
  }

  page(search: string, offset: number): TablePage {
    const view = this.#view;
    const common = { pageSize: PAGE_SIZE, warnings: this.#warnings.list() };
    if (!view) return { ...common, state: "loading", keys: this.#keys, matching: 0, rows: [] };
    const wanted = search.toLowerCase();
    const keys = this.#sort(view).filter((key) => wanted === "" || key.toLowerCase().includes(wanted));
    return {
      ...common,
      state: view.stats().connected ? "live" : "disconnected",
      keys: view.size,
      matching: keys.length,
      rows: keys.slice(offset, offset + PAGE_SIZE).flatMap((key) => view.get(key) ?? []),
    };
  }

  async close(): Promise<void> {
    this.#loading.abort();
    await this.#opening.then((view) => view.close(), noop);
  }

  #count(key: string, row: TableRow | null, previous: TableRow | undefined): void {
    const sizeOf = (each: TableRow | null | undefined): number => (each ? key.length + each.value.text.length : 0);
    const added = Number(row !== null) - Number(previous !== undefined);
    this.#keys += added;
    this.#characters += sizeOf(row) - sizeOf(previous);
    // A key that comes and goes again between two sorts changes nothing.
    if (added !== 0 && !this.#changedKeys.delete(key)) this.#changedKeys.add(key);
    if (this.isTooLarge || (this.#keys <= MAX_KEYS && this.#characters <= MAX_CHARACTERS)) return;
    const limit = `The console holds tables of up to ${MAX_KEYS} keys and 64 MiB, and this one is larger.`;
    this.failure = new PulsekitError("TOO_MANY_KEYS", `${limit} Use SQL, with __compacted_query__ = true.`);
    this.isTooLarge = true;
    void this.close().catch(noop);
  }

  /** The earlier keys are in order already, which makes the sort cheap. */
  #sort(view: TableView<TableRow>): string[] {
    if (this.#changedKeys.size > 0)
      this.#sortedKeys = [...this.#sortedKeys, ...this.#changedKeys].filter((key) => view.has(key)).sort(compare);
    this.#changedKeys.clear();
    return this.#sortedKeys;
  }
}
