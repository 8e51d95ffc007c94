// Fills the cache ahead of the tests, whose time limits leave no room for downloads and compiling.
import { resolveJars } from "./jars.ts";
import { installNodePeer, installPythonPeer } from "./peers.ts";

await Promise.all([resolveJars(), installNodePeer(), installPythonPeer()]);
