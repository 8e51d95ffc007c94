import type { ReactNode } from "react";
import type { LetterView } from "../../../../src/protocol.ts";
import { type Column, Grid } from "../../components/grid.tsx";
import { localName, visible, withoutPartition } from "../../format.ts";
import { KEY_COLUMN, timeColumn, VALUE_COLUMN } from "../messages/message-list.tsx";

const COLUMNS: Column<LetterView>[] = [
  timeColumn("Failed (UTC)"),
  KEY_COLUMN,
  { title: "Reason", cell: ({ reason }) => visible(reason ?? "") },
  {
    title: "Origin",
    width: 170,
    cell: ({ originTopic = "", originSubscription }) =>
      visible([localName(withoutPartition(originTopic)), originSubscription].filter(Boolean).join(" · ")),
  },
  VALUE_COLUMN,
];

interface Selection {
  readonly selected: readonly LetterView[];
  readonly select: (letters: readonly LetterView[]) => void;
}

interface Props {
  readonly letters: readonly LetterView[];
  readonly opened: LetterView | undefined;
  /** Without it, there are no checkboxes. */
  readonly selection: Selection | undefined;
}

export function letterKey({ topic, id }: LetterView): string {
  return `${id} ${topic}`;
}

export function LetterGrid({ letters, opened, selection }: Props): ReactNode {
  return (
    <Grid
      label="Dead letters"
      columns={selection ? [selectionColumn(letters, selection), ...COLUMNS] : COLUMNS}
      rows={letters}
      keyOf={letterKey}
      isCurrent={(letter) => letter === opened}
    />
  );
}

function selectionColumn(letters: readonly LetterView[], { selected, select }: Selection): Column<LetterView> {
  const toggle = (letter: LetterView): void =>
    select(selected.includes(letter) ? selected.filter((each) => each !== letter) : [...selected, letter]);
  const isAll = selected.length === letters.length;
  return {
    title: "Selected",
    width: 40,
    header: (
      <input
        type="checkbox"
        aria-label="Select all that are listed"
        checked={isAll}
        onChange={() => select(isAll ? [] : letters)}
      />
    ),
    cell: (letter) => (
      <input
        type="checkbox"
        aria-label={`Select ${letter.key ?? letter.id}`}
        checked={selected.includes(letter)}
        onChange={() => toggle(letter)}
      />
    ),
  };
}
