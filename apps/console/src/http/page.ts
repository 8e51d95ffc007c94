import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { extname } from "node:path";
import { gunzipSync } from "node:zlib";
import { PAGE_FILES } from "../generated/page-files.ts";
import { POLICY, Refusal } from "./responses.ts";

const TYPES: Readonly<Record<string, string>> = {
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

/** Serves the page, or one of its files. `url` is the request's whole path and query. */
export function sendPageFile(request: IncomingMessage, response: ServerResponse, route: string, url: string): void {
  const name = route === "/" ? "index.html" : route.slice(1);
  const stored = (route === "/" || name.startsWith("assets/")) && PAGE_FILES[name];
  if (!stored) throw new Refusal(404, "NOT_FOUND", "The console has no such page");
  if (request.method !== "GET" && request.method !== "HEAD") throw new Refusal(405, "WRONG_METHOD", "Use GET");
  const gzipped = Buffer.from(stored, "base64");
  if (route === "/") return sendIndex(response, gunzipSync(gzipped).toString(), url);
  const takesGzip = /\bgzip\b/.test(request.headers["accept-encoding"] ?? "");
  response.writeHead(200, {
    "content-type": TYPES[extname(name)],
    // A file's name contains the hash of its content, so the file can be cached for good.
    "cache-control": "private, max-age=31536000, immutable",
    vary: "accept-encoding",
    ...(takesGzip && { "content-encoding": "gzip" }),
  });
  response.end(takesGzip ? gzipped : gunzipSync(gzipped));
}

function sendIndex(response: ServerResponse, html: string, url: string): void {
  const [path = ""] = url.split("?", 1);
  // The page's links are relative, so that it works under any path. They resolve correctly only with a trailing slash.
  if (!path.endsWith("/"))
    return void response.writeHead(302, { location: `./${path.split("/").at(-1)}/${url.slice(path.length)}` }).end();
  // The SQL editor adds a style element, which the content security policy allows only with a nonce.
  const nonce = randomBytes(16).toString("base64");
  response.writeHead(200, {
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": `${POLICY}; style-src 'self' 'nonce-${nonce}'`,
  });
  response.end(html.replace("STYLE_NONCE", nonce));
}
