import type { ServiceContract } from "@pulsekit/bus";
import { describeError, PulsekitError } from "@pulsekit/contracts";
import type { HostContext } from "@pulsekit/microservlet";

export function isService(value: unknown): value is ServiceContract {
  return typeof value === "object" && value !== null && "namespace" in value && "isError" in value;
}

/**
 * Loads the service that a reference such as `"./contracts.ts#prices"` names. The export's name may be left out if the
 * module exports only one service.
 */
export async function findService(
  reference: string,
  importModule: HostContext["importModule"],
): Promise<ServiceContract> {
  const refusal = (problem: string, cause?: unknown): PulsekitError =>
    new PulsekitError("INVALID_CONFIG", `The service ${reference} of a route ${problem}`, { cause });
  if (importModule === undefined) throw refusal("is a name, which only a runner can load. Give the definition itself");
  const [, module = reference, name] = /^(.+)#([\w$]+)$/.exec(reference) ?? [];
  const exported = await importModule(module).catch((cause: unknown) => {
    throw refusal(`failed to load: ${describeError(cause).split("\n", 1).join("")}`, cause);
  });
  // A CommonJS module may have its exports under `default`.
  const members = Object(exported) as Record<string, unknown>;
  const all = { ...(Object(members.default) as object), default: exported, ...members };
  const services = Object.entries<unknown>(all).filter((entry): entry is [string, ServiceContract] =>
    isService(entry[1]),
  );
  const [found, rival] = new Set(
    services.flatMap(([key, service]) => (name === undefined || key === name ? [service] : [])),
  );
  if (found !== undefined && rival === undefined) return found;
  if (services.length === 0) throw refusal(`is not there: ${module} exports nothing from defineService`);
  throw refusal(`must be one of ${services.map(([key]) => `"${module}#${key}"`).join(", ")}`);
}
