import type { PulsekitError } from "@pulsekit/contracts";
import { type Clock, heldFor, type MaybeAsync } from "@pulsekit/support";
import { causedError } from "../errors.ts";
import { DataKey } from "./data-key.ts";
import type { EncryptionOptions } from "./keys.ts";

const KEY_LIFETIME_MS = 4 * 60 * 60 * 1000;
const RETRY_AFTER_MS = 10_000;

/** Holds a producer's data key and renews it every four hours, as the Java client does. */
export class Encryptor {
  readonly #options: EncryptionOptions;
  readonly #topic: string;
  readonly #clock: Clock;
  readonly #report: (error: PulsekitError) => void;
  #key: DataKey | undefined;
  #renewAt = Number.NEGATIVE_INFINITY;
  #renewing: Promise<DataKey | undefined> | undefined;

  constructor(options: EncryptionOptions, topic: string, clock: Clock, report: (error: PulsekitError) => void) {
    this.#options = options;
    this.#topic = topic;
    this.#clock = clock;
    this.#report = report;
  }

  /** Returns `undefined` if no key is available and the user chose to send unencrypted in that case. */
  key(): MaybeAsync<DataKey | undefined> {
    if (this.#clock.now() < this.#renewAt) return this.#key;
    this.#renewing ??= this.#renew().finally(() => (this.#renewing = undefined));
    // Sends wait only for the first key, so a key store that hangs during a renewal does not stop them.
    return this.#renewAt === Number.NEGATIVE_INFINITY ? this.#renewing : this.#key;
  }

  async #renew(): Promise<DataKey | undefined> {
    try {
      this.#key = await heldFor(this.#clock, "an encryption key", DataKey.generate(this.#options));
      this.#renewAt = this.#clock.now() + KEY_LIFETIME_MS;
    } catch (cause) {
      const error = causedError(
        "ENCRYPTION_FAILED",
        `Cannot encrypt for ${this.#topic}, which takes RSA public keys`,
        cause,
      );
      // An old key that cannot be renewed is better than none.
      if (!this.#key && this.#options.onFailure !== "send") throw error;
      this.#renewAt = this.#clock.now() + RETRY_AFTER_MS;
      this.#report(error);
    }
    return this.#key;
  }
}
