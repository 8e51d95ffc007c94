// Fills the cache ahead of the tests, whose time limits leave no room for downloads and compiling.
import { resolveJars } from "./jars.ts";
import { installMsbPeer } from "./msb-peer.ts";
import { installNodePeer, installPythonPeer } from "./peers.ts";
import { rabbitMqPath } from "./rabbitmq-install.ts";

await Promise.all([resolveJars(), installNodePeer(), installPythonPeer(), installMsbPeer(), rabbitMqPath()]);
