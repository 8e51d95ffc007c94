import { readFile } from "node:fs/promises";
import { accessibilityProblems, type Browser, launchBrowser, type Page } from "@pulsekit/browser";
import { afterAll, beforeAll, expect } from "vitest";
import { eventually } from "#harness";
import { withConsole } from "../../test/console/calls.ts";

let browser: Browser;

/** Call it once in a file. */
export function useBrowser(): void {
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());
}

/** What the browser logs when a test has taken the server away, or the server has refused a call. */
const FAILED_REQUEST = /^Failed to load resource|Failed to fetch dynamically imported module/;

/** Adds `open(url)`. A page fails its test if it throws, breaks its security policy, or asks another host for anything. */
export function withPages(base) {
  return withConsole(base).extend({
    open: async ({ own: _ }, use) => {
      const context = await browser.newContext({ viewport: { width: 1360, height: 800 }, reducedMotion: "reduce" });
      context.setDefaultTimeout(60_000);
      const problems: string[] = [];
      await use(async (url: string) => {
        const page = await context.newPage();
        page.on("pageerror", (error) => problems.push(String(error)));
        page.on("dialog", (dialog) => problems.push(`A script has opened a dialog: ${dialog.message()}`));
        page.on(
          "request",
          (request) => new URL(request.url()).origin === new URL(url).origin || problems.push(request.url()),
        );
        page.on(
          "console",
          (line) => line.type() !== "error" || FAILED_REQUEST.test(line.text()) || problems.push(line.text()),
        );
        await page.goto(url);
        return page;
      });
      await context.close();
      expect(problems).toEqual([]);
    },
  });
}

export const view = (url, tab, topic, more = "") => `${url}#/topic/${tab}?topic=${topic}${more}`;
export const untilText = (locator, text) =>
  eventually(async () => expect(await locator.allTextContents()).toEqual(text), { timeoutMs: 60_000 });
export const shows = (scope, text) => scope.getByText(text).first().waitFor();
export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).first().click();
export const follow = (scope, name) => scope.getByRole("link", { name, exact: true }).first().click();

export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    expect(await accessibilityProblems(page), `${colorScheme} ${page.url().split("#")[1]}`).toEqual([]);
  }
}

export async function downloadOf(page: Page, button: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFile(await download.path());
}
