import { join } from "node:path";
import { freePorts, isListening, spawnTethered, terminate } from "@pulsekit/testbed";
import { vi } from "vitest";
import { folder, tool } from "./project.ts";

/** An empty Verdaccio on loopback. It has no uplink, so it serves only what a test publishes to it. */
export async function startRegistry() {
  const { path, write } = folder();
  const port = await freePorts(1);
  const url = `http://127.0.0.1:${port}/`;
  const config = {
    storage: join(path, "storage"),
    auth: { htpasswd: { file: join(path, "htpasswd") } },
    packages: { "@pulsekit/*": { access: "$all", publish: "$all" } },
    web: { enable: false },
    log: { level: "fatal" },
  };
  write("config.yaml", JSON.stringify(config));
  const flags = ["--config", join(path, "config.yaml"), "--listen", url];
  const server = spawnTethered([...tool("verdaccio/bin/verdaccio"), ...flags], { output: process.stderr.fd });
  await vi.waitUntil(() => isListening(port), { timeout: 120_000, interval: 200 });
  return {
    url,
    /** For a project that installs our packages from here, and all others from its usual registry. */
    npmrc: `@pulsekit:registry=${url}\n`,
    /** npm wants a token before it publishes, though this registry asks for none. */
    token: `${url.slice("http:".length)}:_authToken=none\n`,
    async versionsOf(name: string) {
      const { versions = {} } = await (await fetch(url + name)).json();
      return Object.keys(versions);
    },
    close: () => terminate(server),
  };
}
