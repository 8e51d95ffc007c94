import { warnOnce } from "@pulsekit/support";
import { formatHost, readServiceUrl, type ServiceUrlRules } from "@pulsekit/support/net";
import { AdminError } from "./error.ts";
import { invalidOption } from "./options.ts";

const RULES: ServiceUrlRules = {
  schemes: ["http", "https"],
  example: "http://host:8080 or https://host:8443",
  invalid: (problem) => invalidOption(`The admin URL ${problem}`),
};

/** The hosts of an admin URL. When a host is found to be down, later calls start with the next host. */
export class AdminHosts {
  readonly #roots: readonly URL[];
  #preferred = 0;

  /** Throws `INVALID_OPTION`. */
  constructor(url: unknown) {
    const text = typeof url === "string" ? url : "";
    // The standard parser repairs a single URL with a missing slash or with backslashes, such as http:/host.
    const isMendable = !/[,;]/.test(text) && URL.canParse(text);
    const { scheme, hosts, hadCredentials } = readServiceUrl(isMendable ? new URL(text).href : text, RULES);
    if (hadCredentials) warnOnce("The user and password in the admin URL are ignored. They belong under auth");
    this.#roots = hosts.map((host) => {
      const root = `${scheme}://${formatHost(host)}${host.path}/admin/v2`;
      if (!URL.canParse(root)) throw RULES.invalid("has a bad host");
      return new URL(root);
    });
  }

  get count(): number {
    return this.#roots.length;
  }

  /** Where the next call begins: the URL of `/admin/v2` on that host. */
  get preferred(): URL {
    return this.#roots[this.#preferred] as URL;
  }

  /** Each host once, from the preferred one on. */
  inOrder(): URL[] {
    return [...this.#roots.slice(this.#preferred), ...this.#roots.slice(0, this.#preferred)];
  }

  passOver(root: URL): void {
    if (root === this.preferred) this.#preferred = (this.#preferred + 1) % this.#roots.length;
  }
}

/** The error for a call that failed on every host. It has the code of the last failure and the messages of all. */
export function allFailed(failures: readonly AdminError[]): AdminError {
  const last = failures.at(-1) as AdminError;
  if (failures.length === 1) return last;
  const message = `No host of the admin URL could serve. ${failures.map((failure) => failure.message).join(". ")}`;
  return new AdminError(last.code, message, {
    status: last.status,
    retriable: true,
    cause: new AggregateError(failures),
  });
}
