/**
 * Loads an optional prebuilt package. Returns `undefined` if it is not installed or does not run.
 *
 * It uses `require`, because `import` makes Node scan the package's source for exports, which costs a new process about
 * 60 ms of CPU. A bundle lacks the `#require-optional` file, so there it falls back to `import`.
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
