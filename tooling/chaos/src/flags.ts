import { parseArgs } from "node:util";

/** Reads `--name N` for each of `defaults`. Wrong usage ends the process with status 2. */
export function readFlags<Name extends string>(defaults: Record<Name, number>): Record<Name, number> {
  const options = Object.fromEntries(Object.keys(defaults).map((name) => [name, { type: "string" } as const]));
  try {
    const given = Object.entries(parseArgs({ options }).values).map(([name, text]) => {
      if (!/^\d+$/.test(String(text))) throw new Error(`--${name} takes a whole number, not "${String(text)}".`);
      return [name, Number(text)] as const;
    });
    return { ...defaults, ...Object.fromEntries(given) };
  } catch (error) {
    const flags = Object.entries(defaults).map(([name, value]) => `--${name} ${String(value)}`);
    console.error(`${(error as Error).message}\nThe flags, with their defaults: ${flags.join(" ")}`);
    return process.exit(2);
  }
}
