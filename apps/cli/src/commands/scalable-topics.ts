import type { AdminClient, AutoScalePolicy, SegmentLayout } from "@pulsekit/admin";
import { parseTopicName } from "@pulsekit/contracts";
import { counted, hashRangeText, printable } from "@pulsekit/support";
import type { Command } from "commander";
import { policyFromWords, policyToWords } from "../admin/policy-words.ts";
import { wholeNumber } from "../arguments.ts";
import { withAdminToChange } from "../connection/change.ts";
import { addChangeFlags, addConnectionFlags, type ConnectionFlags } from "../connection/flags.ts";
import { withAdmin } from "../connection/open-admin.ts";
import { type FormatFlags, formatOption, printJson, printRows } from "../terminal/listing.ts";
import { writeNote, writeOut } from "../terminal/output.ts";

interface Flags extends ConnectionFlags, FormatFlags {
  readonly buckets: number;
  readonly force?: boolean;
  readonly applied?: boolean;
}

type Calls = AdminClient["scalableTopics"];

const SEGMENT_ID = wholeNumber(0, 2 ** 31 - 1);

const COLUMNS = {
  segment: ({ id }: SegmentLayout) => id,
  state: ({ sealed }: SegmentLayout) => (sealed ? "sealed" : "active"),
  range: hashRangeText,
  buckets: ({ buckets }: SegmentLayout) => buckets,
  parents: ({ parents, migratedFrom }: SegmentLayout) => (migratedFrom ? `(was ${migratedFrom})` : parents.join(", ")),
};

/** Adds to `pulsekit topics` the commands that apply only to scalable topics. */
export function registerScalableTopics(topics: Command): void {
  const onTopic = (name: string, description: string): Command =>
    topics.command(name).description(description).argument("<topic>");
  const onSegment = (name: string, description: string): Command =>
    addChangeFlags(
      onTopic(name, description).argument("<segment>", "its id, as `topics inspect` prints it", SEGMENT_ID),
    );

  addConnectionFlags(onTopic("inspect", "print the segments of a scalable topic").addOption(formatOption())).action(
    async (given: string, flags: Flags) => {
      const layout = await read(flags, given, (calls, topic) => calls.inspect(topic));
      await (flags.format === "json" ? printJson(layout) : printRows(layout.segments, COLUMNS, flags));
    },
  );
  onSegment("split", "divide a segment of a scalable topic in two").action(
    async (given: string, id: number, flags: Flags) => {
      const what = `segment ${id} of ${fullName(given)}`;
      const children = await change(flags, given, `split ${what}`, (calls) => calls.split(given, id));
      writeNote(`Split ${what} into ${children.map((child) => child.id).join(" and ")}`);
    },
  );
  onSegment("merge", "join two neighbouring segments of a scalable topic")
    .argument("<neighbour>", "the other segment's id", SEGMENT_ID)
    .action(async (given: string, first: number, second: number, flags: Flags) => {
      const what = `segments ${first} and ${second} of ${fullName(given)}`;
      const child = await change(flags, given, `merge ${what}`, (calls) => calls.merge(given, first, second));
      writeNote(`Merged ${what} into ${child.id}`);
    });
  onSegment("rebucket", "change how many key-shared consumers can share a segment")
    .requiredOption("--buckets <count>", "how many", wholeNumber(1, 1024))
    .action(async (given: string, id: number, flags: Flags) => {
      const what = `segment ${id} of ${fullName(given)}`;
      const child = await change(flags, given, `rebucket ${what}`, (calls) => calls.rebucket(given, id, flags.buckets));
      writeNote(`Rebucketed ${what} into ${child.id}, with ${counted(child.buckets, "bucket")}`);
    });
  addChangeFlags(
    onTopic("migrate", "make a classic topic scalable, for good").option("--force", "even while it has clients"),
  ).action(async (topic: string, flags: Flags) => {
    const asked = { action: `migrate ${topic} to a scalable topic, which cannot be undone`, topic };
    const layout = await withAdminToChange(flags, asked, ({ scalableTopics }) =>
      scalableTopics.migrate(topic, { force: flags.force }),
    );
    writeNote(`Migrated ${topic}. Its producers and consumers must now use the name ${layout.topic}`);
  });
  registerAutoScale(topics.command("auto-scale").description("read, set and remove when a scalable topic rescales"));
}

function registerAutoScale(parent: Command): void {
  const onTopic = (name: string, description: string): Command =>
    parent.command(name).description(description).argument("<topic>");
  const get = onTopic("get", "print the policy").option("--applied", "what is in force, wherever it is set");
  addConnectionFlags(get.addOption(formatOption())).action(async (given: string, flags: Flags) => {
    const { applied } = flags;
    const policy = await read(flags, given, (calls, topic) => calls.getAutoScalePolicy(topic, { applied }));
    if (flags.format === "json") return printJson(policy);
    if (policy === undefined) return writeNote(`${fullName(given)} has no auto-scale policy of its own`);
    return writeOut(`${printable(policyToWords(policy))}\n`);
  });
  addChangeFlags(onTopic("set", "replace the policy"))
    .argument("<value...>", "such as enabled=false, or minSegments=2 maxSegments=16, or JSON")
    .action(async (given: string, words: string[], flags: Flags) => {
      // The admin library validates the field names and values that the user enters.
      const policy = policyFromWords(words) as AutoScalePolicy;
      const what = `the auto-scale policy of ${fullName(given)} to ${policyToWords(policy)}`;
      await change(flags, given, `set ${what}`, (calls) => calls.setAutoScalePolicy(given, policy));
      writeNote(`Set ${what}`);
    });
  addChangeFlags(onTopic("remove", "leave the policy to the namespace and the broker")).action(
    async (given: string, flags: Flags) => {
      const what = `the auto-scale policy of ${fullName(given)}`;
      await change(flags, given, `remove ${what}`, (calls) => calls.removeAutoScalePolicy(given));
      writeNote(`Removed ${what}`);
    },
  );
}

/** In these commands, a name without a scheme can only mean a scalable topic. */
function fullName(given: string): string {
  const { namespace, localName } = parseTopicName(given);
  return given.includes("://") ? given : `topic://${namespace}/${localName}`;
}

function read<T>(flags: Flags, given: string, work: (calls: Calls, topic: string) => Promise<T>): Promise<T> {
  const topic = fullName(given);
  return withAdmin(flags, ({ scalableTopics }) => work(scalableTopics, topic), { topic });
}

function change<T>(flags: Flags, given: string, action: string, work: (calls: Calls) => Promise<T>): Promise<T> {
  return withAdminToChange(flags, { action, topic: fullName(given) }, ({ scalableTopics }) => work(scalableTopics));
}
