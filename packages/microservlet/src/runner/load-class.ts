import { dirname, isAbsolute, resolve } from "node:path";
import { describeError } from "@pulsekit/contracts";
import { ConfigError } from "../config/config-error.ts";
import type { MicroservletConfig } from "../config/runner-config.ts";
import type { MicroservletClass } from "../microservlet.ts";

/** Modules to use when the config file's folder has none of that name. */
export type FallbackModules = Readonly<Record<string, () => Promise<unknown>>>;

interface ModuleLoader {
  readonly load: (entry: MicroservletConfig) => Promise<MicroservletClass>;
  readonly importModule: (name: string) => Promise<unknown>;
}

/** Loads JavaScript, and TypeScript on a Node that cannot. Modules that several microservlets import load once. */
export async function moduleLoader(configFile: string, fallbacks: FallbackModules): Promise<ModuleLoader> {
  const { createJiti } = await import("jiti");
  const jiti = createJiti(resolve(configFile), { fsCache: false, interopDefault: false, sourceMaps: true });

  const load: ModuleLoader["load"] = async (entry) => {
    const { module } = entry;
    const fail = (problem: string, cause?: unknown): ConfigError =>
      new ConfigError(entry.locate("microservletClass"), problem, cause);
    // Try the name as written, then a file next to the config file, then a Java-style dotted name as folders.
    const candidates =
      isAbsolute(module) || module.startsWith(".")
        ? [module]
        : [module, `./${module}`, `./${module.replaceAll(".", "/")}`];
    const found = candidates.map((name) => jiti.esmResolve(name, { try: true })).find((url) => url !== undefined);
    const loadModule =
      found !== undefined ? () => jiti.import(found) : Object.hasOwn(fallbacks, module) ? fallbacks[module] : undefined;
    if (loadModule === undefined)
      throw fail(
        `cannot find ${module} from ${dirname(resolve(configFile))}. Give a path such as ./my-service.ts, or an installed package`,
      );

    const exported = await loadModule().catch((error: unknown) => {
      throw fail(`${module} failed to load: ${describeError(error)}`, error);
    });
    const microservletClass = findClass(exported);
    if (microservletClass === undefined)
      throw fail(`${module} must export its class as the default, or export just one class`);
    return microservletClass;
  };
  return { load, importModule: (name) => jiti.import(name) };
}

function findClass(exported: unknown): MicroservletClass | undefined {
  if (isClass(exported)) return exported;
  if (typeof exported !== "object" || exported === null) return undefined;
  // CommonJS that was compiled from an ES module has its default export nested in a second `default`.
  const preferred = "default" in exported && exported.default !== exported ? findClass(exported.default) : undefined;
  const classes = new Set(Object.values(exported).filter(isClass));
  return preferred ?? (classes.size === 1 ? [...classes][0] : undefined);
}

function isClass(value: unknown): value is MicroservletClass {
  if (typeof value !== "function" || value.prototype === undefined) return false;
  return (
    /^class\b/.test(Function.prototype.toString.call(value)) ||
    ["init", "process"].some((name) => name in value.prototype)
  );
}
