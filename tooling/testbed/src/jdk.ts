import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { installProgram } from "./conda.ts";

const DEBIAN_JDKS = "/usr/lib/jvm";

export interface Jdk {
  readonly java: string;
  readonly javac: string;
  /** The major version, such as 21. */
  readonly version: number;
}

/** The JDK that a `javac` belongs to. The `release` file at its root has the version, which saves starting a JVM. */
function jdkOf(compiler: string): Jdk | undefined {
  if (!existsSync(compiler)) return undefined;
  const javac = realpathSync(compiler);
  const release = join(javac, "..", "..", "release");
  const version = existsSync(release) && /^JAVA_VERSION="(\d+)/m.exec(readFileSync(release, "utf8"))?.[1];
  return version ? { javac, java: join(javac, "..", "java"), version: Number(version) } : undefined;
}

/** The first JDK that is new enough, from JAVA_HOME, the PATH and /usr/lib/jvm. Failing those, one from conda-forge. */
export async function findJdk(oldest: number): Promise<Jdk> {
  const { JAVA_HOME: home, PATH: path = "" } = process.env;
  const folders = [
    ...(home ? [join(home, "bin")] : []),
    ...path.split(delimiter),
    ...(existsSync(DEBIAN_JDKS) ? readdirSync(DEBIAN_JDKS).map((name) => join(DEBIAN_JDKS, name, "bin")) : []),
  ];
  const found = folders.map((folder) => jdkOf(join(folder, "javac"))).find((jdk) => jdk && jdk.version >= oldest);
  if (found) return found;
  const missing = `Found no JDK ${oldest} or later, and could not fetch one. Install it, and set JAVA_HOME.`;
  const installed = await installProgram("javac", "openjdk", String(oldest)).then(jdkOf, (cause: unknown) => {
    throw new Error(missing, { cause });
  });
  if (!installed) throw new Error(missing);
  return installed;
}
