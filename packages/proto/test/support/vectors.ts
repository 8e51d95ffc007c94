import { readFileSync } from "node:fs";

/** Captured from Apache Pulsar and its Java client; the file says how. */
export const vectors = JSON.parse(readFileSync(new URL("../fixtures/vectors.json", import.meta.url), "utf8"));

export const fromHex = (hex: string) => Buffer.from(hex, "hex");
