// The tests are in the files below, and run from this one so that they share a broker. They grant only what
// docs/reference/permissions.md lists for each feature.
import { beforeAll } from "vitest";
import { startSharedBroker } from "./fixtures.ts";
import "./messaging.ts";
import "./dead-letters.ts";
import "./tables.ts";
import "./services.ts";
import "./commands.ts";
import "./console.ts";
import "./copying.ts";
import "./administration.ts";

beforeAll(startSharedBroker);
