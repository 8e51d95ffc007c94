/**
 * Loads an optional prebuilt package, or gives `undefined` where it is not installed or does not run. To `import` one,
 * Node would first search its source for exports, which costs a new process some 60 ms of CPU. So it is required,
 * except in a bundle, which lacks the file for that.
 */
export async function loadAccelerator<Module>(name: string): Promise<Module | undefined> {
  const require = await importIfPresent<(name: string) => Module>("#require-optional");
  try {
    return require ? require(name) : await importIfPresent<Module>(name);
  } catch {
    return undefined;
  }
}

/** The name is a parameter so that bundlers, which cannot inline a native file, leave the import alone. */
async function importIfPresent<Module>(name: string): Promise<Module | undefined> {
  try {
    const loaded = (await import(name)) as Module & { default?: Module };
    return loaded.default ?? loaded;
  } catch {
    return undefined;
  }
}
