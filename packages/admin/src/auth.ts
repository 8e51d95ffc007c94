import { describeError, isPulsekitError } from "@pulsekit/contracts";
import { isRetriable, warnOfUnknownOptions, warnOnce } from "@pulsekit/support";
import {
  type Authentication,
  authHeaders,
  basicAuthentication,
  createAuthentication,
  type OAuth2Options,
  tokenAuthentication,
  tokenFileAuthentication,
} from "@pulsekit/support/net";
import { AdminError } from "./error.ts";
import { type AdminAuth, invalidOption } from "./options.ts";

export type HeaderSource = (signal: AbortSignal) => Promise<Record<string, string>>;

interface BuiltInAuth {
  readonly token: string | (() => string | Promise<string>);
  readonly tokenFile: string;
  readonly username: string;
  readonly password?: string;
  readonly oauth2: OAuth2Options;
}

/** When several are given, the first of these is used. */
const FORMS = ["tokenFile", "username", "token", "oauth2"] as const;

/** Asks for the credentials at each request, so that a rotated token is picked up. */
export function headerSource(auth: AdminAuth | undefined): HeaderSource {
  if (auth === undefined) return () => Promise.resolve({});
  const authentication = readAuth(auth);
  const { method } = authentication;
  return async (signal) => {
    try {
      const credentials = method === "tls" ? "" : await authentication.credentials(undefined, { signal });
      return authHeaders(method, Buffer.from(credentials));
    } catch (cause) {
      const message = `Could not get the ${method} credentials: ${describeError(cause)}`;
      throw new AdminError("AUTHENTICATION_FAILED", message, { cause, retriable: isRetriable(cause) });
    }
  };
}

/** Less strict than the client: a missing token makes each call fail, but `createAdmin` does not throw. */
function readAuth(auth: AdminAuth): Authentication {
  const isObject = typeof auth === "object" && auth !== null;
  if (isObject && "method" in auth) return auth;
  const given = auth as BuiltInAuth;
  const named = FORMS.filter((form) => isObject && form in given);
  const [form = named[0], ...unused] = named.filter((each) => given[each] !== undefined);
  if (form === undefined)
    throw invalidOption(
      "auth must be { token }, { tokenFile }, { username, password }, { oauth2 } or { method, credentials }",
    );
  const known = { token: true, tokenFile: true, username: true, password: true, oauth2: true } as const;
  warnOfUnknownOptions("createAdmin.auth", given, known);
  if (unused.length > 0) warnOnce(`createAdmin.auth uses ${form}, and ignores ${unused.join(" and ")}. Give only one`);
  if (form === "tokenFile") return askingEachTime("token", () => tokenFileAuthentication(given.tokenFile));
  if (form === "token") return tokenAuthentication(tokenSupplier(given.token));
  if (form === "oauth2") return readOAuth2(given.oauth2);
  if (given.password === undefined)
    warnOnce("createAdmin.auth has a username and no password, so it sends an empty one");
  return askingEachTime("basic", () => basicAuthentication(given.username, given.password ?? ""));
}

/** A program may rotate a secret by changing its `auth` object, or through a getter on it. */
function askingEachTime(method: string, current: () => Authentication): Authentication {
  return { method, credentials: () => current().credentials() };
}

/**
 * JavaScript callers may also pass a promise. `Buffer.from` throws for a plain object, which would otherwise be sent as
 * "[object Object]".
 */
function tokenSupplier(token: BuiltInAuth["token"]): () => Promise<string> {
  return async () => Buffer.from((await (typeof token === "function" ? token() : token)) ?? "").toString();
}

function readOAuth2(oauth2: OAuth2Options): Authentication {
  try {
    return createAuthentication({ oauth2 });
  } catch (error) {
    throw isPulsekitError(error, "INVALID_OPTION") ? invalidOption(error.message) : error;
  }
}
