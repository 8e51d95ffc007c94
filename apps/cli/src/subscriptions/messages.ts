import type { AdminClient, StoredMessage } from "@pulsekit/admin";
import type { Client } from "@pulsekit/client";
import { describeError, isPulsekitError, parseTopicName, type SchemaRegistry } from "@pulsekit/contracts";
import { type MessageId, parseMessageId } from "@pulsekit/messageid";
import { counted } from "@pulsekit/support";
import { withAdminToChange } from "../connection/change.ts";
import { decryptionOf } from "../connection/decryption.ts";
import type { ConnectionFlags, DecryptionFlags } from "../connection/flags.ts";
import { requireOneCluster } from "../connection/one-cluster.ts";
import { withAdmin } from "../connection/open-admin.ts";
import { withClient } from "../connection/open-client.ts";
import { MessagePrinter } from "../consume/message-printer.ts";
import { UsageError } from "../failure.ts";
import { parsePlace } from "../parse-place.ts";
import { type FormatFlags, printJsonLines, printRows } from "../terminal/listing.ts";
import { writeNote, writeOut } from "../terminal/output.ts";

export interface PeekFlags extends ConnectionFlags, DecryptionFlags, FormatFlags {
  readonly subscription?: string;
  readonly count?: number;
  readonly id?: string;
}

export interface ResetFlags extends ConnectionFlags {
  readonly subscription: string;
  readonly to: string;
}

export interface SkipFlags extends ConnectionFlags, DecryptionFlags {
  readonly subscription: string;
  readonly id?: readonly string[];
  readonly count?: number;
  readonly all?: boolean;
}

const PREVIEW_LENGTH = 80;
const NO_REGISTRY: SchemaRegistry = { getSchema: () => Promise.reject(new Error("decoding by schema needs --url")) };

export async function peek(topic: string, flags: PeekFlags, signal: AbortSignal): Promise<void> {
  const { subscription = "", count } = flags;
  const id = flags.id === undefined ? undefined : idOf(flags.id);
  if (!id && !subscription) throw new UsageError("Give --subscription, or --id for one message");
  const decryption = await decryptionOf(flags);
  const scope = { topic, signal };
  const show = async (admin: AdminClient, client: Client | undefined): Promise<void> => {
    // Positions come from the admin API and messages from the broker. If the two URLs belonged to different clusters,
    // the output would be wrong and still look right.
    if (client && flags.typedAlone !== "url") await requireOneCluster(flags, admin, scope, "read");
    const options = { client, decryption, signal };
    const found = id
      ? await admin.subscriptions.getMessages(topic, id, options)
      : await admin.subscriptions.peek(topic, subscription, { ...options, count });
    const printer = new MessagePrinter(client ?? NO_REGISTRY);
    if (flags.format === "json") await printJsonLines([await printer.ndjson(found)]);
    else await printTable(found, printer);
    if (found.length === 0) writeNote(`${subscription} has no message to deliver`);
    if (!id && found.some((message) => message.id.batchSize > 1))
      writeNote("A batch is shown whole until all of its messages are acked");
    warnIfAltered(found);
  };
  await withAdmin(flags, (admin) => withClientIfAny(flags, signal, (client) => show(admin, client)), scope);
}

async function printTable(messages: readonly StoredMessage[], printer: MessagePrinter): Promise<void> {
  const previews = new Map<StoredMessage, string>();
  for (const message of messages) {
    const note = message.error?.message ?? (message.value === null ? "tombstone" : undefined);
    const text = note === undefined ? (await printer.values([message], false)).toString().slice(0, -1) : `(${note})`;
    const isCut = note === undefined && text.length > PREVIEW_LENGTH;
    previews.set(message, isCut ? `${text.slice(0, PREVIEW_LENGTH)}... (${message.data.length} bytes)` : text);
  }
  const columns = {
    id: ({ id }: StoredMessage) => id.toString(),
    published: ({ publishTime }: StoredMessage) => new Date(publishTime).toISOString(),
    key: ({ key }: StoredMessage) => key ?? "",
    value: (message: StoredMessage) => previews.get(message) ?? "",
  };
  await printRows(messages, columns, {});
}

export async function reset(topic: string, flags: ResetFlags, signal: AbortSignal): Promise<void> {
  const { subscription } = flags;
  const to = parsePlace("--to", flags.to);
  const what = `${subscription} of ${topic} to ${to instanceof Date ? to.toISOString() : flags.to}`;
  await withAdminToChange(flags, { action: `reset ${what}`, topic, signal }, (admin) =>
    admin.subscriptions.reset(topic, subscription, to, { signal }),
  );
  const partition = typeof to === "object" && "ledgerId" in to ? (to.partition ?? -1) : -1;
  const isOneOfSeveral = partition >= 0 && parseTopicName(topic).partition < 0;
  writeNote(`Reset ${what}${isOneOfSeveral ? `. Only partition ${partition} has moved` : ""}`);
}

export async function skip(topic: string, flags: SkipFlags, signal: AbortSignal): Promise<void> {
  const { subscription, all } = flags;
  const which = flags.count ?? flags.id?.map(idOf);
  if (which === undefined && !all) throw new UsageError("Say what to skip, with --id, --count or --all");
  const decryption = await decryptionOf(flags);
  const asked = typeof which === "number" ? counted(which, "message") : (which?.join(", ") ?? "the whole backlog");
  const change = { action: `skip ${asked} of ${subscription} on ${topic}`, topic, signal };
  await withAdminToChange(flags, change, async ({ subscriptions }) => {
    if (which === undefined) {
      await subscriptions.skip(topic, subscription, "all", { signal });
      return writeNote(`Skipped ${asked} of ${subscription}`);
    }
    return withClientIfAny(flags, signal, async (client) => {
      const skipped = await subscriptions.skipMessages(topic, subscription, which, { client, decryption, signal });
      writeNote(`Skipped ${counted(skipped.length, "message")} of ${subscription}`);
      await writeOut(await new MessagePrinter(client ?? NO_REGISTRY).ndjson(skipped));
      warnIfAltered(skipped);
    });
  });
}

/**
 * Runs `work` with a client if the broker can be reached, and otherwise without. These commands do most of their work
 * through the admin API, which is all that some networks allow.
 */
async function withClientIfAny(
  flags: ConnectionFlags,
  signal: AbortSignal,
  work: (client: Client | undefined) => Promise<void>,
): Promise<void> {
  if (flags.typedAlone === "adminUrl" || (flags.adminUrl && !flags.url)) return work(undefined);
  let isConnected = false;
  const connected = (client: Client): Promise<void> => {
    isConnected = true;
    return work(client);
  };
  await withClient(flags, connected, { signal }).catch((error: unknown) => {
    if (isConnected || !(isPulsekitError(error, "CONNECTION_FAILED") || isPulsekitError(error, "TIMEOUT"))) throw error;
    writeNote(`warning: only the admin API is used: ${error.message.replace(/\n.*/s, "")}`);
    return work(undefined);
  });
}

function warnIfAltered(messages: readonly StoredMessage[]): void {
  if (messages.some(({ mayBeAltered }) => mayBeAltered))
    writeNote(
      "warning: the admin API turns characters above U+00FF in keys and properties into spaces. --url reads them exactly",
    );
}

function idOf(text: string): MessageId {
  try {
    return parseMessageId(text);
  } catch (error) {
    throw new UsageError(`--id: ${describeError(error)}`);
  }
}
