import { isPulsekitError, PulsekitError } from "@pulsekit/contracts";

const ADVICE: Readonly<Record<string, string>> = {
  CONNECTION_FAILED: "Start a local broker with `pulsekit dev`, or name yours with --url.",
  CONNECT_FAILED: "Start a local broker with `pulsekit dev`, or name yours with --admin-url.",
  AUTHENTICATION_FAILED: "The login comes from --token, --token-file, --username, the --oauth2 flags or --tls-cert.",
  TLS_FAILED: "The TLS settings come from --tls-ca, --tls-cert and --tls-key.",
};

/** The libraries name their options in an error. This adds the flags that stand for them. */
export function withAdvice(error: unknown): unknown {
  if (!isPulsekitError(error) || ADVICE[error.code] === undefined) return error;
  return new PulsekitError(error.code, `${error.message}\n${ADVICE[error.code]}`, { cause: error });
}
