// `npm run screenshots` takes the README's picture of the console. Given a folder, it saves a picture of every screen
// there instead, in both themes.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { launchBrowser, type Page, startDemoConsole } from "./index.ts";

const ORDERS = "topic=persistent://public/default/orders";
const BY_CITY = encodeURIComponent(
  "select city, count(*) as orders, sum(quantity) as items\nfrom orders\ngroup by city order by orders desc",
);
/** The time that a live chart spans at first. */
const CHART_MS = 31_000;

interface Screen {
  readonly address: string;
  /** A selector that matches once the screen has its data. */
  readonly ready: string;
  readonly act?: (page: Page) => Promise<unknown>;
}

const click = (selector: string, next: string) => async (page: Page) => {
  await page.locator(selector).first().click();
  await page.locator(next).first().waitFor();
};
const TOPIC: Screen = { address: `topic/subscriptions?${ORDERS}`, ready: ".subscription", act: () => sleep(CHART_MS) };

const SCREENS: Readonly<Record<string, Screen>> = {
  topic: TOPIC,
  peek: { address: `topic/subscriptions?${ORDERS}&peek=audit`, ready: ".message-card" },
  reset: { address: TOPIC.address, ready: ".subscription", act: click("text=Reset…", "dialog") },
  settings: { address: `topic/settings?${ORDERS}`, ready: "details" },
  messages: { address: `topic/messages?${ORDERS}`, ready: "tbody a", act: click("tbody a", ".panel pre") },
  send: {
    address: `topic/messages?${ORDERS}&from=earliest`,
    ready: "tbody a",
    act: async (page) => {
      await click("tbody a", ".panel pre")(page);
      await click("text=Edit and send…", "dialog")(page);
    },
  },
  tail: { address: `topic/messages?${ORDERS}&live=1`, ready: "tbody tr:nth-child(20)" },
  "dead-letters": { address: `topic/dead-letters?${ORDERS}&subscription=billing`, ready: "tbody a" },
  "dead-letter": { address: `topic/dead-letters?${ORDERS}`, ready: "tbody a", act: click("tbody a", ".panel pre") },
  replay: {
    address: `topic/dead-letters?${ORDERS}`,
    ready: "tbody a",
    act: click("text=Replay all", "dialog .notice"),
  },
  table: {
    address: "topic/table?topic=persistent://public/default/stock",
    ready: "tbody a",
    act: click("tbody a", ".message-card"),
  },
  segments: { address: "topic/subscriptions?topic=topic://shop/web/clicks", ready: ".range" },
  overview: { address: "", ready: "text=letters waiting" },
  "dead-letter-topics": { address: "dead-letters", ready: "tbody a" },
  "sql-empty": { address: "sql", ready: ".empty" },
  sql: { address: `sql?q=${encodeURIComponent("select * from orders limit 100")}`, ready: "tbody td" },
  "sql-chart": { address: `sql?q=${BY_CITY}&view=chart&live=1`, ready: "canvas" },
  services: { address: "services?namespace=prices:v1", ready: "tbody a", act: () => sleep(6000) },
  missing: { address: "topic/subscriptions?topic=nowhere", ready: "[role=alert]" },
};

const [folder] = process.argv.slice(2);
const main = join(dirname(createRequire(import.meta.url).resolve("@pulsekit/cli/package.json")), "dist", "main.js");
const [demo, browser] = await Promise.all([startDemoConsole([process.execPath, main]), launchBrowser()]);
try {
  const page = await browser.newPage({ viewport: { width: 1360, height: 800 }, deviceScaleFactor: folder ? 1 : 1.5 });
  page.on("pageerror", (error) => console.error(error));
  for (const [name, { address, ready, act }] of Object.entries(folder ? SCREENS : { topic: TOPIC })) {
    await page.goto(`${demo.url}#/${address}`);
    await page.locator(ready).first().waitFor();
    await act?.(page);
    await page.mouse.move(0, 0);
    for (const colorScheme of folder ? (["dark", "light"] as const) : (["light"] as const)) {
      const path = folder
        ? join(folder, `${name}-${colorScheme}.png`)
        : fileURLToPath(new URL("../../../docs/console.png", import.meta.url));
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path });
      console.log(path);
    }
    await page.keyboard.press("Escape");
  }
} finally {
  await Promise.all([browser.close(), demo.close()]);
}
