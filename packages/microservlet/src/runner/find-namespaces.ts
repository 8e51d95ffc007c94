import { describeError } from "@pulsekit/contracts";
import { ConfigError } from "../config/config-error.ts";
import { checkGroups, type MicroservletConfig } from "../config/runner-config.ts";
import { classOf, instantiate } from "../host/registry.ts";
import { type MicroservletClass, NONE } from "../microservlet.ts";

/** A microservlet of a config file, ready to start. */
interface LoadedMicroservlet {
  readonly entry: MicroservletConfig;
  readonly microservletClass: MicroservletClass;
}

/** Fills in the namespace of each typed microservlet whose config block has none, from the service that it serves. */
export function findNamespaces(loaded: readonly LoadedMicroservlet[]): LoadedMicroservlet[] {
  const found = loaded.map((each) => (each.entry.namespace === "" ? withOwnNamespace(each) : each));
  checkGroups(found.map(({ entry }) => entry));
  return found;
}

function withOwnNamespace({ entry, microservletClass }: LoadedMicroservlet): LoadedMicroservlet {
  let instance: InstanceType<MicroservletClass>;
  try {
    instance = instantiate(microservletClass, entry.module);
  } catch (error) {
    const problem = `the constructor of ${entry.module} failed: ${describeError(error)}`;
    throw new ConfigError(entry.locate("microservletClass"), problem, error);
  }
  const namespace = instance.serves?.namespace;
  if (typeof namespace === "string") return { entry: { ...entry, namespace }, microservletClass: classOf(instance) };
  throw new ConfigError(
    entry.locate("microservletNamespace"),
    `missing. Add a line such as microservletNamespace = search:dates:v1, or = ${NONE}`,
  );
}
