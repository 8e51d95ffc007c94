import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { systemCodeOf } from "./tls.ts";

const DATA_URL = /^data:[^,]*?(?<base64>;base64)?,(?<data>.*)$/is;
const FILE_URL = /^file:/;
const ABSOLUTE_FILE_URL = /^file:(\/\/(localhost)?)?\/(?!\/)/;

/**
 * Reads a secret from a path, a `file:` URL or a `data:` URL, as the Java client does. An error names `option` and has
 * Node's `code`. It never quotes `location`, because people paste the secret itself in place of the path.
 */
export async function readCredentialFile(option: string, location: string): Promise<string> {
  try {
    return new TextDecoder().decode(await bytesAt(location));
  } catch (error) {
    const code = systemCodeOf(error);
    const reason = code === "ENOENT" ? "ENOENT, there is no such file" : code;
    const message = `Cannot read ${option} (${reason}). It takes a path, a file: URL or a data: URL`;
    throw Object.assign(new Error(message), { code });
  }
}

async function bytesAt(location: string): Promise<Buffer> {
  const inline = DATA_URL.exec(location)?.groups;
  // As in Java, the text of a data: URL is taken as it stands, without percent-decoding.
  if (inline) return Buffer.from(inline.data ?? "", inline.base64 ? "base64" : "utf8");
  if (!FILE_URL.test(location)) return readFile(location);
  // The C++ client also accepts a relative path after the scheme, although that is not a valid URL.
  return readFile(ABSOLUTE_FILE_URL.test(location) ? fileURLToPath(location) : location.replace(/^file:(\/\/)?/, ""));
}
