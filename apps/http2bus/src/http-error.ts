import { PulsekitError } from "@pulsekit/contracts";

/** A fault of the HTTP request, whose message is for the client. */
export class HttpError extends PulsekitError<"HTTP_ERROR"> {
  readonly statusCode: number;

  constructor(statusCode: number, message: string) {
    super("HTTP_ERROR", message);
    this.statusCode = statusCode;
  }
}
