import { useQueryClient } from "@tanstack/react-query";
import { type ComponentProps, type FormEvent, type ReactNode, useState } from "react";
import { goTo, hrefWith, useRoute } from "../../route.ts";

/** Each search reads the topic, so the typed filter goes into the address only when the form is submitted. */
export function FilterForm({ hasStart }: { hasStart: boolean }): ReactNode {
  const queries = useQueryClient();
  const apply = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const fields = [...new FormData(event.currentTarget)].map(
      ([name, value]) => [name, (value as string) || undefined] as const,
    );
    const changes = Object.fromEntries(fields);
    if (hrefWith(changes) === hrefWith({})) void queries.invalidateQueries({ queryKey: ["messages"] });
    else goTo(hrefWith({ ...changes, open: undefined, count: undefined }));
  };
  return (
    <form className="toolbar grow filters" onSubmit={apply}>
      {hasStart && (
        <Field
          name="from"
          required
          aria-label="From a time (UTC) or an id"
          placeholder="15m, a time or an id"
          title="earliest, 15m, 2027-03-02 14:30 (UTC) or a message id"
        />
      )}
      <Field name="text" type="search" aria-label="Text" placeholder="Text  ( / )" />
      <Field name="key" aria-label="Key" placeholder="Exact key" />
      <Field name="property" aria-label="Property" placeholder="property=value" />
      <button type="submit">Apply</button>
    </form>
  );
}

/**
 * An input for the address parameter `name`. It follows changes to that parameter, as after Back, and keeps the focus.
 */
function Field(props: ComponentProps<"input"> & { name: string }): ReactNode {
  const applied = useRoute().params[props.name] ?? "";
  const [state, setState] = useState({ applied, typed: applied });
  if (state.applied !== applied) setState({ applied, typed: applied });
  return <input {...props} value={state.typed} onChange={({ target }) => setState({ applied, typed: target.value })} />;
}
