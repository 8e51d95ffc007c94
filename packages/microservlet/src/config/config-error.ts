import { PulsekitError } from "@pulsekit/contracts";

/** Where a setting came from. */
export interface ConfigLocation {
  readonly file: string;
  /** Counts from 1. Absent for a value from the environment, and for a fault of the whole file. */
  readonly line?: number | undefined;
  /** Such as `msbConfig.microservlets.0.group`, or the name of an environment variable. */
  readonly key?: string | undefined;
}

/** A mistake in a config file. Its message starts with the file, line and key. */
export class ConfigError extends PulsekitError<"INVALID_CONFIG"> {
  readonly location: ConfigLocation;

  constructor({ file, line, key }: ConfigLocation, problem: string, cause?: unknown) {
    super("INVALID_CONFIG", `${file}${line === undefined ? "" : `:${line}`}: ${key ? `${key}: ` : ""}${problem}`, {
      cause,
    });
    this.location = { file, line, key };
  }
}
