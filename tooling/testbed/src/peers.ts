// The official C++, Node and Python clients, from conda-forge and npm. Each is installed on first use (Linux x86-64).
import { existsSync } from "node:fs";
import { mkdir, readdir, realpath, rename, writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { basename, join, resolve } from "node:path";
import { cached } from "./cache.ts";
import { createCondaPrefix } from "./conda.ts";
import { requireProgram, run } from "./process.ts";

const LIBPULSAR = "4.1.0";
const NODE_CLIENT = "1.18.0";
const PULSAR_FLEX = "1.1.1";
const PYTHON_CLIENT = "3.10.0";

export interface CppPeer {
  /** For `g++`, after the source files: where the headers and the library are, now and at run time. */
  readonly flags: readonly string[];
  readonly prefix: string;
}

export interface NodePeer {
  /** Holds `pulsar-client`, and the pure JavaScript `pulsar-flex`. Use it as NODE_PATH, or `require` a folder in it. */
  readonly nodeModules: string;
}

export interface PythonPeer {
  /** An interpreter that can `import pulsar`, with Avro. */
  readonly python: string;
}

/** Node has loaded the system's libstdc++, which may be too old. Under another name, conda's loads beside it. */
async function renameStandardLibrary(prefix: string): Promise<void> {
  const [original, renamed] = ["libstdc++.so.6", "libstdc++-conda.so.6"];
  const patchelf = join(prefix, "bin", "patchelf");
  const cwd = join(prefix, "lib");
  await run([patchelf, "--set-soname", renamed, "--output", renamed, original], { cwd });
  const linked = (await run(["ldd", "libpulsar.so"], { cwd })).match(/(?<=^\s*)lib\S+/gm) ?? [];
  for (const name of ["libpulsar.so", ...linked].filter((name) => existsSync(join(cwd, name)))) {
    const library = await realpath(join(cwd, name));
    if (!(await run([patchelf, "--print-needed", library])).includes(original)) continue;
    await run([patchelf, "--replace-needed", original, renamed, "--output", `${library}.new`, library]);
    await rename(`${library}.new`, library);
  }
}

export async function installCppPeer(): Promise<CppPeer> {
  const directory = await cached(`peer-cpp-${LIBPULSAR}`, async (directory) => {
    await createCondaPrefix(directory, [`libpulsar=${LIBPULSAR}`, "patchelf"]);
    await renameStandardLibrary(join(directory, "env"));
  });
  const prefix = join(directory, "env");
  const lib = join(prefix, "lib");
  return { prefix, flags: [`-I${join(prefix, "include")}`, join(lib, "libpulsar.so"), `-Wl,-rpath,${lib}`] };
}

export async function installPythonPeer(): Promise<PythonPeer> {
  // A prefix of its own, as this client pins an older libpulsar.
  const directory = await cached(`peer-python-${PYTHON_CLIENT}`, (directory) =>
    createCondaPrefix(directory, [`pulsar-client=${PYTHON_CLIENT}`, "fastavro"]),
  );
  return { python: join(directory, "env", "bin", "python") };
}

/** The package's own install script downloads a binary from outside the registry, so we compile its addon. */
async function compileAddon(nodeModules: string, cpp: CppPeer): Promise<void> {
  const compiler = requireProgram("g++", "Install g++ (`apt install g++`) to build the official Node client.");
  const headers = process.env.NODE_INCLUDE ?? resolve(process.execPath, "../../include/node");
  if (!existsSync(join(headers, "node_api.h"))) throw new Error(`No node_api.h in ${headers}. Set NODE_INCLUDE.`);
  const cwd = join(nodeModules, "pulsar-client");
  const flags = [
    ...["-c", "-std=gnu++17", "-O3", "-fPIC", "-fvisibility=hidden", "-w"],
    ...["-DNAPI_VERSION=4", "-DNODE_GYP_MODULE_NAME=pulsar"],
    // The one function that this libpulsar lacks. Its messages therefore never say that they were replicated.
    "-Dpulsar_message_get_replicated_from(m)=((const char*)0)",
    ...[headers, join(nodeModules, "node-addon-api"), join(cpp.prefix, "include")].map((folder) => `-I${folder}`),
  ];
  const sources = (await readdir(join(cwd, "src"))).filter((name) => name.endsWith(".cc"));
  const queue = sources.values();
  await Promise.all(
    Array.from({ length: availableParallelism() }, async () => {
      for (const source of queue) await run([compiler, ...flags, join("src", source)], { cwd });
    }),
  );
  await mkdir(join(cwd, "lib", "binding"), { recursive: true });
  const objects = sources.map((source) => `${basename(source, ".cc")}.o`);
  await run([compiler, "-shared", "-o", "lib/binding/pulsar.node", ...objects, ...cpp.flags], { cwd });
  await run([process.execPath, "GenCertFile.js"], { cwd });
}

export async function installNodePeer(): Promise<NodePeer> {
  const cpp = await installCppPeer();
  const directory = await cached(`peer-node-${NODE_CLIENT}-${PULSAR_FLEX}-${LIBPULSAR}`, async (cwd) => {
    console.error(`Building pulsar-client ${NODE_CLIENT} (once) in ${cwd}`);
    const dependencies = { "pulsar-client": NODE_CLIENT, "pulsar-flex": PULSAR_FLEX };
    await writeFile(join(cwd, "package.json"), JSON.stringify({ private: true, dependencies }));
    await run(["npm", "install", "--prefix", cwd, "--ignore-scripts", "--no-audit", "--no-fund"], { cwd });
    await compileAddon(join(cwd, "node_modules"), cpp);
    await run([process.execPath, "-e", 'require("pulsar-client").MessageId.earliest()'], { cwd });
  });
  return { nodeModules: join(directory, "node_modules") };
}
