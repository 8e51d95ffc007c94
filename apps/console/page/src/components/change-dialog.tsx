import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { keepFocusInView } from "../focus.ts";
import { visible } from "../format.ts";
import { useSession } from "../session.ts";
import { ErrorNotice } from "./states.tsx";

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly onSubmit?: () => void;
  /** Keeps Escape from closing the dialog while work is under way. */
  readonly isBusy?: boolean;
  readonly buttons: ReactNode;
  readonly children: ReactNode;
}

/** A modal dialog that names the cluster. Every change is confirmed in such a dialog. */
export function ClusterDialog({ title, onClose, onSubmit, isBusy, buttons, children }: DialogProps): ReactNode {
  const { cluster } = useSession();
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => {
      opener?.focus();
      keepFocusInView();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={onClose}
      // `onCancel` can block only one Escape in a row. Browsers that support `closedby` block them all.
      closedby={isBusy ? "none" : "closerequest"}
      onCancel={(event) => isBusy && event.preventDefault()}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <h2 id={titleId}>{visible(title)}</h2>
        {children}
        <footer>
          <p>
            Cluster: <strong>{cluster}</strong>
          </p>
          {buttons}
        </footer>
      </form>
    </dialog>
  );
}

interface ChangeProps extends Pick<DialogProps, "title" | "onClose" | "children"> {
  /** The button's text. */
  readonly action: string;
  readonly isDestructive?: boolean;
  /** Makes the change, and returns the text to announce. */
  readonly run: () => Promise<string>;
}

/** Asks before a change, and stays open if it fails. */
export function ChangeDialog({ title, action, isDestructive, run, onClose, children }: ChangeProps): ReactNode {
  const { announce } = useSession();
  const queries = useQueryClient();
  const { mutate, isPending, error } = useMutation({
    mutationFn: run,
    onSuccess(announcement) {
      announce(announcement);
      onClose();
      void queries.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "session" });
    },
  });
  const buttons = (
    <>
      <button type="button" onClick={onClose} disabled={isPending}>
        Cancel
      </button>
      <button type="submit" className={isDestructive ? "danger" : "primary"} disabled={isPending}>
        {isPending ? "Working…" : action}
      </button>
    </>
  );
  return (
    <ClusterDialog title={title} onClose={onClose} onSubmit={mutate} isBusy={isPending} buttons={buttons}>
      {children}
      <ErrorNotice error={error} isFinal />
    </ClusterDialog>
  );
}

interface ButtonProps {
  readonly onClick: () => void;
  readonly className?: string;
  readonly disabled?: boolean;
  readonly children: ReactNode;
}

/** A button that leads to a change. A read-only console has none. */
export function ChangeButton(props: ButtonProps): ReactNode {
  return !useSession().readOnly && <button type="button" {...props} />;
}
