import { type Action, HttpError, type Routes } from "./route.ts";

export interface Match {
  readonly action: Action;
  readonly params: ReadonlyMap<string, string>;
}

export function findRoute(routes: Routes, method: string, path: string): Match {
  const segments = path.replace(/\/$/, "").split("/").map(decodeSegment);
  let pathExists = false;
  for (const [pattern, actions] of Object.entries(routes)) {
    const params = matchPath(pattern.split("/"), segments);
    const action = params && Object.hasOwn(actions, method) ? actions[method] : undefined;
    if (params && action) return { action, params };
    pathExists ||= params !== undefined;
  }
  if (pathExists) throw new HttpError(405, `${method} is not allowed on this path`);
  throw new HttpError(404, "The embedded broker does not serve this path");
}

/** Pulsar reads names as form values, in which a plus is a space. */
export function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment.replaceAll("+", " "));
  } catch {
    throw new HttpError(400, "The path has a malformed percent escape");
  }
}

function matchPath(pattern: readonly string[], segments: readonly string[]): Map<string, string> | undefined {
  if (pattern.length !== segments.length) return undefined;
  const params = new Map<string, string>();
  for (const [index, part] of pattern.entries()) {
    const segment = segments[index] ?? "";
    if (part === ":domain" && segment !== "persistent" && segment !== "non-persistent") return undefined;
    if (part.startsWith(":") && segment !== "") params.set(part.slice(1), segment);
    else if (part !== segment) return undefined;
  }
  return params;
}
