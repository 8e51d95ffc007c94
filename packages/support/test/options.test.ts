import { PulsekitError } from "@pulsekit/contracts";
import { afterEach, describe, expect, test, vi } from "vitest";
import {
  checkInteger,
  looseBoolean,
  looseChoice,
  readOptions,
  refuseUnknownOptions,
  warnOfUnknownOptions,
} from "../src/index.ts";
import { nearNames } from "../src/near-names.ts";

function recordingLogger() {
  const warnings = [];
  return { warnings, warn: (_fields, message) => warnings.push(message) };
}

afterEach(() => vi.restoreAllMocks());

describe("near names", () => {
  const known = ["partitions", "signal", "from", "ttl", "responseTimeoutMs", "ackTimeoutMs", "subscription"];

  test.each([
    ["partition", ["partitions"]],
    ["Partitions", ["partitions"]],
    ["patritoins", ["partitions"]],
    ["form", ["from"]],
    ["response_timeout_ms", ["responseTimeoutMs"]],
    ["timeoutMs", ["responseTimeoutMs", "ackTimeoutMs"]],
    ["subscriptionName", ["subscription"]],
    ["url", []],
    ["on", []],
    ["", []],
  ])("%j suggests %j", (name, expected) => {
    expect(nearNames(name, known)).toEqual(expected);
  });
});

describe("warnOfUnknownOptions", () => {
  const known = { partitions: true, signal: true };

  test("names the near option, once, and not the value", () => {
    const logger = recordingLogger();
    for (let call = 0; call < 3; call++) warnOfUnknownOptions("create", { partition: "secret" }, known, { logger });
    expect(logger.warnings).toEqual(['create has no option "partition", and ignores it. Did you mean "partitions"?']);
  });

  test("warns again for another call, another name or another logger", () => {
    const [logger, other] = [recordingLogger(), recordingLogger()];
    warnOfUnknownOptions("create", { a: 1, b: 1 }, known, { logger });
    warnOfUnknownOptions("delete", { a: 1 }, known, { logger });
    warnOfUnknownOptions("delete", { a: 1 }, known, { logger: other });
    expect(logger.warnings).toHaveLength(3);
    expect(other.warnings).toHaveLength(1);
  });

  test("gives the hint, or else lists the options", () => {
    const logger = recordingLogger();
    const hints = { token: "It belongs under auth" };
    warnOfUnknownOptions("create", { token: "secret", toString: 1 }, known, { logger, hints });
    expect(logger.warnings).toEqual([
      'create has no option "token", and ignores it. It belongs under auth',
      'create has no option "toString", and ignores it. The options are: partitions, signal',
    ]);
  });

  test.each([undefined, null, {}, { partitions: 1 }, { other: undefined }])("is silent about %j", (options) => {
    const logger = recordingLogger();
    warnOfUnknownOptions("create", options, known, { logger });
    expect(logger.warnings).toEqual([]);
  });

  test.each([4, "secret", [[]], new AbortController().signal])("says that %o is no object of options", (options) => {
    const logger = recordingLogger();
    warnOfUnknownOptions("create", options, known, { logger });
    expect(logger.warnings).toEqual([
      "create takes its options as an object, and ignores anything else. Write { partitions, signal }",
    ]);
  });

  test("goes to the process when there is no logger", () => {
    const emitWarning = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    warnOfUnknownOptions("unlogged", { partition: 1 }, known);
    warnOfUnknownOptions("unlogged", { partition: 1 }, known);
    expect(emitWarning.mock.calls).toEqual([
      [expect.stringContaining('Did you mean "partitions"?'), { type: "PulsekitWarning", code: "IGNORED_OPTION" }],
    ]);
  });

  test("stops at 1,000 warnings", () => {
    const logger = recordingLogger();
    for (let index = 0; index < 1500; index++) warnOfUnknownOptions("create", { [`n${index}`]: 1 }, known, { logger });
    expect(logger.warnings).toHaveLength(1000);
  });
});

