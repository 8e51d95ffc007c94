import { type ReactNode, useState } from "react";
import type { MessageView, OnSubscription } from "../../../../src/protocol.ts";
import { call } from "../../api.ts";
import { ChangeButton, ChangeDialog } from "../../components/change-dialog.tsx";
import { Panel } from "../../components/panel.tsx";
import { Answered, Empty, RefreshButton } from "../../components/states.tsx";
import { ValueLine } from "../../components/value.tsx";
import { counted } from "../../format.ts";
import { useCall } from "../../hooks.ts";
import { hrefWith } from "../../route.ts";
import { MessageCard } from "../messages/message-card.tsx";

/** The oldest messages that a subscription has not acked. */
export function Peek({ topic, subscription }: OnSubscription): ReactNode {
  const query = useCall("peek", { topic, subscription });
  const [skipping, setSkipping] = useState<MessageView>();
  const skip = async ({ id }: MessageView): Promise<string> => {
    const { skipped } = await call("skip", { topic, subscription, ids: [id] });
    return `Skipped ${counted(skipped, "message")} for ${subscription}.`;
  };
  return (
    <Panel title={`Oldest unacked for ${subscription}`} closeHref={hrefWith({ peek: undefined })}>
      <div className="toolbar">
        <p className="muted grow">
          {!!query.data?.length && `The first ${counted(query.data.length, "message")} of its backlog.`}
        </p>
        <RefreshButton query={query} />
      </div>
      <Answered query={query} loading="Peeking…">
        {(messages) =>
          messages.length === 0 ? (
            <Empty title="Nothing is waiting">This subscription has acked everything.</Empty>
          ) : (
            messages.map((message) => (
              <MessageCard key={message.id} topic={topic} message={message}>
                <ChangeButton onClick={() => setSkipping(message)}>Skip…</ChangeButton>
              </MessageCard>
            ))
          )
        }
      </Answered>
      {skipping && (
        <ChangeDialog
          title={`Skip ${skipping.id} for ${subscription}?`}
          action="Skip"
          isDestructive
          run={() => skip(skipping)}
          onClose={() => setSkipping(undefined)}
        >
          <p className="line">
            <ValueLine value={skipping.value} />
          </p>
          <p>
            This acks the message for this subscription alone. A consumer that already holds it still has it, so restart
            one that hangs.
          </p>
        </ChangeDialog>
      )}
    </Panel>
  );
}
