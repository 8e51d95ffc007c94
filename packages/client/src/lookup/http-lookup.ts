import { parseTopicName, type TopicName } from "@pulsekit/contracts";
import type { ServerError } from "@pulsekit/proto";
import { heldFor, withTimeout } from "@pulsekit/support";
import { type HttpClient, HttpFailure, jsonField, jsonText, parseJson, REDIRECT_STATUSES } from "@pulsekit/support/net";
import { Login } from "../auth/login.ts";
import { type Address, formatAddress } from "../connection/address.ts";
import type { Connection, ConnectionSettings } from "../connection/connection.ts";
import type { ConnectionPool } from "../connection/pool.ts";
import { dialError } from "../connection/transport.ts";
import { clientError, hasCode, serverError } from "../errors.ts";
import { brokerAddress, type Lookup, MAX_REDIRECTS, ServiceHosts, tooManyRedirects } from "./lookup.ts";

const STATUS_ERRORS: Readonly<Record<number, ServerError>> = {
  400: "NotAllowedError",
  401: "AuthorizationError",
  403: "AuthorizationError",
  404: "TopicNotFound",
  405: "NotAllowedError",
  412: "NotAllowedError",
  429: "TooManyRequests",
  503: "ServiceNotReady",
};

const CLUSTERS_ROUTE = "/admin/v2/clusters";
const REDIRECTS = { statuses: REDIRECT_STATUSES, max: MAX_REDIRECTS };

interface Answer {
  readonly address: Address;
  readonly status: number;
  readonly json: unknown;
}

/** Lookups for an `http://` or `https://` service URL. Messages still go over the binary protocol. */
export class HttpLookup implements Lookup {
  readonly #hosts: ServiceHosts;
  readonly #tls: boolean;
  readonly #http: HttpClient;
  readonly #pool: ConnectionPool;
  readonly #settings: ConnectionSettings;
  readonly #listenerName: string | undefined;

  constructor(
    addresses: readonly Address[],
    http: HttpClient,
    pool: ConnectionPool,
    settings: ConnectionSettings,
    listenerName: string | undefined,
  ) {
    this.#hosts = new ServiceHosts(addresses);
    this.#tls = addresses.some((address) => address.tls);
    this.#http = http;
    this.#pool = pool;
    this.#settings = settings;
    this.#listenerName = listenerName;
  }

  /**
   * Any answer except an authentication failure counts, because an ordinary role may lack permission for this route.
   */
  async reach(signal: AbortSignal): Promise<void> {
    await this.#hosts.withAny((address) => this.#ask(address, CLUSTERS_ROUTE, this.#settings.connectTimeoutMs, signal));
  }

