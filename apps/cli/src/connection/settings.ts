/** How to reach one cluster. A context stores these. */
export interface ConnectionSettings {
  readonly url?: string;
  readonly adminUrl?: string;
  readonly brokerVersion?: string;
  readonly token?: string;
  readonly tokenFile?: string;
  readonly username?: string;
  readonly password?: string;
  readonly oauth2IssuerUrl?: string;
  readonly oauth2ClientId?: string;
  readonly oauth2ClientSecret?: string;
  readonly oauth2KeyFile?: string;
  readonly oauth2Audience?: string;
  readonly oauth2Scope?: string;
  readonly oauth2Proxy?: string;
  readonly subscriptionPrefix?: string;
  readonly tlsCa?: string;
  readonly tlsCert?: string;
  readonly tlsKey?: string;
  readonly tlsSkipHostnameCheck?: boolean;
  readonly tlsAllowInsecure?: boolean;
}

/** Each pattern matches all the settings of one authentication method. */
const LOGINS = [/^token$/, /^tokenFile$/, /^(username|password)$/, /^oauth2/];

/**
 * Applies `overrides` to `base`. If `overrides` has credentials, those of any other authentication method are dropped.
 */
export function withOverrides(base: ConnectionSettings, overrides: ConnectionSettings): ConnectionSettings {
  const loginOf = (name: string): number => LOGINS.findIndex((login) => login.test(name));
  const given = Object.keys(overrides)
    .map(loginOf)
    .filter((login) => login >= 0);
  const isKept = (name: string): boolean => loginOf(name) < 0 || given.length === 0 || given.includes(loginOf(name));
  return { ...Object.fromEntries(Object.entries(base).filter(([name]) => isKept(name))), ...overrides };
}
