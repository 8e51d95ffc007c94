/** Any of the authentication methods. */
export type Authentication =
  AuthenticationTls | AuthenticationToken | AuthenticationBasic | AuthenticationOauth2 | AuthenticationAthenz;

/** The OAuth2 client credentials flow. Give `client_id` and `client_secret`, or `private_key`. */
export interface Oauth2Config {
  /** Ignored, because "client_credentials" is the only flow. */
  type: string;
  issuer_url: string;
  client_id?: string;
  client_secret?: string;
  /** JSON with `client_id` and `client_secret`: a path, a `file:` or `data:` URL, or the JSON itself. */
  private_key?: string;
  audience?: string;
  scope?: string;
}

/** Athenz authentication by service key. Not supported. */
export interface AthenzConfig {
  tenantDomain: string;
  tenantService: string;
  providerDomain: string;
  privateKey: string;
  ztsUrl: string;
  keyId?: string;
  principalHeader?: string;
  roleHeader?: string;
  caCert?: string;
  tokenExpirationTime?: string;
}

/** Athenz authentication by certificate. Not supported. */
export declare class AthenzX509Config {
  providerDomain: string;
  privateKey: string;
  x509CertChain: string;
  ztsUrl: string;
  roleHeader?: string;
  caCert?: string;
}

/** Authenticates with a client certificate. */
export declare class AuthenticationTls {
  constructor(params: { certificatePath: string; privateKeyPath: string });
}

/** Authenticates with a token. If `token` is a function, it is called again whenever the broker needs a fresh token. */
export declare class AuthenticationToken {
  constructor(params: { token: string | (() => string) | (() => Promise<string>) });
}

/** Authenticates with a user name and a password. */
export declare class AuthenticationBasic {
  constructor(params: { username: string; password: string });
}

/** Authenticates with tokens from an OAuth2 issuer. A string holds the same parameters as JSON. */
export declare class AuthenticationOauth2 {
  constructor(params: Oauth2Config | string);
  constructor(params: Oauth2Config);
}

/** Not supported: the constructor throws. */
export declare class AuthenticationAthenz {
  constructor(params: string | AthenzConfig | AthenzX509Config);
}
