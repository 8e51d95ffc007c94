import { Send } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import type { Filter } from "../../../../src/protocol.ts";
import { ChangeButton } from "../../components/change-dialog.tsx";
import { Answered, Empty, RefreshButton, Warnings } from "../../components/states.tsx";
import { counted } from "../../format.ts";
import { useCall } from "../../hooks.ts";
import { goTo, hrefWith, useRoute } from "../../route.ts";
import { MessageList } from "./message-list.tsx";
import { SendDialog } from "./send-dialog.tsx";
import { Tail } from "./tail.tsx";

const COUNTS = [100, 1000] as const;

export function Messages({ topic }: { topic: string }): ReactNode {
  const { from, live, key = "", property = "", text = "" } = useRoute().params;
  const [isSending, setSending] = useState(false);
  const filter = { key, property, text };
  const mode = live ? "live" : from ? "from" : "newest";
  const modes = [
    ["newest", "Newest", {}],
    ["from", "From…", { from: from ?? "15m" }],
    ["live", "Live tail", { live: "1" }],
  ] as const;
  const search = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const fields = [...new FormData(event.currentTarget)].map(
      ([name, value]) => [name, (value as string) || undefined] as const,
    );
    goTo(hrefWith({ ...Object.fromEntries(fields), open: undefined, count: undefined }));
  };
  const view = JSON.stringify([mode, from, filter]);
  return (
    <>
      <div className="toolbar">
        <nav className="segmented" aria-label="Which messages">
          {modes.map(([each, title, params]) => (
            <a
              key={each}
              href={hrefWith({ from: undefined, live: undefined, open: undefined, ...params })}
              aria-current={each === mode ? "true" : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
        <form className="toolbar grow filters" onSubmit={search}>
          {mode === "from" && (
            <input
              key={`from ${from}`}
              name="from"
              required
              defaultValue={from}
              aria-label="From a time (UTC) or an id"
              placeholder="15m, a time or an id"
              title="earliest, 15m, 2027-03-02 14:30 (UTC) or a message id"
            />
          )}
          <input
            key={`text ${text}`}
            name="text"
            type="search"
            defaultValue={text}
            aria-label="Text"
            placeholder="Text  ( / )"
          />
          <input key={`key ${key}`} name="key" defaultValue={key} aria-label="Key" placeholder="Exact key" />
          <input
            key={`property ${property}`}
            name="property"
            defaultValue={property}
            aria-label="Property"
            placeholder="property=value"
          />
          <button type="submit">Apply</button>
        </form>
        <ChangeButton className="primary" onClick={() => setSending(true)}>
          <Send size={14} /> Send…
        </ChangeButton>
      </div>
      {live ? (
        <Tail key={view} topic={topic} filter={filter} />
      ) : (
        <Stored key={view} topic={topic} from={from ?? "latest"} filter={filter} />
      )}
      {isSending && <SendDialog topic={topic} onClose={() => setSending(false)} />}
    </>
  );
}

function Stored({ topic, from, filter }: { topic: string; from: string; filter: Filter }): ReactNode {
  const count = useRoute().params.count === String(COUNTS[1]) ? COUNTS[1] : COUNTS[0];
  const query = useCall("messages", { topic, from, count, filter }, { keepShown: true });
  const isNewest = from === "latest";
  const isFiltered = Object.values(filter).some(Boolean);
  return (
    <Answered query={query} loading={isFiltered ? "Searching…" : "Reading…"}>
      {({ messages, warnings }) => {
        const last = messages.length >= count ? messages.at(-1) : undefined;
        return (
          <>
            <Warnings list={warnings} />
            <div className="toolbar">
              <p className="muted grow">
                {counted(messages.length, "message")}, the {isNewest ? "newest" : "oldest"} first.
                {last && isNewest && count === COUNTS[1] && " For earlier ones, choose From."}
              </p>
              {last && count === COUNTS[0] && (
                <a className="button" href={hrefWith({ count: String(COUNTS[1]) })}>
                  Show more
                </a>
              )}
              {last && !isNewest && count === COUNTS[1] && (
                <a
                  className="button"
                  href={hrefWith({ from: /^\(?-?\d+[:,]/.test(from) ? last.id : new Date(last.publishTime).toJSON() })}
                >
                  Go on from the last
                </a>
              )}
              <RefreshButton query={query} />
            </div>
            <MessageList topic={topic} messages={messages}>
              <Empty title={isFiltered ? "No message matches" : "There are no messages here"}>
                {isFiltered
                  ? "A key and a property must match exactly. "
                  : "Pulsar keeps messages only while a subscription or a retention policy needs them. "}
                <a href={hrefWith({ live: "1", from: undefined })}>Watch for new ones.</a>
              </Empty>
            </MessageList>
          </>
        );
      }}
    </Answered>
  );
}
