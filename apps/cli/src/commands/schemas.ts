import { readFile } from "node:fs/promises";
import type { SchemaDocument } from "@pulsekit/admin";
import { PulsekitError } from "@pulsekit/contracts";
import { printable, printableLines } from "@pulsekit/support";
import type { Command } from "commander";
import { addText, wholeNumber } from "../arguments.ts";
import { withAdminToChange } from "../connection/change.ts";
import { addChangeFlags, addConnectionFlags, type ConnectionFlags } from "../connection/flags.ts";
import { withAdmin } from "../connection/open-admin.ts";
import { UsageError } from "../failure.ts";
import { type FormatFlags, formatOption, printJson, printRows } from "../terminal/listing.ts";
import { writeNote, writeOut } from "../terminal/output.ts";

interface SchemasFlags extends ConnectionFlags, FormatFlags {
  readonly type?: string;
  readonly file?: string;
  readonly property?: string[];
}

export function registerSchemas(program: Command): void {
  const schemas = program.command("schemas").description("read, check, upload and delete a topic's schemas");
  const onTopic = (name: string, description: string): Command =>
    schemas.command(name).description(description).argument("<topic>");
  const withSchema = (command: Command): Command =>
    command
      .requiredOption("--type <type>", "such as AVRO, JSON, PROTOBUF_NATIVE or STRING")
      .option("--file <file>", "the definition, such as an .avsc file; a primitive type has none")
      .option("--property <name=value>", "a property of the schema; repeat it for several", addText);

  addConnectionFlags(onTopic("list", "print every version").addOption(formatOption())).action(
    async (topic: string, flags: SchemasFlags) => {
      const versions = await withAdmin(flags, (admin) => admin.schemas.versions(topic), { topic });
      await printRows(
        versions,
        {
          version: ({ version }) => version,
          type: ({ type }) => type,
          definition: ({ definition }) => definition.replace(/\s*\n\s*/g, " "),
        },
        flags,
      );
    },
  );
  const get = onTopic("get", "print a definition")
    .argument("[version]", "default: the latest", wholeNumber(0))
    .addOption(formatOption("json has the type and the properties too"));
  addConnectionFlags(get).action(async (topic: string, version: number | undefined, flags: SchemasFlags) => {
    const schema = await withAdmin(
      flags,
      (admin) => (version === undefined ? admin.schemas.get(topic) : admin.schemas.getVersion(topic, version)),
      { topic },
    );
    if (!schema)
      throw new PulsekitError(
        "NOT_FOUND",
        `${topic} has no schema${version === undefined ? "" : ` of version ${version}`}`,
      );
    if (flags.format === "json") return printJson(schema);
    writeNote(printable(`Version ${schema.version}, ${schema.type}`));
    // In JSON, carriage returns and tabs can only be white space. If they were printed as escapes, they would corrupt a
    // definition that is saved to a file.
    const definition = schema.definition.replaceAll("\r", "").replaceAll("\t", "  ").trimEnd();
    return writeOut(definition && `${printableLines(definition)}\n`);
  });
  const check = withSchema(onTopic("check", "exit with 1 unless the broker would take a schema; changes nothing"));
  addConnectionFlags(check).action(async (topic: string, flags: SchemasFlags) => {
    const schema = await schemaOf(flags);
    const verdict = await withAdmin(flags, (admin) => admin.schemas.checkCompatibility(topic, schema), { topic });
    if (!verdict.compatible) throw new PulsekitError("CONFLICT", `The schema does not fit ${topic}: ${verdict.reason}`);
    writeNote(`The schema fits ${topic}`);
  });
  addChangeFlags(withSchema(onTopic("upload", "add a version"))).action(async (topic: string, flags: SchemasFlags) => {
    const schema = await schemaOf(flags);
    const change = { action: `upload a schema for ${topic}`, topic };
    await withAdminToChange(flags, change, (admin) => admin.schemas.upload(topic, schema));
    writeNote(`Uploaded the schema of ${topic}`);
  });
  addChangeFlags(onTopic("delete", "delete every version")).action(async (topic: string, flags: SchemasFlags) => {
    const change = { action: `delete every schema of ${topic}`, topic };
    await withAdminToChange(flags, change, (admin) => admin.schemas.delete(topic));
    writeNote(`Deleted the schemas of ${topic}`);
  });
}

async function schemaOf({ type = "", file, property = [] }: SchemasFlags): Promise<SchemaDocument> {
  const properties = property.map((pair) => {
    const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined) throw new UsageError(`Write --property as name=value, not as ${pair}`);
    return [name, value] as const;
  });
  // The decoder drops a byte-order mark, which the broker would refuse.
  const definition = file === undefined ? "" : new TextDecoder().decode(await readFile(file));
  return { type: type.toUpperCase(), definition, properties: Object.fromEntries(properties) };
}
