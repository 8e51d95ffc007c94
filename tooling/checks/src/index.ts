export { examplesIn, runExample } from "./examples.ts";
export { followPage, outputPattern } from "./follow-page.ts";
export { blocksOf } from "./markdown.ts";
export { type Member, members, projectFiles, publishedMembers, runtimeDependencies } from "./workspace.ts";
