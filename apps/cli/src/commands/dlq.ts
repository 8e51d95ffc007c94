import { type Command, Option } from "commander";
import { wholeNumber } from "../arguments.ts";
import { addConnectionFlags } from "../connection/flags.ts";
import type { ListFlags } from "../dlq/list.ts";
import type { ReplayFlags } from "../dlq/replay.ts";
import { interruptible } from "../interrupt.ts";

export function registerDlq(program: Command): void {
  const dlq = program.command("dlq").description("list dead letters with their origin, and replay them");
  const onLetters = (name: string, description: string): Command =>
    dlq
      .command(name)
      .description(description)
      .argument("<topic>", "a dead-letter topic; with --subscription, the topic that the letters came from")
      .option("--subscription <name>", "the subscription that gave up on them")
      .option("--count <count>", "stop after this many", wholeNumber(1))
      .option("--cursor <name>", "the subscription on the dead-letter topic that tracks replays", "dead-letters")
      .option(
        "--wait <ms>",
        "how long the broker may stay silent before no letter is left",
        wholeNumber(1, 2 ** 31 - 1),
        3000,
      );

  const list = onLetters("list", "print the dead letters that have not been replayed").addOption(
    new Option("--format <format>", "ndjson has whole messages").choices(["table", "ndjson"]).default("table"),
  );
  addConnectionFlags(list).action(async (topic: string, flags: ListFlags) => {
    const { listLetters } = await import("../dlq/list.ts");
    await interruptible((signal) => listLetters(topic, withCursorSource(list, flags), signal));
  });

  const replay = onLetters("replay", "publish dead letters again, each to the topic that it came from").option(
    "--to <topic>",
    "publish them here instead",
  );
  addConnectionFlags(replay).action(async (topic: string, flags: ReplayFlags) => {
    const { replayLetters } = await import("../dlq/replay.ts");
    await interruptible((signal) => replayLetters(topic, withCursorSource(replay, flags), signal));
  });
}

function withCursorSource<Flags>(command: Command, flags: Flags): Flags {
  return { ...flags, isDefaultCursor: command.getOptionValueSource("cursor") === "default" };
}
