import type { Client } from "@pulsekit/client";
import { writeNote } from "../terminal/output.ts";

/**
 * Reports on stderr the problems that the client handles by itself, so that the user knows why there is a pause or a
 * gap.
 */
export function noteTroubles(client: Client): void {
  client
    .on("disconnected", ({ topic, cause }) => writeNote(`warning: reconnecting to ${topic}: ${cause.message}`))
    .on("reconnected", ({ topic }) => writeNote(`Reconnected to ${topic}`))
    .on("discarded", ({ id, cause }) => writeNote(`warning: message ${id.toString()} is left out: ${cause.message}`))
    .on("logReplaced", ({ cause }) => writeNote(`warning: ${cause.message}`))
    .on("trimmed", ({ cause }) => writeNote(`warning: ${cause.message}`))
    .on("error", (error) => writeNote(`warning: ${error.message}`));
}
