import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { MIN_ROUNDS } from "./statistics.ts";

export const USAGE = `Usage: npm run bench -- [options]

  --rows A,B     only the scenarios whose names start with one of these, and the suites of these names;
                 "none" measures nothing, for use with --keep
  --peers A,B    only these peers, such as npm,cpp,java; "none" measures Pulsekit alone
  --rounds N     measurements of each contender (default 5, the fewest that give a 90% interval)
  --scale X      multiplies message counts and warm-up (default 1); 0.01 is a smoke run
  --out FOLDER   for results.json, results.md and chart.svg (default tooling/bench/results)
  --keep         keeps that folder's earlier results for the scenarios that do not run
  --resume       like --keep, and runs only the scenarios that lack sound results there at this scale and these rounds
  --write-docs   rewrites docs/performance.md, its chart and the README's table, for the suites that are whole
  --profile      writes a CPU profile of each Node worker to that folder
  --list         prints the suites, their scenarios and their contenders
`;

export interface Options {
  readonly rows: readonly string[] | undefined;
  readonly peers: readonly string[] | undefined;
  readonly rounds: number;
  readonly scale: number;
  readonly out: string;
  readonly keep: boolean;
  readonly resume: boolean;
  readonly writeDocs: boolean;
  readonly profile: boolean;
  readonly list: boolean;
  readonly help: boolean;
}

export function parseOptions(args: readonly string[]): Options {
  const flag = { type: "boolean", default: false } as const;
  const { values } = parseArgs({
    args: args.filter((arg) => arg !== "--"),
    options: {
      rows: { type: "string" },
      peers: { type: "string" },
      rounds: { type: "string", default: String(MIN_ROUNDS) },
      scale: { type: "string", default: "1" },
      out: { type: "string", default: fileURLToPath(new URL("../results", import.meta.url)) },
      keep: flag,
      resume: flag,
      "write-docs": flag,
      profile: flag,
      list: flag,
      help: flag,
    },
  });
  const [rounds, scale] = [Number(values.rounds), Number(values.scale)];
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error("--rounds must be a whole number from 1.");
  if (!Number.isFinite(scale) || scale <= 0) throw new Error("--scale must be a number above 0.");
  return {
    ...values,
    rows: values.rows === "none" ? [] : values.rows?.split(","),
    peers: values.peers === "none" ? [] : values.peers?.split(","),
    rounds,
    scale,
    out: resolve(process.env.INIT_CWD ?? "", values.out),
    keep: values.keep || values.resume,
    writeDocs: values["write-docs"],
  };
}
