import { type Command, Option } from "commander";
import { prepareSetup } from "../admin/prepare-setup.ts";
import { wholeNumber } from "../arguments.ts";
import { interruptible, interruption } from "../interrupt.ts";
import { writeNote, writeOut } from "../terminal/output.ts";

interface DevFlags {
  readonly port: number;
  readonly httpPort: number;
  readonly memoryLimit?: number;
  readonly data?: string;
  readonly apply?: string;
  readonly console?: boolean;
  readonly defaults: "keep" | "pulsar";
}

export function registerDev(program: Command): void {
  program
    .command("dev")
    .description("run the embedded broker on 127.0.0.1, until Ctrl-C")
    .option("--port <port>", "the port of the binary protocol; 0 is a free one", wholeNumber(0, 65_535), 6650)
    .option("--http-port <port>", "the port of the admin API; 0 is a free one", wholeNumber(0, 65_535), 8080)
    .option("--memory-limit <MiB>", "the most that stored messages may take (default: 1024)", wholeNumber(1, 4096))
    .option("--data <folder>", "keep everything in this folder, and start with what it holds")
    .addOption(
      new Option(
        "--defaults <name>",
        "where no policy is set, keep everything, or delete what a new Pulsar cluster would",
      )
        .choices(["keep", "pulsar"])
        .default("keep"),
    )
    .option("--apply <file>", "first create what this file describes, as `pulsekit apply` does")
    .option("--console", "serve the web console too, on a free port")
    .action(({ port, httpPort, memoryLimit, data, defaults, apply, console: hasConsole }: DevFlags) =>
      interruptible(async (signal) => {
        const setUp = apply === undefined ? undefined : await prepareSetup(apply);
        const { startBroker } = await import("@pulsekit/broker");
        const store = data === undefined ? undefined : (await import("@pulsekit/store-lmdb")).lmdbStore(data);
        const broker = await startBroker({
          port,
          httpPort,
          store,
          defaults,
          memoryLimitBytes: memoryLimit && memoryLimit * 2 ** 20,
        });
        try {
          // Apply the set-up before printing the URLs, because a script takes the URLs as its signal to begin.
          await setUp?.(broker.adminUrl, signal);
          const run = async (consoleUrl?: string): Promise<void> => {
            await writeOut(`PULSAR_URL=${broker.url}\nPULSAR_ADMIN_URL=${broker.adminUrl}\n`);
            if (consoleUrl) await writeOut(`PULSEKIT_CONSOLE_URL=${consoleUrl}\n`);
            const where = store ? `Its data is in ${store.name}` : "Messages live in memory, and go with it";
            writeNote(`The broker is ready. ${where}. Ctrl-C stops it.`);
            await interruption(signal);
          };
          if (!hasConsole) return await run();
          const { withConsole } = await import("../console/with-console.ts");
          await withConsole({ url: broker.url, adminUrl: broker.adminUrl }, { name: "dev", signal }, ({ url }) =>
            run(url),
          );
        } finally {
          await broker.close();
        }
      }),
    );
}
