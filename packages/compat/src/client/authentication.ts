import { describeError, isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import {
  type Authentication,
  basicAuthentication,
  createAuthentication,
  parseJson,
  tokenAuthentication,
} from "@pulsekit/support/net";
import { ConfigReader, isObject, textOf } from "../config-reader.ts";
import { compatError, invalidArgument, invalidOption, withResult } from "../errors.ts";
import type * as Api from "../types/api.ts";

export interface Credentials {
  /** `ca` returns the certificate authorities to trust for an OAuth2 issuer. */
  authentication(ca: () => Promise<Buffer | undefined>): Authentication | Promise<Authentication>;
  readonly certificate?: { readonly certificatePath: string; readonly privateKeyPath: string };
}

/** Holds credentials where neither printing nor JSON reaches them. */
class Binding {
  readonly #credentials: Credentials;

  constructor(credentials: Credentials) {
    this.#credentials = credentials;
  }

  static open(binding: object): Credentials {
    if (#credentials in binding) return binding.#credentials;
    throw invalidArgument("INVALID_OPTION", "The authentication was not made by this copy of the package");
  }
}

/** As in pulsar-client, the credentials are an own property, so a shallow copy of the object authenticates too. */
function bind(target: object, credentials: Credentials): void {
  Object.assign(target, { binding: new Binding(credentials) });
}

/** Returns `undefined` for a value that was not made by one of the classes below. */
export function credentialsOf(authentication: unknown): Credentials | undefined {
  const binding: unknown = isObject(authentication) ? Reflect.get(authentication, "binding") : undefined;
  return isObject(binding) ? Binding.open(binding) : undefined;
}

export class AuthenticationTls {
  constructor(params: { certificatePath: string; privateKeyPath: string }) {
    const certificate = readParams("AuthenticationTls", params, (reader) => ({
      certificatePath: required(reader.raw("certificatePath")),
      privateKeyPath: required(reader.raw("privateKeyPath")),
    }));
    bind(this, { authentication: () => ({ method: "tls", credentials: () => "" }), certificate });
  }
}

export class AuthenticationToken {
  constructor(params: { token: string | (() => string) | (() => Promise<string>) }) {
    const token = readParams("AuthenticationToken", params, (reader) => reader.raw("token"));
    const authentication = tokenAuthentication(typeof token === "function" ? token : required(token));
    bind(this, { authentication: () => authentication });
  }
}

export class AuthenticationBasic {
  constructor(params: { username: string; password: string }) {
    const authentication = readParams("AuthenticationBasic", params, (reader) =>
      basicAuthentication(required(reader.raw("username")), required(reader.raw("password"))),
    );
    bind(this, { authentication: () => authentication });
  }
}

export class AuthenticationOauth2 {
  constructor(params: Api.Oauth2Config | string) {
    const json = typeof params === "object" ? JSON.stringify(params) : params;
    if (typeof json !== "string") throw invalidOption("Authentication parameter must be a JSON string for oauth2");
    // Missing parameters and invalid JSON cause a failure only when a token is needed.
    const oauth2 = ConfigReader.read("AuthenticationOauth2", (parseJson(json) ?? {}) as Api.Oauth2Config, (reader) => {
      const text = (name: keyof Api.Oauth2Config): string | undefined => {
        const value = textOf(reader.raw(name) ?? "");
        return value.trim() === "" ? undefined : value;
      };
      reader.raw("type");
      const [keyFile, client] = [
        text("private_key"),
        { clientId: text("client_id"), clientSecret: text("client_secret") },
      ];
      const request = { issuerUrl: text("issuer_url"), audience: text("audience"), scope: text("scope") };
      return { ...request, ...(keyFile ? { keyFile } : client) };
    });
    bind(this, {
      async authentication(trusted) {
        const ca = await trusted();
        let issuer: Authentication | undefined;
        return {
          method: "token",
          async credentials(challenge, wait) {
            try {
              // pulsar-client requests tokens with curl, which uses the proxy set in the environment.
              issuer ??= createAuthentication({ oauth2: { ...oauth2, ca, proxy: true } });
              return await issuer.credentials(challenge, wait);
            } catch (cause) {
              const retriable = isPulsekitError(cause) && cause.retriable;
              const error = new PulsekitError("AUTHENTICATION_FAILED", describeError(cause), { cause, retriable });
              throw withResult(error, "AuthenticationError");
            }
          },
        };
      },
    });
  }
}

export class AuthenticationAthenz {
  constructor(_params: unknown) {
    throw compatError(
      "UNSUPPORTED",
      'Athenz is not supported. Use @pulsekit/client with auth: { method: "athenz", credentials }, which gives a role token',
    );
  }
}

/** pulsar-client's types declare this shape as a class, so a program may import it as a value. */
export class AthenzX509Config implements Api.AthenzX509Config {
  providerDomain = "";
  privateKey = "";
  x509CertChain = "";
  ztsUrl = "";
}

function readParams<Params extends object, Result>(
  owner: string,
  params: Params,
  read: (reader: ConfigReader<Params>) => Result,
): Result {
  if (!isObject(params)) throw invalidOption("Authentication parameter must be a object");
  return ConfigReader.read(owner, params, read);
}

function required(value: unknown): string {
  if (typeof value !== "string") throw invalidOption("Missing required parameter");
  return value;
}
