import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { basename, delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { cached } from "./cache.ts";
import { type Artifact, resolveJars } from "./jars.ts";
import { findJdk } from "./jdk.ts";
import { type Command, type RunOptions, run } from "./process.ts";

export interface JavaOptions {
  /** The Pulsar release. Default: PULSAR_VERSION, or else 4.2.4. */
  readonly version?: string | undefined;
  /** Use the JVM's full compiler and collector, as a benchmark must. Default false: quick to start, light on cores. */
  readonly fullSpeed?: boolean | undefined;
}

const OPENED_PACKAGES = [
  "java.base/java.io",
  "java.base/java.net",
  "java.base/java.nio",
  "java.base/java.util.zip",
  "java.base/sun.net",
  "java.base/jdk.internal.misc",
  "java.base/jdk.internal.platform",
  "java.management/sun.management",
  "jdk.management/com.sun.management.internal",
];

/** `java` with Pulsar's jars and the flags that they need. The caller appends a main class. */
export async function jvm(
  { version, artifact, fullSpeed = false }: JavaOptions & { readonly artifact?: Artifact },
  ...classFolders: string[]
): Promise<Command> {
  const jars = await resolveJars(version, artifact);
  const jdk = await findJdk(jars.javaVersion);
  return [
    jdk.java,
    "-Xmx1g",
    "-XX:MaxDirectMemorySize=1g",
    ...(fullSpeed ? [] : ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]),
    ...OPENED_PACKAGES.map((name) => `--add-opens=${name}=ALL-UNNAMED`),
    "--enable-native-access=ALL-UNNAMED",
    // Without this flag, Netty cannot use direct memory access on Java 23 and later.
    ...(jdk.version >= 23 ? ["--sun-misc-unsafe-memory-access=allow"] : []),
    "-Dfile.encoding=UTF-8",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Djava.net.preferIPv4Stack=true",
    `-Dlog4j.configurationFile=${jars.logConfiguration}`,
    "-cp",
    [...classFolders, jars.classPath].join(delimiter),
  ];
}

/**
 * The command that runs a `.java` file of the default package with the official client and admin. The file may use
 * the others in its folder. It is compiled once for each release and each state of that folder.
 */
export async function javaProgram(source: string | URL, options: JavaOptions = {}): Promise<Command> {
  const path = source instanceof URL ? fileURLToPath(source) : source;
  const folder = dirname(path);
  const { classPath, javaVersion } = await resolveJars(options.version);
  const { javac } = await findJdk(javaVersion);
  const hash = createHash("sha256").update(javac).update(classPath);
  for (const name of (await readdir(folder, { recursive: true })).filter((name) => name.endsWith(".java")).sort()) {
    hash.update(name).update(await readFile(join(folder, name)));
  }
  const main = basename(path, ".java");
  const classes = await cached(join("classes", `${main}-${hash.digest("hex").slice(0, 16)}`), async (output) => {
    await run([javac, "-proc:none", "-encoding", "UTF-8", "-cp", classPath, "-sourcepath", folder, "-d", output, path]);
  });
  return [...(await jvm(options, classes)), main];
}

/** Runs {@link javaProgram} to its end and returns its stdout. */
export async function runJava(
  source: string | URL,
  args: readonly string[] = [],
  options: JavaOptions & RunOptions = {},
): Promise<string> {
  return run([...(await javaProgram(source, options)), ...args], options);
}
