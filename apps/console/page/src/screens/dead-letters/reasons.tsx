import type { ReactNode } from "react";
import type { LetterList } from "../../../../src/protocol.ts";
import { formatCount, visible } from "../../format.ts";
import { hrefWith } from "../../route.ts";

export function reasonText(reason: string | undefined): string {
  return reason ? visible(reason) : "No reason was recorded";
}

/** How many letters have each reason. Choosing one narrows the list to it. */
export function Reasons({ groups, total, current }: LetterList & { current: string | undefined }): ReactNode {
  const rows = [{ reason: undefined, count: total }, ...groups];
  return (
    <nav className="card reasons" aria-label="Reasons">
      {rows.map(({ reason, count }) => (
        <a
          key={reason === undefined ? "all" : `only ${reason}`}
          title={reason}
          href={hrefWith({ reason, open: undefined })}
          aria-current={reason === current ? "true" : undefined}
        >
          <span className="line">{reason === undefined ? "All reasons" : reasonText(reason)}</span>
          <span className="range">{reason !== undefined && <i style={{ width: `${(100 * count) / total}%` }} />}</span>
          <b>{formatCount(count)}</b>
        </a>
      ))}
    </nav>
  );
}
