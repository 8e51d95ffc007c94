import { expect, test } from "vitest";
import { formatHost, readServiceUrl } from "../src/net/service-url.ts";

const rules = { schemes: ["pulsar", "pulsar+ssl", "http"], example: "this", invalid: (problem) => new Error(problem) };
const hostsOf = (url) => readServiceUrl(url, rules).hosts.map((host) => formatHost(host) + host.path);
const STRAY_SIGN = "has an @ that may be part of a password. Pass credentials in the `auth` option";

test.for([
  ["pulsar://a", ["a:6650"]],
  ["PULSAR+SSL://A:", ["A:6651"]],
  ["pulsar://a:1,b;c:03/", ["a:1", "b:6650", "c:3"]],
  ["pulsar://a:1/,pulsar://b:2/; pulsar://c", ["a:1", "b:2", "c:6650"]],
  [" pulsar://a:1, b:2,\n", ["a:1", "b:2"]],
  ["pulsar://[::1]:1,[::2]", ["[::1]:1", "[::2]:6650"]],
  ["pulsar://a%3A1", ["a:1"]],
  ["pulsar://a?x=1,b#c", ["a:6650"]],
  ["pulsar://user:1,2@a,user:3@b", ["a:6650", "b:6650"]],
  ["pulsar://user:1@2@a", ["a:6650"]],
  ["http://a/@x", ["a:80/@x"]],
  ["http://a,b:8080/x,y//", ["a:80/x,y", "b:8080/x,y"]],
  ["http://a/x,http://bücher/y", ["a:80/x", "xn--bcher-kva:80/y"]],
])("%j names the hosts %j", ([url, hosts]) => {
  expect(hostsOf(url)).toEqual(hosts);
});

test.for([
  ["a:6650", "must look like this"],
  ["pulsar://", "must look like this"],
  ["pulsar+tls://a", "must look like this"],
  ["pulsar+ssl://a,pulsar://b", "must have the scheme pulsar+ssl:// for all of its hosts"],
  ["pulsar://a,b:65536", "has a bad host or port in place 2 of its list"],
  ["pulsar://a b", "has a bad host or port in place 1 of its list"],
  ["pulsar://user:hunter2", "has a bad host or port in place 1 of its list"],
  ["pulsar://user:hunter2/x@a", "has a bad host or port in place 1 of its list"],
  ...[",", ";", "/", "?", "#"].map((sign) => [`http://user:x@hunter2${sign}y@a`, STRAY_SIGN]),
])("%j is refused, and not quoted", ([url, problem]) => {
  expect(() => hostsOf(url)).toThrow(new Error(problem));
});
