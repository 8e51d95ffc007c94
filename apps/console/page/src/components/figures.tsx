import type { ReactNode } from "react";

export interface Figure {
  readonly label: string;
  readonly value: ReactNode;
  readonly note?: ReactNode;
}

/** A row of headline numbers. */
export function Figures({ list }: { list: readonly Figure[] }): ReactNode {
  return (
    <dl className="figures">
      {list.map(({ label, value, note }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            {value}
            {note && <small>{note}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Names and their values, one pair on each line. A pair without a value is left out. */
export function Facts({ list }: { list: readonly (readonly [name: string, value: ReactNode])[] }): ReactNode {
  return (
    <dl className="facts">
      {list.flatMap(([name, value], index) =>
        value === undefined ? (
          []
        ) : (
          <div key={index}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ),
      )}
    </dl>
  );
}
