import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";
import { referenceIndex, referencePage, undocumentedNames } from "./api-reference.ts";
import { type Check, type CheckOptions, isSelected } from "./check.ts";
import { type Library, librariesOf, publishedMembers } from "./workspace.ts";

const ROLLUP = "rollup.d.ts";

function configure(member: Library, scratch: string): ExtractorConfig {
  const silent = { default: { logLevel: ExtractorLogLevel.None } };
  const compilerOptions = { module: "nodenext", target: "esnext", types: ["node"], strict: true, skipLibCheck: true };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(member.directory, "package.json"),
    configObject: {
      projectFolder: member.directory,
      mainEntryPointFilePath: member.declarations,
      // Applications never import support, so what a package passes on from it counts as that package's own.
      bundledPackages: ["@pulsekit/support"],
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: [member.declarations] } },
      apiReport: {
        enabled: true,
        reportFileName: member.name,
        reportFolder: member.directory,
        reportTempFolder: scratch,
        // A type that is reachable but not exported is still part of the promise.
        includeForgottenExports: true,
      },
      dtsRollup: { enabled: true, untrimmedFilePath: join(scratch, ROLLUP) },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  });
}

function keepCurrent({ root, fix }: CheckOptions, page: string, text: string): string[] {
  const path = join(root, page);
  if (existsSync(path) && readFileSync(path, "utf8") === text) return [];
  if (!fix) return [`${page} is out of date. Run: npm run fix -- api`];
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return [];
}

/** Each library's surface equals its NAME.api.md, so that no change to it goes unseen, and its page in docs/api/. */
export const api: Check = (options) => {
  const all = publishedMembers(options.root).flatMap(librariesOf);
  const libraries = all.filter((member) => isSelected(member.path, options));
  const scratch = mkdtempSync(join(tmpdir(), "pulsekit-api-"));
  try {
    // One compilation serves them all.
    let compilerState: CompilerState | undefined;
    const problems = libraries.flatMap((member) => {
      const config = configure(member, scratch);
      compilerState ??= CompilerState.create(config, {
        additionalEntryPoints: libraries.map((each) => each.declarations),
      });
      Extractor.invoke(config, {
        compilerState,
        localBuild: options.fix,
        messageCallback: (message) => void (message.handled = true),
      });
      const name = `${member.name}.api.md`;
      const report = join(member.directory, name);
      const actual = readFileSync(join(scratch, name), "utf8");
      if (existsSync(report) && readFileSync(report, "utf8") === actual) {
        const rollup = readFileSync(join(scratch, ROLLUP), "utf8");
        return [
          ...keepCurrent(options, `docs/api/${member.name}.md`, referencePage(member, rollup)),
          ...undocumentedNames(rollup).map((bare) => `${member.path} exports ${bare} without a doc comment`),
        ];
      }
      return [`${member.path}/${name} is out of date. If you meant the change: npm run fix -- api ${member.path}`];
    });
    return [...problems, ...keepCurrent(options, "docs/api/README.md", referenceIndex(all))];
  } finally {
    rmSync(scratch, { recursive: true });
  }
};
