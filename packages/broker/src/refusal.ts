import type { ServerError } from "@pulsekit/proto";

/** A request that the broker turns down. It becomes a reply, and never reaches the program that started the broker. */
export class Refusal extends Error {
  readonly error: ServerError;

  constructor(error: ServerError, message: string) {
    super(message);
    this.error = error;
  }
}
