import { once } from "node:events";
import { createInterface } from "node:readline";
import { type Command, requireProgram, spawnTethered, terminate } from "@pulsekit/testbed";
import axe from "axe-core";
import { type Browser, chromium, type Page } from "playwright-core";

export type { Browser, Page };

/** Starts the Chromium that `CHROMIUM` names, or else the one on the PATH. */
export function launchBrowser(): Promise<Browser> {
  const remedy = "Install Debian's package chromium, or name your browser in the variable CHROMIUM.";
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? requireProgram("chromium", remedy),
    args: ["--disable-gpu"],
  });
}

/** The accessibility problems that axe finds in the page as it is now, by WCAG 2.2 AA and axe's best practices. */
export async function accessibilityProblems(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    "axe.run({ preload: false, rules: { 'target-size': { enabled: true } } })",
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target.join(" ")}: ${failureSummary}`),
  );
}

/** Runs `pulsekit demo --console` with the given command, and gives the URL that it prints. */
export async function startDemoConsole(pulsekit: Command): Promise<{ url: string; close(): Promise<void> }> {
  const child = spawnTethered([...pulsekit, "demo", "--console"], { env: { NODE_PATH: undefined } });
  let notes = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => (notes += text));
  const printed = once(createInterface(child.stdout as NodeJS.ReadableStream), "line");
  const [url]: unknown[] = await Promise.race([printed, once(child, "close")]);
  if (typeof url !== "string") throw new Error(`The demo has ended: ${notes}`);
  return { url, close: () => terminate(child, "SIGTERM") };
}
