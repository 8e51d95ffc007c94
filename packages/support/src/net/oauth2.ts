import { PulsekitError } from "@pulsekit/contracts";
import { isRetriable, type OptionReader, systemClock } from "../index.ts";
import { readCredentialFile } from "./credential-file.ts";
import { parseProxyUrl } from "./http-proxy.ts";
import { type Grant, isHttpUrl, type Registration, requestGrant } from "./issuer.ts";
import { jsonText, parseJson } from "./json.ts";
import { sharedCall } from "./shared-call.ts";

const RENEW_AT_SHARE_OF_LIFETIME = 0.9;
/** How long to wait for a renewal before using the old token. It is well below the time limit for authenticating. */
const RENEWAL_WAIT_MS = 2000;

/** OAuth2 client credentials. Give `clientId` and `clientSecret`, or a `keyFile`. */
export interface OAuth2Options {
  /** Default: the key file's `issuer_url`. */
  readonly issuerUrl?: string | undefined;
  readonly clientId?: string | undefined;
  readonly clientSecret?: string | undefined;
  /** JSON with `client_id` and `client_secret`: its path, a `file:` or `data:` URL, or the JSON itself. */
  readonly keyFile?: string | undefined;
  readonly audience?: string | undefined;
  readonly scope?: string | undefined;
  /** PEM: the authorities to trust for the issuer. Default: Node's. */
  readonly ca?: string | Buffer | undefined;
  /**
   * The HTTP proxy through which the issuer is reached: `http://user:password@host:port`, or true for the one that
   * `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` give. Default: none.
   */
  readonly proxy?: string | boolean | undefined;
}

/** Fetches a token when first asked, and again once most of its lifetime has passed. Callers share a fetch. */
export function oauth2TokenSupplier(options: OptionReader<OAuth2Options>): (signal?: AbortSignal) => Promise<string> {
  const settings: OAuth2Options = {
    issuerUrl: options.checked("issuerUrl", "an http or https URL", isHttpUrl),
    clientId: options.text("clientId"),
    clientSecret: options.text("clientSecret"),
    keyFile: options.text("keyFile"),
    audience: options.text("audience"),
    scope: options.text("scope"),
    ca: options.raw("ca"),
    proxy: options.checked(
      "proxy",
      "an http:// URL, true or false",
      (value) => typeof value === "boolean" || (typeof value === "string" && parseProxyUrl(value) !== undefined),
    ),
  };
  if (!settings.keyFile && !(settings.issuerUrl && settings.clientId && settings.clientSecret)) {
    throw options.invalid("keyFile", "or else issuerUrl, clientId and clientSecret are required");
  }
  let current: Grant | undefined;
  const within = (share: number): string | undefined =>
    current && Date.now() < current.askedAt + current.lifetimeMs * share ? current.token : undefined;
  const renew = sharedCall(async (signal) => {
    try {
      current = await requestGrant(await registrationOf(settings), signal);
      return current.token;
    } catch (error) {
      // A brief outage of the issuer need not stop authentication while the last token is still valid.
      const token = isRetriable(error) ? within(1) : undefined;
      if (token === undefined) throw error;
      return token;
    }
  });
  const renewOrReuse = (signal: AbortSignal | undefined): Promise<string> =>
    new Promise((resolve, reject) => {
      // If the renewal is slow, use the old token. The renewal continues, so that the next caller gets the new one.
      const cancel = systemClock.after(RENEWAL_WAIT_MS, () => {
        const token = within(1);
        if (token !== undefined) resolve(token);
      });
      void renew(signal).then(resolve, reject).then(cancel);
    });
  return async (signal) => within(RENEW_AT_SHARE_OF_LIFETIME) ?? renewOrReuse(signal);
}

async function registrationOf(settings: OAuth2Options): Promise<Registration> {
  const keys = settings.keyFile === undefined ? undefined : await readKeys(settings.keyFile);
  const issuerUrl = settings.issuerUrl ?? jsonText(keys, "issuer_url");
  const clientId = settings.clientId ?? jsonText(keys, "client_id");
  const clientSecret = settings.clientSecret ?? jsonText(keys, "client_secret");
  if (!issuerUrl || !isHttpUrl(issuerUrl) || !clientId || !clientSecret) {
    throw new PulsekitError(
      "AUTHENTICATION_FAILED",
      "The OAuth2 key file must be JSON in UTF-8, with client_id, client_secret and issuer_url",
    );
  }
  return { ...settings, issuerUrl, clientId, clientSecret };
}

async function readKeys(keyFile: string): Promise<unknown> {
  const isInline = /^\s*\{\s*"/.test(keyFile);
  return parseJson(isInline ? keyFile : await readCredentialFile("the OAuth2 key file", keyFile));
}
