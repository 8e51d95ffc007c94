import { type Command, Option } from "commander";
import { addText, wholeNumber } from "../arguments.ts";
import { withAdminToChange } from "../connection/change.ts";
import { addChangeFlags, addConnectionFlags, type ConnectionFlags, decryptionOption } from "../connection/flags.ts";
import { interruptible, untilInterrupted } from "../interrupt.ts";
import type { ListFlags } from "../subscriptions/list.ts";
import type { PeekFlags, ResetFlags, SkipFlags } from "../subscriptions/messages.ts";
import { formatOption } from "../terminal/listing.ts";
import { writeNote } from "../terminal/output.ts";

const MAX_COUNT = 10_000;
const messages = (): Promise<typeof import("../subscriptions/messages.ts")> => import("../subscriptions/messages.ts");

export function registerSubscriptions(program: Command): void {
  const subscriptions = program
    .command("subscriptions")
    .description("see who lags and why; peek at, reset and skip a backlog (needs the admin URL)");
  const onTopic = (name: string, description: string): Command =>
    subscriptions.command(name).description(description).argument("<topic>");
  const onSubscription = (name: string, description: string): Command =>
    onTopic(name, description).requiredOption("--subscription <name>", "the subscription");

  const list = subscriptions
    .command("list")
    .description("print each subscription's lag, the worst first, with its consumers and why it is stuck")
    .argument("[topic|namespace]", "a topic, or tenant/namespace", "public/default")
    .addOption(new Option("--exact", "count every backlog, which makes the broker read it").conflicts("watch"))
    .option("--all", "list readers and the broker's own subscriptions too")
    .option("--watch", "print the list again and again, until Ctrl-C")
    .option("--interval <ms>", "the time between lists", wholeNumber(100, 2 ** 31 - 1), 2000)
    .addOption(formatOption("with --watch, json prints each list on one line"));
  addConnectionFlags(list).action(async (target: string, flags: ListFlags) => {
    const { listSubscriptions } = await import("../subscriptions/list.ts");
    await (flags.watch ? untilInterrupted : interruptible)((signal) => listSubscriptions(target, flags, signal));
  });

  const peek = onTopic("peek", "print the oldest unacked messages, and ack nothing")
    .option("--subscription <name>", "the subscription")
    .option("--count <count>", "how many (default: 10)", wholeNumber(1, MAX_COUNT))
    .addOption(new Option("--id <id>", "print this message instead, acked or not").conflicts("count"))
    .addOption(formatOption("json has whole messages"))
    .addOption(decryptionOption());
  addConnectionFlags(peek).action((topic: string, flags: PeekFlags) =>
    interruptible(async (signal) => (await messages()).peek(topic, flags, signal)),
  );

  const reset = onSubscription("reset", "move a subscription back to read messages again, or forward past them");
  reset.requiredOption("--to <position>", "earliest, latest, a message id, an ISO time, or a time ago such as 1h");
  addChangeFlags(reset).action((topic: string, flags: ResetFlags) =>
    interruptible(async (signal) => (await messages()).reset(topic, flags, signal)),
  );

  const skip = onSubscription("skip", "ack messages that the consumer cannot get past, and print them")
    .option("--id <id>", "this message; can be repeated", addText)
    .addOption(
      new Option("--count <count>", "this many of the oldest").argParser(wholeNumber(1, MAX_COUNT)).conflicts("id"),
    )
    .addOption(new Option("--all", "the whole backlog, which is not printed").conflicts(["id", "count"]))
    .addOption(decryptionOption());
  addChangeFlags(skip).action((topic: string, flags: SkipFlags) =>
    interruptible(async (signal) => (await messages()).skip(topic, flags, signal)),
  );

  addDeletion(onSubscription("delete", "delete a subscription and its backlog"));
}

/** Makes `command` delete a subscription. Both `subscriptions delete` and `topics unsubscribe` use this. */
export function addDeletion(command: Command): void {
  addChangeFlags(command.option("--force", "even while it has consumers")).action(
    async (topic: string, flags: ConnectionFlags & { subscription: string; force?: boolean }) => {
      const { subscription, force } = flags;
      const change = { action: `delete subscription ${subscription} of ${topic}`, topic };
      await withAdminToChange(flags, change, (admin) => admin.subscriptions.delete(topic, subscription, { force }));
      writeNote(`Deleted subscription ${subscription} of ${topic}`);
    },
  );
}
