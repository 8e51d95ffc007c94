import type { ReactNode } from "react";
import { replaceParams, useRoute } from "../route.ts";

/** A field that keeps what is typed in the address, as `q`. A new search starts on the first page. */
export function SearchField({ label }: { label: string }): ReactNode {
  return (
    <input
      type="search"
      className="search"
      aria-label={label}
      placeholder={`${label}  ( / )`}
      value={useRoute().params.q ?? ""}
      onChange={({ target }) => replaceParams({ q: target.value || undefined, offset: undefined })}
    />
  );
}
