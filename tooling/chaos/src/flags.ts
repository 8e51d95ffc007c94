import { parseArgs } from "node:util";

/**
 * Reads `--name N` for each number in `defaults`, and `--name` for each boolean. Wrong usage ends the process with
 * status 2.
 */
export function readFlags<Flags extends Record<string, number | boolean>>(defaults: Flags): Flags {
  const options = Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [name, { type: value === false ? "boolean" : "string" } as const]),
  );
  try {
    const given = Object.entries(parseArgs({ options }).values).map(([name, text]) => {
      if (text === true) return [name, true] as const;
      if (!/^\d+$/.test(String(text))) throw new Error(`--${name} takes a whole number, not "${String(text)}".`);
      return [name, Number(text)] as const;
    });
    return { ...defaults, ...Object.fromEntries<number | boolean>(given) };
  } catch (error) {
    const flags = Object.entries(defaults).map(([name, value]) =>
      value === false ? `[--${name}]` : `--${name} ${String(value)}`,
    );
    console.error(`${(error as Error).message}\nThe flags, with their defaults: ${flags.join(" ")}`);
    return process.exit(2);
  }
}
