import { PulsekitError, type TopicCatalog } from "@pulsekit/contracts";
import type { QueryOptions, SqlOptions } from "./types.ts";

const MIB = 1024 * 1024;

export interface ResolvedOptions extends SqlOptions {
  readonly namespace: string;
  readonly memoryLimitBytes: number;
  readonly fileAccess: boolean;
}

export function resolveOptions(client: TopicCatalog, options: SqlOptions): ResolvedOptions {
  const { namespace = "public/default", memoryLimitBytes = 512 * MIB, fileAccess = false, tempDirectory } = options;
  expect(typeof client?.listTopics === "function", "The first argument of openSql must be a connected client");
  expect(/^[-=:.\w]+\/[-=:.\w]+$/.test(namespace), 'The namespace must look like "tenant/namespace"');
  expect(
    Number.isSafeInteger(memoryLimitBytes) && memoryLimitBytes >= 64 * MIB,
    "memoryLimitBytes must be a whole number, and at least 64 MiB",
  );
  expect(typeof fileAccess === "boolean", "fileAccess must be true or false");
  expect(tempDirectory === undefined || typeof tempDirectory === "string", "tempDirectory must be a path");
  return { namespace, memoryLimitBytes, fileAccess, tempDirectory };
}

export function checkQueryOptions({ params = [], clockSkewMs = 0, onProgress }: QueryOptions): void {
  expect(Number.isFinite(clockSkewMs) && clockSkewMs >= 0, "clockSkewMs must be a number from 0");
  expect(onProgress === undefined || typeof onProgress === "function", "onProgress must be a function");
  expect(
    typeof params === "object" && params !== null && Object.values(params).every(isParameter),
    "params must be a list or an object of strings, numbers, bigints, booleans, valid dates, bytes and nulls",
  );
}

function isParameter(value: unknown): boolean {
  if (value instanceof Date) return !Number.isNaN(value.getTime());
  return (
    value === null || value instanceof Uint8Array || ["string", "number", "bigint", "boolean"].includes(typeof value)
  );
}

function expect(valid: boolean, message: string): void {
  if (!valid) throw new PulsekitError("INVALID_OPTION", message);
}
