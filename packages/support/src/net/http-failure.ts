import { describeError } from "@pulsekit/contracts";

/** Why an HTTP request got no usable answer. Each caller turns it into an error with its own code and message. */
export class HttpFailure extends Error {
  readonly kind: "unreachable" | "too-large" | "unsafe-redirect" | "too-many-redirects";
  /** The URL at which the request failed. After a redirect, it differs from the URL first requested. */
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
