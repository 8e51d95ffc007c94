import type { WaitOptions } from "@pulsekit/contracts";
import { OptionReader, readOptions } from "../index.ts";
import { readCredentialFile } from "./credential-file.ts";
import { type OAuth2Options, oauth2TokenSupplier } from "./oauth2.ts";

/** An authentication method. Implement this interface for a method that is not built in. */
export interface Authentication {
  /** The name that the broker knows the method by, such as `token`. */
  readonly method: string;
  /**
   * Called for each connection, and again when the broker wants fresh credentials. A multi-step method gets the
   * broker's `challenge`. The signal aborts when the client closes.
   */
  credentials(challenge?: Uint8Array, options?: WaitOptions): Uint8Array | string | Promise<Uint8Array | string>;
}

/** The ways to authenticate. */
export type AuthOptions =
  | { readonly token: string | (() => string | Promise<string>) }
  /** A path or a `file:` URL. The file is read again whenever the broker asks, so it can be rotated. */
  | { readonly tokenFile: string }
  | { readonly username: string; readonly password: string }
  | { readonly oauth2: OAuth2Options }
  | Authentication;

type BuiltInOptions = Partial<{
  token: string | (() => string | Promise<string>);
  tokenFile: string;
  username: string;
  password: string;
  oauth2: OAuth2Options;
}>;

/** Turns the `auth` option into an authentication method, which can be shared with `@pulsekit/admin`. */
export function createAuthentication(auth: AuthOptions): Authentication {
  const custom = new OptionReader("auth", auth as Authentication);
  if (custom.text("method") !== undefined && custom.callback("credentials") !== undefined)
    return auth as Authentication;
  return readOptions("auth", auth as BuiltInOptions, (options): Authentication => {
    const token = options.checked(
      "token",
      "a string or a function",
      (value) => typeof value === "function" || (typeof value === "string" && value !== ""),
    );
    const tokenFile = options.text("tokenFile");
    const username = options.text("username");
    const password = options.checked("password", "a string", (value) => typeof value === "string");
    const oauth2 = options.group("oauth2", oauth2TokenSupplier);
    if ([token, tokenFile, username, oauth2].filter((given) => given !== undefined).length !== 1) {
      throw options.invalid(
        "token",
        "or tokenFile, or username and password, or oauth2, or method and credentials: give exactly one",
      );
    }
    if (username !== undefined) {
      if (password === undefined) throw options.invalid("password", "is required with a username");
      return basicAuthentication(username, password);
    }
    if (oauth2) return { method: "token", credentials: (_, wait) => oauth2(wait?.signal) };
    return tokenFile === undefined ? tokenAuthentication(token) : tokenFileAuthentication(tokenFile);
  });
}

/** Authentication by a token, or by a function that is asked for one each time. */
export function tokenAuthentication(token: BuiltInOptions["token"]): Authentication {
  return {
    method: "token",
    // A token from a file or a shell usually ends in a newline, which the broker would refuse.
    credentials: async () => textOf(typeof token === "function" ? await token() : token).trim(),
  };
}

/** The file is read each time, so that it can be rotated. */
export function tokenFileAuthentication(path: string): Authentication {
  return tokenAuthentication(() => readCredentialFile("the token file", path));
}

/** Authentication by a username and a password. */
export function basicAuthentication(username: string, password: string): Authentication {
  return { method: "basic", credentials: () => `${username}:${password}` };
}

/** JavaScript callers may also pass bytes, or `undefined` from an environment variable that is not set. */
function textOf(token: string | Uint8Array | undefined): string {
  return token instanceof Uint8Array ? Buffer.from(token).toString() : String(token ?? "");
}
