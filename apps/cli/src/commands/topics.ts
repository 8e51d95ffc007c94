import type { Admin } from "@pulsekit/admin";
import { parseTopicName } from "@pulsekit/contracts";
import { counted } from "@pulsekit/support";
import { type Command, Option } from "commander";
import { wholeNumber } from "../arguments.ts";
import { withAdminToChange } from "../connection/change.ts";
import { addChangeFlags, addConnectionFlags, type ConnectionFlags } from "../connection/flags.ts";
import { withAdmin } from "../connection/open-admin.ts";
import { UsageError } from "../failure.ts";
import { type FormatFlags, formatOption, printNames } from "../terminal/listing.ts";
import { writeNote } from "../terminal/output.ts";
import { registerPoliciesAndPermissions } from "./policies-and-permissions.ts";
import { registerScalableTopics } from "./scalable-topics.ts";
import { addDeletion } from "./subscriptions.ts";

interface TopicsFlags extends ConnectionFlags, FormatFlags {
  readonly partitions?: number;
  readonly segments?: number;
  readonly force?: boolean;
}

type Action = (admin: Admin, name: string, flags: TopicsFlags) => Promise<void>;

export function registerTopics(program: Command): void {
  const topics = program.command("topics").description("list, create, inspect and delete topics (needs the admin URL)");
  const add = (command: Command, action: Action): void => {
    addChangeFlags(command).action((topic: string, flags: TopicsFlags) => {
      const change = { action: `${command.name()} ${topic}`, topic };
      return withAdminToChange(flags, change, (admin) => action(admin, topic, flags));
    });
  };
  const onTopic = (name: string, description: string): Command =>
    topics.command(name).description(description).argument("<topic>");
  const partitions = (description: string): Option =>
    new Option("--partitions <count>", description).argParser(wholeNumber(1, 2 ** 31 - 1));

  const list = topics
    .command("list")
    .description("print the topics of a namespace")
    .argument("[namespace]", "tenant/namespace", "public/default")
    .addOption(formatOption());
  addConnectionFlags(list).action(async (namespace: string, flags: TopicsFlags) => {
    await printNames(
      await withAdmin(flags, (admin) => admin.topics.list(namespace, { scalable: true }), { namespace }),
      flags,
    );
  });
  add(
    onTopic("create", "create a topic; a topic:// name makes a scalable one")
      .addOption(partitions("how many partitions (default: a plain topic)"))
      .addOption(
        new Option("--segments <count>", "how many segments a scalable topic begins with (default: 1)")
          .argParser(wholeNumber(1, 65_536))
          .conflicts("partitions"),
      ),
    async (admin, topic, { partitions: asked, segments }) => {
      const { scalable, namespace, localName } = parseTopicName(topic);
      if (segments !== undefined && !scalable)
        throw new UsageError(`--segments is for a scalable topic. Name it topic://${namespace}/${localName}`);
      const count = segments ?? asked;
      await admin.topics.create(topic, { partitions: count });
      writeNote(`Created ${topic}${count ? ` with ${counted(count, scalable ? "segment" : "partition")}` : ""}`);
    },
  );
  add(
    onTopic("grow", "add partitions to a partitioned topic").addOption(
      partitions("how many in all").makeOptionMandatory(),
    ),
    async (admin, topic, { partitions: count = 0 }) => {
      await admin.topics.setPartitionCount(topic, count);
      writeNote(`${topic} has ${counted(count, "partition")}`);
    },
  );
  const stats = onTopic("stats", "print a topic's size and subscriptions").addOption(
    formatOption("json has every field"),
  );
  addConnectionFlags(stats).action(async (topic: string, flags: TopicsFlags) => {
    const { printTopicStats } = await import("../subscriptions/topic-stats.ts");
    await withAdmin(flags, (admin) => printTopicStats(admin, topic, flags), { topic });
  });
  add(onTopic("compact", "keep the latest message of each key, and wait for that"), async (admin, topic) => {
    await admin.topics.compact(topic);
    writeNote(`Compacted ${topic}`);
  });
  add(onTopic("unload", "make the topic's clients reconnect"), async (admin, topic) => {
    await admin.topics.unload(topic);
    writeNote(`Unloaded ${topic}`);
  });
  add(onTopic("terminate", "refuse all further messages, for good"), async (admin, topic) => {
    await admin.topics.terminate(topic);
    writeNote(`Terminated ${topic}`);
  });
  addDeletion(
    onTopic("unsubscribe", "delete a subscription and its backlog").requiredOption(
      "--subscription <name>",
      "the subscription",
    ),
  );
  add(
    onTopic("delete", "delete a topic and its messages").option("--force", "even while it has clients"),
    async (admin, topic, { force }) => {
      await admin.topics.delete(topic, { force });
      writeNote(`Deleted ${topic}`);
    },
  );
  registerScalableTopics(topics);
  registerPoliciesAndPermissions(topics, "topic");
}
