import { isPulsekitError, PulsekitError } from "@pulsekit/contracts";

const ADVICE: Readonly<Record<string, string>> = {
  AUTHENTICATION_FAILED: "The login comes from --token, --token-file, --username, the --oauth2 flags or --tls-cert.",
  TLS_FAILED: "The TLS settings come from --tls-ca, --tls-cert and --tls-key.",
};

/** A library's error names the library's options. This adds a line with the command-line flags that set them. */
export function withAdvice(error: unknown, urlFlag: "--url" | "--admin-url" = "--url"): unknown {
  if (!isPulsekitError(error)) return error;
  const advice =
    error.code === "CONNECTION_FAILED"
      ? `Start a local broker with \`pulsekit dev\`, or name yours with ${urlFlag}.`
      : ADVICE[error.code];
  return advice === undefined ? error : new PulsekitError(error.code, `${error.message}\n${advice}`, { cause: error });
}

const FLAGS: Readonly<Record<string, string>> = {
  subscriptionPrefix: "--subscription-prefix, or brokerConfig.subscriptionPrefix in the config of `pulsekit run`",
  replyGroup: "--reply-group, or replyGroup in the config of `pulsekit run`",
};

/**
 * When a cluster's policy refuses something, the error may name an option as the remedy. This adds that option's flag.
 */
export function withFlagNotes(error: unknown): unknown {
  if (!isPulsekitError(error)) return error;
  const notes = Object.entries(FLAGS)
    .filter(([option]) => error.message.includes(`\`${option}\``))
    .map(([option, flag]) => `Here, ${option} is ${flag}.`);
  return notes.length === 0
    ? error
    : new PulsekitError(error.code, [error.message, ...notes].join("\n"), { cause: error });
}
