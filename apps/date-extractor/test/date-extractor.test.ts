import { testMicroservlet } from "@pulsekit/microservlet";
import { expect, onTestFinished, test } from "vitest";
import DateExtractor from "../src/date-extractor.ts";

test("finds each year and its place, and refuses a request without a query", async () => {
  const extractor = await testMicroservlet(DateExtractor);
  onTestFinished(() => extractor.close());
  const { body } = await extractor.request({ query: { q: "London 2015, not 12015, or 1999" } });
  expect(body.results).toEqual([
    { str: "2015", startIndex: 7, endIndex: 10, date: { year: 2015 } },
    { str: "1999", startIndex: 27, endIndex: 30, date: { year: 1999 } },
  ]);
  await expect(extractor.request({})).rejects.toMatchObject({ statusCode: 422 });
});
