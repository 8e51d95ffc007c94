import type { Responder } from "@pulsekit/bus";
import type { Microservlet } from "@pulsekit/microservlet";
import * as v from "valibot";

type Query = { query: { q: string } };
type Dates = { results: { str: string; startIndex: number; endIndex: number; date: { year: number } }[] };

const YEAR = /\b(?:19|20)\d\d\b/g;

/** Finds the years in a search query. */
export default class DateExtractor implements Microservlet<Query, Dates> {
  requestSchema: v.GenericSchema<unknown, Query> = v.object({ query: v.object({ q: v.string() }) });

  async process({ query }: Query, responder: Responder<Dates>): Promise<void> {
    await responder.sendAck({ timeoutMs: 500 });
    const results = [...query.q.matchAll(YEAR)].map(({ 0: str, index }) => ({
      str,
      startIndex: index,
      endIndex: index + str.length - 1,
      date: { year: Number(str) },
    }));
    await responder.send({ statusCode: 200, body: { results } });
  }
}
