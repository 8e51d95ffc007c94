/**
 * Loads an optional prebuilt package, or gives `undefined` where it is not installed or does not run.
 * The name is a parameter so that bundlers, which cannot inline a native file, leave the import alone.
 */
export async function loadAccelerator<Module>(name: string): Promise<Module | undefined> {
  try {
    const loaded = (await import(name)) as Module & { default?: Module };
    return loaded.default ?? loaded;
  } catch {
    return undefined;
  }
}
