import type { IncomingMessage } from "node:http";
import type { AdminClient } from "@pulsekit/admin";
import type { Client } from "@pulsekit/client";
import { type DecryptionKeys, parseTopicName } from "@pulsekit/contracts";
import { readDecryption } from "@pulsekit/scan";
import type { OptionReader } from "@pulsekit/support";

/** The cluster that a console shows, and what it may do there. */
export interface ConsoleOptions {
  /** It stays yours: close it after the console. */
  readonly client: Client;
  /** The admin API of the same cluster. */
  readonly admin: AdminClient;
  /** What people call the cluster, such as "prod". It is shown before the URL. Default: the URL alone. */
  readonly name?: string | undefined;
  /**
   * The namespaces to list, as `tenant/namespace`. SQL looks for bare table names in the first. This is no access control:
   * a topic elsewhere can be opened by its name. Default: all, which only a superuser can list.
   */
  readonly namespaces?: readonly string[] | undefined;
  /** The server refuses every change. Default false. */
  readonly readOnly?: boolean | undefined;
  /** The keys of encrypted topics, whose values the page then shows. Default: none. */
  readonly decryption?: DecryptionKeys | undefined;
  readonly services?: ServicesOptions | undefined;
}

/** Where the services have their topics. These are the options of `pulsarTransport` and `createBus`. */
export interface ServicesOptions {
  /** Default "public/default". */
  readonly namespace?: string | undefined;
  /** Default: `namespace`. */
  readonly replyNamespace?: string | undefined;
  /** Default true. */
  readonly durable?: boolean | undefined;
  /** Default "console". */
  readonly replyGroup?: string | undefined;
}

/** What a request may do: everything, only look, or nothing. */
export type Access = boolean | "read-only";

/** The options of `createConsole`. */
export interface MountOptions extends ConsoleOptions {
  /** Called for every request. Any result but `true` and "read-only" refuses it, and so does a throw. */
  readonly authorize: (request: IncomingMessage) => Access | Promise<Access>;
  /** The path that the console is under, such as "/pulsar". Express's `app.use(path, handler)` needs none. Default "/". */
  readonly path?: string | undefined;
  /**
   * The hosts that browsers reach the console by, such as "ops.example.com" or "ops:8443". If a proxy rewrites the `Host`
   * header, name its value too. Default: only `localhost` and the loopback addresses.
   */
  readonly hosts?: readonly string[] | undefined;
}

/** The options of `startConsole`. */
export interface StartOptions extends ConsoleOptions {
  /** Default 0: a free one. */
  readonly port?: number | undefined;
}

/** `ConsoleOptions`, checked and complete. */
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
