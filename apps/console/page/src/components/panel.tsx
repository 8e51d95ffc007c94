import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { isKeyTaken } from "../focus.ts";
import { visible } from "../format.ts";
import { goTo } from "../route.ts";

interface PanelProps {
  readonly title: string;
  /** The address of the same view with the panel closed. */
  readonly closeHref: string;
  readonly children: ReactNode;
}

/** The details of a row, beside its list. It takes the focus, and gives it back when Escape closes it. */
export function Panel({ title, closeHref, children }: PanelProps): ReactNode {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    panel.current?.focus();
    return () => {
      if (document.activeElement === document.body) opener?.focus();
    };
  }, []);
  useEffect(() => {
    const closeOnEscape = (event: KeyboardEvent): void => {
      if (event.key === "Escape" && !isKeyTaken(event)) goTo(closeHref);
    };
    addEventListener("keydown", closeOnEscape);
    return () => removeEventListener("keydown", closeOnEscape);
  }, [closeHref]);
  return (
    <section className="card panel" ref={panel} aria-label={title} tabIndex={0}>
      <div className="toolbar">
        <h2 className="grow">{visible(title)}</h2>
        <a className="button quiet" href={closeHref} aria-label="Close">
          <X size={16} />
        </a>
      </div>
      {children}
    </section>
  );
}
