import { shownUrl } from "@pulsekit/support";

/** Such as "prod (https://pulsar.example.com)", or the URL alone where no context is in use. */
export function clusterName(context: string | undefined, url: string | undefined): string {
  return context === undefined ? shownUrl(url) : `${context} (${shownUrl(url)})`;
}
