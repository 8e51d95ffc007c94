import { spawn } from "node:child_process";
import { startBroker } from "@pulsekit/broker";
import { noop } from "@pulsekit/support";
import { withConsole } from "../console/with-console.ts";
import { writeNote, writeOut } from "../terminal/output.ts";
import { startSampleShop } from "./sample-shop.ts";

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "rundll32" };

export async function runConsoleDemo(signal: AbortSignal): Promise<void> {
  const broker = await startBroker();
  try {
    const flags = { url: broker.url, adminUrl: broker.adminUrl };
    await withConsole(flags, { name: "demo", signal }, async ({ url, client, admin }) => {
      const shop = await startSampleShop(client, admin);
      try {
        await writeOut(`${url}\n`);
        writeNote("Open that URL: a sample shop is running on a broker inside this process. Ctrl-C stops it.");
        writeNote("The subscription billing has dead-lettered some orders. Find out why, and replay them.");
        if (process.stdout.isTTY) openInBrowser(url);
        await shop.trade(signal);
      } finally {
        await shop.close();
      }
    });
  } finally {
    await broker.close();
  }
}

/** Fails silently without a desktop. The user can still open the printed URL. */
function openInBrowser(url: string): void {
  const args = process.platform === "win32" ? ["url.dll,FileProtocolHandler", url] : [url];
  spawn(OPENERS[process.platform] ?? "xdg-open", args, { stdio: "ignore", detached: true })
    .on("error", noop)
    .unref();
}
