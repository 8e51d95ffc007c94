import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { cached } from "./cache.ts";
import { requireProgram, run } from "./process.ts";

// Debian's /usr/sbin/rabbitmq-server is a wrapper that switches user and uses system folders.
const DEBIAN_BIN = "usr/lib/rabbitmq/bin";
const ERLANG_ROOT = "usr/lib/erlang";
const REMEDY = "Install RabbitMQ (`brew install rabbitmq`), or set AMQP_URL to a running one.";

/** A PATH with `rabbitmq-server`, `erl` and `epmd`: the machine's own if it has them, or else a copy in the cache. */
export async function rabbitMqPath(): Promise<string> {
  const folders = [join("/", DEBIAN_BIN), ...(process.env.PATH ?? "").split(delimiter)];
  if (!folders.some((folder) => existsSync(join(folder, "rabbitmq-server")))) {
    const root = join(await cached("rabbitmq", unpackDebianPackages), "root");
    folders.unshift(join(root, DEBIAN_BIN), join(root, ERLANG_ROOT, "bin"));
  }
  return folders.join(delimiter);
}

/** Downloads and unpacks, with no install: that needs no root, and would start a service on every interface. */
async function unpackDebianPackages(directory: string): Promise<void> {
  const apt = requireProgram("apt-get", REMEDY);
  const unpacker = requireProgram("dpkg-deb", REMEDY);
  console.error(`Fetching RabbitMQ (once) into ${directory}`);
  const [state, root] = [join(directory, "apt"), join(directory, "root")];
  const archives = join(state, "archives");
  for (const folder of ["lists", "archives"]) await mkdir(join(state, folder, "partial"), { recursive: true });
  const own = [`Dir::State::Lists=${join(state, "lists")}`, `Dir::Cache=${state}`, "Debug::NoLocking=1"];
  const flags = ["-qq", ...own.flatMap((setting) => ["-o", setting])];
  await run([apt, ...flags, "update"]);
  await run([apt, ...flags, "install", "--download-only", "--no-install-recommends", "rabbitmq-server"]);
  for (const name of (await readdir(archives)).filter((name) => name.endsWith(".deb"))) {
    await run([unpacker, "--extract", join(archives, name), root]);
  }
  await rm(state, { recursive: true });

  // Erlang's start script has its home written in. It is absent if the machine already has Erlang.
  const script = join(root, ERLANG_ROOT, "bin", "erl");
  if (!existsSync(script)) return;
  const relocated = (await readFile(script, "utf8")).replaceAll(`ROOTDIR=/${ERLANG_ROOT}`, 'ROOTDIR="${0%/bin/erl}"');
  await writeFile(script, relocated);
}
