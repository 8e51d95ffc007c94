import type { IncomingMessage } from "node:http";
import type { AdminClient } from "@pulsekit/admin";
import type { Client } from "@pulsekit/client";
import { type DecryptionKeys, parseTopicName } from "@pulsekit/contracts";
import { readDecryption } from "@pulsekit/scan";
import type { OptionReader } from "@pulsekit/support";

/** The cluster that a console shows, and what it may do there. */
export interface ConsoleOptions {
  /** The client for the cluster. The console does not close it: close it yourself, after the console. */
  readonly client: Client;
  /** The admin client for the same cluster. */
  readonly admin: AdminClient;
  /** A name for the cluster, such as "prod", which is shown before its URL. Default: only the URL is shown. */
  readonly name?: string | undefined;
  /**
   * The namespaces whose topics are listed, as `tenant/namespace`. SQL looks for bare table names in the first
   * namespace. This is not access control: a topic in another namespace can still be opened by its name. Default: all
   * namespaces, which only a superuser can list.
   */
  readonly namespaces?: readonly string[] | undefined;
  /** If true, the console's server refuses every change. Default false. */
  readonly readOnly?: boolean | undefined;
  /** The keys for decrypting messages, so that the page can show the values of encrypted topics. Default: none. */
  readonly decryption?: DecryptionKeys | undefined;
  readonly services?: ServicesOptions | undefined;
}

/** Where the services have their topics. These are the options of `pulsarTransport` and `createBus`. */
export interface ServicesOptions {
  /** The Pulsar namespace of the services' topics. Default "public/default". */
  readonly namespace?: string | undefined;
  /** The Pulsar namespace of the reply topics. Default: `namespace`. */
  readonly replyNamespace?: string | undefined;
  /** Whether the services use persistent topics. Default true. */
  readonly durable?: boolean | undefined;
  /** The name at the end of the console's reply topics, `<namespace>:response:<replyGroup>`. Default "console". */
  readonly replyGroup?: string | undefined;
}

/** What a request may do: everything (`true`), only read ("read-only"), or nothing (`false`). */
export type Access = boolean | "read-only";

/** The options of `createConsole`. */
export interface MountOptions extends ConsoleOptions {
  /**
   * Called for every request, to decide its access. The request is refused if this throws, or returns anything other
   * than `true` or "read-only".
   */
  readonly authorize: (request: IncomingMessage) => Access | Promise<Access>;
  /**
   * The path at which the console is served, such as "/pulsar". It is not needed with Express's
   * `app.use(path, handler)`. Default "/".
   */
  readonly path?: string | undefined;
  /**
   * The hosts that browsers use to reach the console, such as "ops.example.com" or "ops:8443". If a proxy rewrites the
   * `Host` header, list the rewritten host too. Default: only `localhost` and the loopback addresses.
   */
  readonly hosts?: readonly string[] | undefined;
}

/** The options of `startConsole`. */
export interface StartOptions extends ConsoleOptions {
  /** The port to listen on. Default 0, which picks a free port. */
  readonly port?: number | undefined;
}

/** `ConsoleOptions`, validated and with the defaults filled in. */
export interface Settings {
  readonly client: Client;
  readonly admin: AdminClient;
  readonly name: string | undefined;
  readonly namespaces: readonly string[] | undefined;
  readonly readOnly: boolean;
  readonly decryption: DecryptionKeys | undefined;
  readonly services: { readonly [Name in keyof ServicesOptions]-?: NonNullable<ServicesOptions[Name]> };
}

export const DEFAULT_NAMESPACE = "public/default";

export function readSettings<Options extends ConsoleOptions>(given: OptionReader<Options>): Settings {
  const reader = given as OptionReader<object> as OptionReader<ConsoleOptions>;
  const client = reader.methods("client", ["createReader", "stats"]);
  const admin = reader.methods("admin", ["version", "request"]);
  if (!client) throw reader.invalid("client", "is required: give the result of connect");
  if (!admin) throw reader.invalid("admin", "is required: give the result of createAdmin");
  const isList = (list: unknown): boolean => Array.isArray(list) && list.length > 0 && list.every(isNamespace);
  return {
    client,
    admin,
    name: reader.text("name"),
    namespaces: reader.checked("namespaces", "a list of names of the form tenant/namespace", isList),
    readOnly: reader.boolean("readOnly", false),
    decryption: readDecryption(reader),
    services: reader.group("services", readServices, true) as Settings["services"],
  };
}

function readServices(reader: OptionReader<ServicesOptions>): Settings["services"] {
  const form = "of the form tenant/namespace";
  const namespace = reader.checked("namespace", form, isNamespace) ?? DEFAULT_NAMESPACE;
  return {
    namespace,
    replyNamespace: reader.checked("replyNamespace", form, isNamespace) ?? namespace,
    durable: reader.boolean("durable", true),
    replyGroup: reader.text("replyGroup") ?? "console",
  };
}

function isNamespace(name: unknown): boolean {
  try {
    return typeof name === "string" && parseTopicName(`${name}/topic`).namespace === name;
  } catch {
    return false;
  }
}
