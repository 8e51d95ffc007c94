import type { ReactNode } from "react";
import type { MessageView } from "../../../../src/protocol.ts";
import { ValueLine } from "../../components/value.tsx";
import { formatTime, visible } from "../../format.ts";
import { topicHref } from "../../route.ts";

interface Props {
  readonly topic: string;
  readonly message: MessageView;
  readonly children?: ReactNode;
}

/** A message in a narrow list, with a link to its place in the topic. */
export function MessageCard({ topic, message: { id, key, publishTime, value }, children }: Props): ReactNode {
  return (
    <article className="message-card">
      <div className="toolbar">
        <a href={topicHref(topic, "messages", { from: id, open: id })}>{formatTime(publishTime)}</a>
        <span className="muted grow line">{visible(key ?? "")}</span>
        {children}
      </div>
      <p>
        <ValueLine value={value} />
        {value.text.length > 300 && "…"}
      </p>
    </article>
  );
}