  /**
   * A proxy forwards this route, and answers with a 5xx status if no broker is available. Any lower status, even a
   * refusal, shows that a broker is up.
   */
  async probe(signal: AbortSignal): Promise<void> {
    await this.#hosts.withAny(async (address) => {
      const { status } = await this.#ask(address, CLUSTERS_ROUTE, this.#settings.connectTimeoutMs, signal);
      if (status >= 500) throw serverError("answer a check", "ServiceNotReady", `HTTP ${status}`);
    });
  }

  anyBroker(topic: TopicName, signal: AbortSignal): Promise<Connection> {
    if (!topic.scalable) return this.owner(topic, signal);
    // An older broker cannot look up a scalable topic's name. So look up a non-persistent topic of the same name, which
    // any broker can do without creating anything. A role with permission only on the topic itself is refused, and then
    // looks up the topic instead.
    const namesake = parseTopicName(`non-persistent://${topic.namespace}/${topic.localName}`);
    return this.owner(namesake, signal).catch((error: unknown) =>
      hasCode(error, "NOT_AUTHORIZED") ? this.owner(topic, signal) : Promise.reject(error),
    );
  }

  async owner(topic: TopicName, signal: AbortSignal, slot?: number): Promise<Connection> {
    const query = this.#listenerName === undefined ? "" : `?listenerName=${encodeURIComponent(this.#listenerName)}`;
    const json = await this.#get(`/lookup/v2/topic/${pathOf(topic)}${query}`, `look up ${topic.fullName}`, signal);
    const urls = { brokerUrl: jsonText(json, "brokerUrl"), brokerUrlTls: jsonText(json, "brokerUrlTls") };
    return this.#pool.toOwner({ address: brokerAddress(topic.fullName, this.#tls, urls), slot }, signal);
  }

  async partitionCount(topic: TopicName, create: boolean, signal: AbortSignal): Promise<number> {
    const json = await this.#get(
      `/admin/v2/${pathOf(topic)}/partitions?checkAllowAutoCreation=${create}`,
      `find ${topic.fullName}`,
      signal,
    );
    const count = jsonField(json, "partitions");
    if (typeof count !== "number" || !Number.isInteger(count) || count < 0) throw notPulsar(topic.fullName);
    return count;
  }

  async topicsOf(namespace: string, persistent: boolean, signal: AbortSignal): Promise<readonly string[]> {
    const json = await this.#get(
      `/admin/v2/namespaces/${namespace}/topics?mode=${persistent ? "" : "NON_"}PERSISTENT`,
      `list the topics of ${namespace}`,
      signal,
    );
    if (!Array.isArray(json)) throw notPulsar(namespace);
    return json.map(String);
  }

  askAdmin(topic: TopicName, route: string, signal: AbortSignal): Promise<unknown> {
    return this.#get(`/admin/v2/${pathOf(topic)}/${route}`, `describe ${topic.fullName}`, signal);
  }

  async #get(path: string, action: string, signal: AbortSignal): Promise<unknown> {
    const { status, json, address } = await this.#hosts.withAny((each) =>
      this.#ask(each, path, this.#settings.operationTimeoutMs, signal),
    );
    if (status >= 500) this.#hosts.passOver(address);
    if (status !== 200) throw serverError(action, STATUS_ERRORS[status], jsonText(json, "reason") ?? `HTTP ${status}`);
    return json;
  }

  #ask(address: Address, path: string, timeoutMs: number, stop: AbortSignal): Promise<Answer> {
    const { clock, auth, connectTimeoutMs } = this.#settings;
    const timedOut = (): Error => dialError(address, `no answer within ${timeoutMs} ms`);
    const answer = withTimeout({ clock, timeoutMs, timedOut, signal: stop }, async (signal) => {
      const login = new Login(auth, formatAddress(address));
      const headers = await login.httpHeaders();
      const url = new URL(`${address.tls ? "https" : "http"}://${formatAddress(address)}${path}`);
      const { status, text } = await this.#http
        .send(url, { headers, redirects: REDIRECTS, connectTimeoutMs, signal })
        .catch((error: unknown) =>
          Promise.reject(error instanceof HttpFailure ? lookupError(address, path, error) : error),
        );
      const json = parseJson(text);
      // Pulsar answers 401 for a missing permission too, but then gives a reason.
      if (status === 401 && !jsonText(json, "reason"))
        throw login.refusal({ error: "AuthenticationError", message: "" });
      return { address, status, json };
    });
    return heldFor(clock, "an HTTP lookup", answer);
  }
}

function lookupError(address: Address, path: string, { kind, url, message, cause }: HttpFailure): Error {
  if (kind === "unreachable") return dialError(address, cause);
  if (kind === "too-many-redirects") return tooManyRedirects(path);
  return clientError("LOOKUP_FAILED", `Cannot use the lookup at ${url.origin}: it ${message}`);
}

function pathOf({ fullName, namespace }: TopicName): string {
  const scheme = fullName.slice(0, fullName.indexOf(":"));
  return `${scheme}/${namespace}/${encodeURIComponent(fullName.slice(`${scheme}://${namespace}/`.length))}`;
}

function notPulsar(subject: string): Error {
  return clientError(
    "LOOKUP_FAILED",
    `The answer about ${subject} is not Pulsar's. Check that the service URL names a broker's HTTP port`,
  );
}
