import { defineService } from "@pulsekit/bus";
import * as v from "valibot";
import { order } from "./topics.ts";

/** The desk's definition. A microservlet serves one definition, so the field `action` says what a request asks for. */
export const orderDesk = defineService({
  namespace: "orders:desk:v1",
  request: v.variant("action", [
    v.object({ action: v.literal("place"), order }),
    v.object({ action: v.literal("status"), id: v.string() }),
  ]),
  response: v.object({ id: v.string(), status: v.picklist(["placed", "paid", "declined"]) }),
  errors: { NO_PAYMENT: { statusCode: 404, data: v.object({ id: v.string() }) } },
});
