import { isPulsekitError, PulsekitError } from "@pulsekit/contracts";

const ADVICE: Readonly<Record<string, string>> = {
  AUTHENTICATION_FAILED: "The login comes from --token, --token-file, --username, the --oauth2 flags or --tls-cert.",
  TLS_FAILED: "The TLS settings come from --tls-ca, --tls-cert and --tls-key.",
};

/** The libraries name their options in an error. This adds the flags that stand for them. */
export function withAdvice(error: unknown, urlFlag: "--url" | "--admin-url" = "--url"): unknown {
  if (!isPulsekitError(error)) return error;
  const advice =
    error.code === "CONNECTION_FAILED"
      ? `Start a local broker with \`pulsekit dev\`, or name yours with ${urlFlag}.`
      : ADVICE[error.code];
  return advice === undefined ? error : new PulsekitError(error.code, `${error.message}\n${advice}`, { cause: error });
}
