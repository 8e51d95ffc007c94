import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { cached } from "./cache.ts";
import { requireProgram, run } from "./process.ts";

const DEFAULT_VERSION = "4.2.4";

// Importing Pulsar's parent keeps Netty, Jackson and RocksDB at the versions that it was released with.
const pom = (version: string) => `<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>local</groupId><artifactId>broker-jars</artifactId><version>0</version>
  <dependencyManagement><dependencies>
    <dependency>
      <groupId>org.apache.pulsar</groupId><artifactId>pulsar</artifactId><version>${version}</version>
      <type>pom</type><scope>import</scope>
    </dependency>
  </dependencies></dependencyManagement>
  <dependencies>
    <dependency>
      <groupId>org.apache.pulsar</groupId><artifactId>pulsar-broker</artifactId><version>${version}</version>
    </dependency>
    <dependency><groupId>org.apache.logging.log4j</groupId><artifactId>log4j-core</artifactId></dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>${version.startsWith("3.0.") ? "log4j-slf4j-impl" : "log4j-slf4j2-impl"}</artifactId>
    </dependency>
  </dependencies>
</project>
`;

const LOG_TO_STDERR = `appender.out.type=Console
appender.out.name=out
appender.out.target=SYSTEM_ERR
appender.out.layout.type=PatternLayout
appender.out.layout.pattern=%d{HH:mm:ss.SSS} %-5p %c{1} %m%n
rootLogger.level=\${sys:log.level:-warn}
rootLogger.appenderRef.out.ref=out
`;

export interface Jars {
  readonly classPath: string;
  readonly logConfiguration: string;
}

/** Apache Pulsar's broker, client and admin jars, resolved by Maven on first use. */
export async function resolveJars(version: string = process.env.PULSAR_VERSION || DEFAULT_VERSION): Promise<Jars> {
  if (!/^\d+(\.\d+)+$/.test(version))
    throw new Error(`"${version}" is not a Pulsar version such as ${DEFAULT_VERSION}.`);
  const directory = await cached(`pulsar-${version}`, async (cwd) => {
    const maven = requireProgram("mvn", "Install Maven (`apt install maven`, `brew install maven`) to fetch Pulsar.");
    console.error(`Fetching Apache Pulsar ${version} (about 240 MB, once) into ${cwd}`);
    await writeFile(join(cwd, "pom.xml"), pom(version));
    await writeFile(join(cwd, "log4j2.properties"), LOG_TO_STDERR);
    const copy = ["-DincludeScope=runtime", "-DoutputDirectory=lib", "-Dmdep.prependGroupId=true"];
    await run([maven, "-B", "-q", "dependency:copy-dependencies", ...copy], { cwd });
  });
  return { classPath: join(directory, "lib", "*"), logConfiguration: join(directory, "log4j2.properties") };
}
