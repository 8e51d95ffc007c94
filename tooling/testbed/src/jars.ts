import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { cached } from "./cache.ts";
import { requireProgram, run } from "./process.ts";

const DEFAULT_VERSION = "4.2.4";

/** Which server's jars to fetch. The broker's jars include the client and the admin too. */
export type Artifact = "broker" | "proxy";

/** `group:artifact`, or `group:artifact:version`. */
function dependency(coordinates: string, more = ""): string {
  const [group, artifact, version] = coordinates.split(":");
  const pinned = version ? `<version>${version}</version>` : "";
  return `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId>${pinned}${more}</dependency>`;
}

const importOf = (coordinates: string) => dependency(coordinates, "<type>pom</type><scope>import</scope>");

const pom = (managed: string[], dependencies: string[]) => `<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>local</groupId><artifactId>pulsar-jars</artifactId><version>0</version>
  <dependencyManagement><dependencies>${managed.join("\n")}</dependencies></dependencyManagement>
  <dependencies>${dependencies.join("\n")}</dependencies>
</project>
`;

/** Importing Pulsar's parent POM keeps Netty, Jackson and RocksDB at the versions that Pulsar was released with. */
function pomBefore5(artifact: Artifact, version: string): string {
  const binding = version.startsWith("3.0.") ? "log4j-slf4j-impl" : "log4j-slf4j2-impl";
  return pom(
    [importOf(`org.apache.pulsar:pulsar:${version}`)],
    [
      dependency(`org.apache.pulsar:pulsar-${artifact}:${version}`),
      dependency("org.apache.logging.log4j:log4j-core"),
      dependency(`org.apache.logging.log4j:${binding}`),
    ],
  );
}

/** Pulsar 5 is built with Gradle and has no parent to import, so these are the versions that 5.0.1 names. */
function pomFrom5(artifact: Artifact, version: string): string {
  // Only BookKeeper's table service needs statelib, which asks for a jar of tests. That service stays off.
  const exclusion = "<exclusion><groupId>org.apache.bookkeeper</groupId><artifactId>statelib</artifactId></exclusion>";
  return pom(
    [
      importOf("io.netty:netty-bom:4.2.19.Final"),
      importOf("com.fasterxml.jackson:jackson-bom:2.21.7"),
      importOf("org.apache.logging.log4j:log4j-bom:2.26.1"),
      dependency("org.slf4j:slf4j-api:2.0.18"),
      dependency("com.google.protobuf:protobuf-java:4.36.2"),
      dependency("commons-io:commons-io:2.22.0"),
    ],
    [dependency(`org.apache.pulsar:pulsar-${artifact}:${version}`, `<exclusions>${exclusion}</exclusions>`)],
  );
}

// Pulsar 5 logs a line's details as its context, which %X prints.
const LOG_TO_STDERR = `appender.out.type=Console
appender.out.name=out
appender.out.target=SYSTEM_ERR
appender.out.layout.type=PatternLayout
appender.out.layout.pattern=%d{HH:mm:ss.SSS} %-5p %c{1} %m %X%n
rootLogger.level=\${sys:log.level:-warn}
rootLogger.appenderRef.out.ref=out
`;

export interface Jars {
  readonly classPath: string;
  readonly logConfiguration: string;
  /** The oldest Java that runs them. */
  readonly javaVersion: number;
}

/** The jars of one Apache Pulsar release, resolved by Maven on first use. */
export async function resolveJars(
  version: string = process.env.PULSAR_VERSION || DEFAULT_VERSION,
  artifact: Artifact = "broker",
): Promise<Jars> {
  if (!/^\d+(\.\d+)+$/.test(version))
    throw new Error(`"${version}" is not a Pulsar version such as ${DEFAULT_VERSION}.`);
  const isBefore5 = Number.parseInt(version, 10) < 5;
  const name = artifact === "broker" ? `pulsar-${version}` : `pulsar-${artifact}-${version}`;
  const directory = await cached(name, async (cwd) => {
    const maven = requireProgram("mvn", "Install Maven (`apt install maven`, `brew install maven`) to fetch Pulsar.");
    console.error(`Fetching the ${artifact} of Apache Pulsar ${version} (up to 250 MB, once) into ${cwd}`);
    await writeFile(join(cwd, "pom.xml"), (isBefore5 ? pomBefore5 : pomFrom5)(artifact, version));
    await writeFile(join(cwd, "log4j2.properties"), LOG_TO_STDERR);
    const copy = ["-DincludeScope=runtime", "-DoutputDirectory=lib", "-Dmdep.prependGroupId=true"];
    await run([maven, "-B", "-q", "dependency:copy-dependencies", ...copy], { cwd });
  });
  return {
    classPath: join(directory, "lib", "*"),
    logConfiguration: join(directory, "log4j2.properties"),
    javaVersion: isBefore5 ? 17 : 21,
  };
}
