import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";
import { type Check, isSelected } from "./check.ts";
import { type Member, publishedMembers } from "./workspace.ts";

const entryOf = ({ directory }: Member) => join(directory, "dist", "index.d.ts");

function configure(member: Member, scratch: string): ExtractorConfig {
  const silent = { default: { logLevel: ExtractorLogLevel.None } };
  const compilerOptions = { module: "nodenext", target: "esnext", types: ["node"], strict: true, skipLibCheck: true };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(member.directory, "package.json"),
    configObject: {
      projectFolder: member.directory,
      mainEntryPointFilePath: entryOf(member),
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: [entryOf(member)] } },
      apiReport: {
        enabled: true,
        reportFileName: basename(member.path),
        reportFolder: member.directory,
        reportTempFolder: scratch,
        // A type that is reachable but not exported is still part of the promise.
        includeForgottenExports: true,
      },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  });
}

/** Each library's public surface equals its checked-in NAME.api.md, so that no change to it goes unseen. */
export const api: Check = (options) => {
  const libraries = publishedMembers(options.root).filter(
    (member) => member.manifest.exports?.["."] !== undefined && isSelected(member.path, options),
  );
  const scratch = mkdtempSync(join(tmpdir(), "pulsekit-api-"));
  try {
    // One compilation serves them all.
    let compilerState: CompilerState | undefined;
    return libraries.flatMap((member) => {
      const config = configure(member, scratch);
      compilerState ??= CompilerState.create(config, { additionalEntryPoints: libraries.map(entryOf) });
      Extractor.invoke(config, {
        compilerState,
        localBuild: options.fix,
        messageCallback: (message) => void (message.handled = true),
      });
      const name = `${basename(member.path)}.api.md`;
      const report = join(member.directory, name);
      const actual = readFileSync(join(scratch, name), "utf8");
      if (existsSync(report) && readFileSync(report, "utf8") === actual) return [];
      return [`${member.path}/${name} is out of date. If you meant the change: npm run fix -- api ${member.path}`];
    });
  } finally {
    rmSync(scratch, { recursive: true });
  }
};