describe("readOptions", () => {
  const read = (options) => ({
    size: options.integer("size", 5, 1, 10),
    batching: options.group("batching", (batching) => ({ delayMs: batching.integer("delayMs", 1) })),
  });

  test("gives a frozen, complete form", () => {
    const settings = readOptions("open", { batching: true }, read);
    expect(settings).toEqual({ size: 5, batching: { delayMs: 1 } });
    expect(Object.isFrozen(settings)).toBe(true);
  });

  test.each([0, 11, 1.5, "5", null, Number.NaN])("refuses the size %o", (size) => {
    expect(() => readOptions("open", { size }, read)).toThrow(/^open\.size must be .* from 1 to 10$/);
  });

  test("throws for an unknown option, with the near name", () => {
    expect(() => readOptions("open", { sise: 1 }, read)).toThrow(
      expect.objectContaining({
        code: "INVALID_OPTION",
        message: 'open.sise is not an option. The options are: batching, size. Did you mean "size"?',
      }),
    );
  });

  test("warns instead where the rules say so, in nested options too", () => {
    const logger = recordingLogger();
    const settings = readOptions("open", { sise: 1, batching: { delay: 9 } }, read, { unknown: "warn", logger });
    expect(settings).toEqual({ size: 5, batching: { delayMs: 1 } });
    expect(logger.warnings).toEqual([
      'open.batching has no option "delay", and ignores it. Did you mean "delayMs"?',
      'open has no option "sise", and ignores it. Did you mean "size"?',
    ]);
  });

  test("takes null for the default where the rules say so", () => {
    expect(readOptions("open", { size: null }, read, { nullIsAbsent: true }).size).toBe(5);
  });

  test("throws the package's own class of error", () => {
    class OwnError extends PulsekitError {}
    const error = (message, option) => Object.assign(new OwnError("INVALID_OPTION", message), { option });
    expect(() => readOptions("open", { size: 0 }, read, { error })).toThrow(OwnError);
    expect(() => readOptions("open", { size: 0 }, read, { error })).toThrow(
      expect.objectContaining({ option: "size" }),
    );
    expect(() => readOptions("open", 4, read, { error })).toThrow(OwnError);
  });
});

describe("single values", () => {
  test("refuseUnknownOptions lists the options, and names the near one", () => {
    const refusal = (name, advice) => new Error(`${name}: ${advice}`);
    const check = (options) => () => refuseUnknownOptions(options, { size: 0, from: 0 }, refusal);
    expect(check({ size: 1, other: undefined })).not.toThrow();
    expect(check({ form: 1 })).toThrow('form: The options are: from, size. Did you mean "from"?');
  });

  test("checkInteger quotes a number, and nothing else", () => {
    expect(checkInteger("size", 3, 1, 3)).toBe(3);
    expect(() => checkInteger("size", 4, 1, 3)).toThrow("size must be a whole number from 1 to 3, not 4");
    expect(() => checkInteger("size", "secret", 1, 3)).toThrow(/, not a string$/);
  });

  test.each([
    ["Earliest", "earliest", 0],
    [" EARLIEST\n", "earliest", 0],
    [undefined, "latest", 0],
    [null, "latest", 0],
    ["oldest", "latest", 1],
    [new Date(0), "latest", 1],
  ])("the choice %o is %s, with %i warnings", (value, expected, warnings) => {
    const logger = recordingLogger();
    expect(looseChoice("from", value, ["earliest", "latest"], "latest", logger)).toBe(expected);
    expect(logger.warnings).toHaveLength(warnings);
  });

  test.each([
    [false, false, 0],
    ["false", false, 0],
    ["TRUE", true, 0],
    [undefined, true, 0],
    [0, false, 1],
    [null, false, 1],
    ["no", true, 1],
  ])("the switch %o is %s, with %i warnings", (value, expected, warnings) => {
    const logger = recordingLogger();
    expect(looseBoolean("wait", value, true, logger)).toBe(expected);
    expect(logger.warnings).toHaveLength(warnings);
  });
});
