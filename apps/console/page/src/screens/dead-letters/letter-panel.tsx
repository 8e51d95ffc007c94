import type { ReactNode } from "react";
import type { LetterView } from "../../../../src/protocol.ts";
import { Facts } from "../../components/figures.tsx";
import { Notice } from "../../components/states.tsx";
import { visible, withoutPartition } from "../../format.ts";
import { topicHref } from "../../route.ts";
import { MessagePanel } from "../messages/message-panel.tsx";
import { reasonText } from "./reasons.tsx";

/** A letter with its reason and its origin. The children are its buttons. */
export function LetterPanel({ letter, children }: { letter: LetterView; children: ReactNode }): ReactNode {
  const { topic, id, reason, originTopic, originSubscription, originId } = letter;
  const origin = originTopic && <a href={topicHref(withoutPartition(originTopic))}>{visible(originTopic)}</a>;
  const original = originTopic && originId && (
    <a href={topicHref(originTopic, "messages", { from: originId, open: originId })}>{visible(originId)}</a>
  );
  return (
    <MessagePanel title="Dead letter" topic={topic} id={id} listed={letter}>
      <Notice tone="warning">{reasonText(reason)}</Notice>
      <Facts
        list={[
          ["Came from", origin],
          ["Subscription", originSubscription && visible(originSubscription)],
          ["Original", original],
        ]}
      />
      {children}
    </MessagePanel>
  );
}
