import { describeError } from "@pulsekit/contracts";

/** Why an HTTP request has no answer to give. Each caller turns it into an error with its own code and words. */
export class HttpFailure extends Error {
  readonly kind: "unreachable" | "too-large" | "unsafe-redirect" | "too-many-redirects";
  /** Where it happened, which after a redirect is not where the request began. */
  readonly url: URL;

  constructor(kind: HttpFailure["kind"], url: URL, message: string, cause?: unknown) {
    super(message, { cause });
    this.kind = kind;
    this.url = url;
  }
}

export function unreachable(url: URL, cause: unknown, proxy?: URL): HttpFailure {
  const way = proxy ? `through the proxy ${proxy.host}: ` : "";
  return new HttpFailure("unreachable", url, way + describeError(cause).trim(), cause);
}
