import { cp, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PreciseDate } from "@pulsekit/schema";
import { installProtoc, run, runJava } from "@pulsekit/testbed";

export interface Case {
  readonly kind: "avro" | "json" | "avro-class" | "json-class" | "native" | "older";
  readonly name: string;
  readonly topic: string;
  readonly seed: number;
  /** An Avro document or a `.proto` file. Java makes that of a class. */
  readonly definition?: string;
  readonly evolved?: string;
}

/** Java's readings of one message, by name. */
export type Readings = Record<string, unknown>;

/** What stands for a value that Java, or Pulsekit, refuses to read. */
export const REFUSED = "refused";

const SPELLINGS = {
  $bigint: BigInt,
  $number: Number,
  $bytes: (hex: string) => Buffer.from(hex, "hex"),
  $date: (nanos: string) =>
    BigInt(nanos) % 1_000_000n === 0n ? new Date(Number(BigInt(nanos) / 1_000_000n)) : new PreciseDate(BigInt(nanos)),
  $refused: () => REFUSED,
};

function unspell(_: string, value: unknown): unknown {
  const [key] = typeof value === "object" && value !== null ? Object.keys(value) : [];
  return key?.startsWith("$") ? SPELLINGS[key](value[key]) : value;
}

/** ValuePeer.java, in a folder where protoc has put the classes and descriptors that it needs. */
export async function preparePeer(url: string, cases: readonly Case[], count: number) {
  const folder = await mkdtemp(join(tmpdir(), "pulsekit-values-"));
  const close = () => rm(folder, { recursive: true });
  try {
    await cp(import.meta.dirname, folder, { recursive: true });
    await writeFile(join(folder, "cases.json"), JSON.stringify(cases));
    for (const { name, definition, evolved } of cases.filter(({ kind }) => kind === "native")) {
      await writeFile(join(folder, `${name}.proto`), definition);
      await writeFile(join(folder, `${name}_evolved.proto`), evolved);
    }
    const protoc = await installProtoc();
    const sources = (await readdir(folder)).filter((name) => name.endsWith(".proto"));
    await run([protoc, "--java_out=.", "older2.proto", "older3.proto"], { cwd: folder });
    await run([protoc, "--include_imports", "--descriptor_set_out=descriptors.bin", ...sources], { cwd: folder });
  } catch (error) {
    await close();
    throw error;
  }
  return {
    close,
    async run(step: "write" | "reread"): Promise<Readings[][]> {
      const output = await runJava(join(folder, "ValuePeer.java"), [url, folder, String(count), step]);
      return output
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line, unspell));
    },
  };
}
