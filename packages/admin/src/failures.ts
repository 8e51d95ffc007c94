import { type HttpFailure, type HttpResponse, jsonField, parseJson, tlsFaultOf } from "@pulsekit/support/net";
import { AdminError, type AdminErrorCode } from "./error.ts";

/** When Pulsar refuses an Avro schema, its reason quotes both schemas in full. */
const MAX_REASON_LENGTH = 2000;
const CODES: Readonly<Record<number, AdminErrorCode>> = {
  403: "NOT_AUTHORIZED",
  404: "NOT_FOUND",
  409: "CONFLICT",
  412: "PRECONDITION_FAILED",
};
/** The HTML entities that Jetty writes. */
const ENTITIES = new Map(Object.entries({ lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" }));

/** The error for an answer whose status is not a success. */
export function refusal(action: string, { url, status, statusText, text }: HttpResponse): AdminError {
  const reason = reasonIn(text);
  const fail = (code: AdminErrorCode, why: string): AdminError =>
    new AdminError(code, `Could not ${action}: ${why} (HTTP ${status} from ${url.host})`, {
      status,
      retriable: status === 429 || (status >= 502 && status <= 504),
    });
  // Pulsar answers 401 both to bad credentials, in HTML, and to a role without permission, in JSON.
  if (status === 401) {
    return reason === undefined
      ? fail("AUTHENTICATION_FAILED", "the login is missing, wrong or expired")
      : fail(
          "NOT_AUTHORIZED",
          `${reason}; grant the role \`produce\` or \`consume\` to look, or use a tenant's administrator to make changes`,
        );
  }
  const code = CODES[status] ?? (status >= 500 ? "SERVER_ERROR" : "REQUEST_REFUSED");
  const onPage = reasonOnPage(text);
  if (onPage !== undefined && onPage !== statusText) return fail(code, onPage);
  // Before Jetty 12, the schema routes put their reason in the status line too.
  const detail =
    status === 409 || status === 422 ? statusText : `${statusText}; check that this is the broker's admin URL`;
  return fail(code, reason ?? detail.slice(0, MAX_REASON_LENGTH));
}

/** The error for a request that got no usable answer. */
export function unanswered(action: string, { kind, url, message: why, cause }: HttpFailure): AdminError {
  if (kind !== "unreachable") return new AdminError("BAD_RESPONSE", `Could not ${action}: ${url.host} ${why}`);
  if (tlsFaultOf(cause)) {
    const message = `Could not ${action}: TLS with ${url.host} failed (${why}); check the URL, the trusted authority and the client certificate`;
    return new AdminError("TLS_FAILED", message, { cause });
  }
  const message = `Could not ${action}: no admin API answered at ${url.origin} (${why}); check the admin URL and that the broker is running`;
  return new AdminError("CONNECTION_FAILED", message, { cause, retriable: true });
}

export function reasonIn(text: string): string | undefined {
  const reason = jsonField(parseJson(text), "reason");
  if (typeof reason !== "string") return undefined;
  // After a server error, a banner precedes the reason and a Java stack trace follows it. If the exception has no
  // message, the first line of the trace is used.
  const [, message, trace = ""] = /^\s*--- An unexpected.*?Message: (.*?)\sStacktrace:\s+(.*?)$/ms.exec(reason) ?? [];
  return oneLine(message?.trim() === "null" ? trace : (message ?? reason));
}

/**
 * The schema routes and the broker's filters answer with the error page of Jetty, Pulsar's web server. The page is
 * either HTML, or something like JSON whose strings contain HTML entities and unescaped line ends.
 */
function reasonOnPage(page: string): string | undefined {
  const inJson = /^"status":"\d+"/m.test(page) ? /^"message":"([^"]+)"/m.exec(page) : null;
  const message = (inJson ?? /<th>MESSAGE:<\/th><td>([^<]+)<\/td>/.exec(page))?.[1];
  return message && oneLine(message.replace(/&(\w+);/g, (entity, name: string) => ENTITIES.get(name) ?? entity));
}

function oneLine(reason: string): string {
  const line = reason.replace(/\s+/g, " ").trim();
  return line.length > MAX_REASON_LENGTH ? `${line.slice(0, MAX_REASON_LENGTH)}...` : line;
}
