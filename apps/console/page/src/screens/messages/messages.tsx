import { Send } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Filter } from "../../../../src/protocol.ts";
import { ChangeButton } from "../../components/change-dialog.tsx";
import { Answered, Empty, RefreshButton, Warnings } from "../../components/states.tsx";
import { counted } from "../../format.ts";
import { useCall } from "../../hooks.ts";
import { hrefWith, useRoute } from "../../route.ts";
import { FilterForm } from "./filter-form.tsx";
import { MessageList } from "./message-list.tsx";
import { SendDialog } from "./send-dialog.tsx";
import { Tail } from "./tail.tsx";

const FEW = 100;
const MANY = 1000;
/**
 * Recognises a message id. An id is a position in one partition only, so a list that began at a time must continue from
 * a time.
 */
const MESSAGE_ID = /^\(?-?\d+[:,]/;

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
        <FilterForm hasStart={mode === "from"} />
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
  const count = useRoute().params.count === String(MANY) ? MANY : FEW;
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
                {last && isNewest && count === MANY && " For earlier ones, choose From."}
              </p>
              {last && count === FEW && (
                <a className="button" href={hrefWith({ count: String(MANY) })}>
                  Show more
                </a>
              )}
              {last && !isNewest && count === MANY && (
                <a
                  className="button"
                  href={hrefWith({ from: MESSAGE_ID.test(from) ? last.id : new Date(last.publishTime).toJSON() })}
                >
                  Show the next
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
