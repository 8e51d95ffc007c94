import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { describeError } from "@pulsekit/contracts";
import { isRecord } from "@pulsekit/support";
import { parseJson } from "@pulsekit/support/net";
import { parseLines } from "dot-properties";
import type { ConnectionSettings } from "../connection/settings.ts";
import { UsageError } from "../failure.ts";

const MAX_FILE_BYTES = 2 ** 20;

/** The settings of a `client.conf`, and what the user should know about them. */
export interface Imported {
  readonly settings: ConnectionSettings;
  readonly warnings: readonly string[];
}

type Found = { -readonly [Name in keyof ConnectionSettings]?: ConnectionSettings[Name] | undefined };

/** Reads the `client.conf` of Pulsar's own tools, which is a Java properties file. */
export async function readClientConf(path: string): Promise<Imported> {
  const bytes = await buffer(createReadStream(path, { end: MAX_FILE_BYTES })).catch((cause: unknown) => {
    throw new UsageError(`Could not read ${path}: ${describeError(cause)}`);
  });
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    if (bytes.length > MAX_FILE_BYTES) throw new UsageError("it is larger than 1 MiB");
    return parseClientConf(new TextDecoder(encoding).decode(bytes));
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`Could not import ${path}: ${error.message}`) : error;
  }
}

export function parseClientConf(text: string): Imported {
  const pairs = parseLines(text.replaceAll(/\r\n?/g, "\n")).filter((line) => typeof line !== "string");
  const values = new Map(pairs.map(([name = "", value = ""]) => [name, value.trim()]));
  const get = (name: string): string | undefined => {
    const value = values.get(name);
    if (value?.includes("\ufffd")) throw new UsageError(`${name} is not UTF-8 text. Save the file as UTF-8`);
    // Java treats quotes and a trailing comment as part of the value, which is never what the author meant.
    if (/^["']|^[^{].*\s#/.test(value ?? ""))
      throw new UsageError(`${name} has quotes or a comment on its line, which a properties file cannot have`);
    return value || undefined;
  };
  const isOn = (name: string): boolean => get(name)?.toLowerCase() === "true";

  const [url, adminUrl] = [get("brokerServiceUrl"), get("webServiceUrl") ?? get("serviceUrl")];
  if (!url && !adminUrl) throw new UsageError("it has neither brokerServiceUrl nor webServiceUrl");
  if (isOn("useKeyStoreTls"))
    throw new UsageError("useKeyStoreTls needs Java's key stores. Export them as PEM, and name those files instead");
  if (get("proxyServiceUrl")) throw new UsageError("proxyServiceUrl names an SNI proxy, which pulsekit cannot use");
  const usesTls = /^pulsar\+ssl:/i.test(url ?? "") || /^https:/i.test(adminUrl ?? "");
  const tls: Found = {
    tlsCa: get("tlsTrustCertsFilePath"),
    tlsCert: get("tlsCertificateFilePath"),
    tlsKey: get("tlsKeyFilePath"),
    tlsAllowInsecure: isOn("tlsAllowInsecureConnection") || undefined,
    tlsSkipHostnameCheck: get("tlsEnableHostnameVerification")?.toLowerCase() === "false" || undefined,
  };
  const found: Found = { url, adminUrl, ...(usesTls && tls), ...loginOf(get("authPlugin"), get("authParams") ?? "") };
  const warnings = [
    found.tlsAllowInsecure && "tlsAllowInsecureConnection is true, so any certificate is accepted",
    found.tlsSkipHostnameCheck && "tlsEnableHostnameVerification is false, so another host's certificate is accepted",
    get("listenerName") && "listenerName is not imported. Use the URL of that listener",
    get("authParams") && !get("authPlugin") && "authParams is not imported, as there is no authPlugin",
  ];
  return {
    settings: Object.fromEntries(Object.entries(found).filter(([, value]) => value !== undefined)),
    warnings: warnings.filter((warning) => typeof warning === "string"),
  };
}

function loginOf(plugin: string | undefined, params: string): Found {
  const named = namedParams(params);
  const required = (name: string): string => {
    const value = named[name];
    if (typeof value === "string" && value !== "") return value;
    throw new UsageError(`authParams lacks ${name}`);
  };
  const optional = (name: string): string | undefined => (named[name] ? required(name) : undefined);
  switch (plugin?.split(".").at(-1)) {
    case undefined:
    case "AuthenticationDisabled":
      return {};
    case "AuthenticationToken":
      if (params.startsWith("file:")) return { tokenFile: pathOf(params) };
      return { token: /^(token:|\{|$)/.test(params) ? required("token") : params };
    case "AuthenticationBasic":
      return { username: required("userId"), password: required("password") };
    case "AuthenticationTls":
      return { tlsCert: pathOf(required("tlsCertFile")), tlsKey: pathOf(required("tlsKeyFile")) };
    case "AuthenticationOAuth2":
      return {
        oauth2IssuerUrl: required("issuerUrl"),
        oauth2Audience: optional("audience"),
        oauth2Scope: optional("scope"),
        ...oauth2Client(required("privateKey")),
      };
    default:
      throw new UsageError("its authPlugin is none of AuthenticationToken, -Basic, -Tls and -OAuth2");
  }
}

/** Java takes a JSON object, or `name:value` pairs with commas between them. */
function namedParams(params: string): Record<string, unknown> {
  if (!params.startsWith("{")) {
    const pairs = params.split(",").map((pair) => /^\s*([^:]*?)\s*:\s*(.*?)\s*$/s.exec(pair) ?? []);
    return Object.fromEntries(pairs.map(([, name = "", value]) => [name, value]));
  }
  const named = parseJson(params);
  if (isRecord(named)) return named;
  throw new UsageError("authParams begins as JSON, and is not JSON");
}

/** `privateKey` is the path of a key file, or the file's contents as a `data:` URL. */
function oauth2Client(privateKey: string): Found {
  const [, kind, data = ""] = /^data:([^,]*),(.*)$/s.exec(privateKey) ?? [];
  if (kind === undefined) return { oauth2KeyFile: pathOf(privateKey) };
  const key = parseJson(kind.endsWith(";base64") ? Buffer.from(data, "base64").toString() : data);
  if (isRecord(key) && typeof key.client_id === "string" && typeof key.client_secret === "string")
    return { oauth2ClientId: key.client_id, oauth2ClientSecret: key.client_secret };
  throw new UsageError("the privateKey in authParams has no client_id and client_secret");
}

function pathOf(pathOrUrl: string): string {
  if (!pathOrUrl.startsWith("file:")) return pathOrUrl;
  const path = pathOrUrl.replace(/^file:(\/\/)?(\/(?=[a-z]:))?/i, "");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
