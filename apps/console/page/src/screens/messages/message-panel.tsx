import { useMutation } from "@tanstack/react-query";
import { Download, Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { MessageView, OnMessage } from "../../../../src/protocol.ts";
import { stream } from "../../api.ts";
import { ChangeButton } from "../../components/change-dialog.tsx";
import { Facts } from "../../components/figures.tsx";
import { Panel } from "../../components/panel.tsx";
import { ErrorNotice, Loading, Notice } from "../../components/states.tsx";
import { ValueBlock } from "../../components/value.tsx";
import { download, fromBase64 } from "../../download.ts";
import { formatBytes, formatTime, isPersistent, localName, visible } from "../../format.ts";
import { useCall } from "../../hooks.ts";
import { hrefWith } from "../../route.ts";
import { SendDialog } from "./send-dialog.tsx";

interface Props extends OnMessage {
  /** The message as it appears in the list. If that copy is complete, the panel does not read the message again. */
  readonly listed: MessageView | undefined;
  readonly title?: string;
  /**
   * A dead letter's details, shown first. With them there is no "Edit and send", as a dead letter is replayed instead.
   */
  readonly children?: ReactNode;
}

export function MessagePanel({ topic, id, listed, title = "Message", children }: Props): ReactNode {
  // Keep the first copy, because a live list may drop the message while the panel is open.
  const [first] = useState(listed);
  const isStored = isPersistent(topic);
  // Dead letters are listed as they are stored, so an encrypted one is decrypted only here.
  const isWhole = first !== undefined && !first.isCut && !(first.encrypted && first.value.problem);
  const query = useCall("message", { topic, id }, { enabled: isStored && !isWhole });
  const message = query.data ?? first;
  const [isEditing, setEditing] = useState(false);
  const saving = useMutation({
    async mutationFn() {
      const parts: BlobPart[] = [];
      for await (const piece of stream("payload", { topic, id })) parts.push(fromBase64(piece));
      download(parts, `${localName(topic)}-${id}.bin`);
    },
  });
  return (
    <Panel title={title} closeHref={hrefWith({ open: undefined })}>
      {children}
      <ErrorNotice error={query.error} />
      {query.isLoading && <Loading>Reading the whole message…</Loading>}
      {message && (
        <>
          <div className="buttons">
            {!children && (
              <ChangeButton onClick={() => setEditing(true)} disabled={message.isCut || message.encrypted}>
                <Pencil size={14} /> Edit and send…
              </ChangeButton>
            )}
            <button
              type="button"
              onClick={() => saving.mutate()}
              disabled={saving.isPending || !isStored || message.value.form === "tombstone"}
            >
              <Download size={14} /> Download payload
            </button>
          </div>
          <ErrorNotice error={saving.error} isFinal />
          {message.isCut && !query.isLoading && (
            <Notice>
              Only the start of this large message is shown, so it cannot be edited.
              {isStored && " The download has its whole payload."}
            </Notice>
          )}
          {message.encrypted && !children && (
            <Notice>This message is encrypted. The console cannot encrypt, so it does not send it again.</Notice>
          )}
          {message.value.problem && (
            <Notice tone="warning">These are the stored bytes. {visible(message.value.problem)}</Notice>
          )}
          <ValueBlock value={message.value} />
          <Details message={message} />
          {isEditing && <SendDialog topic={topic} original={message} onClose={() => setEditing(false)} />}
        </>
      )}
    </Panel>
  );
}

function Details({ message }: { message: MessageView }): ReactNode {
  const { id, topic, key, keyIsBase64, orderingKey, publishTime, eventTime, producerName, properties, value } = message;
  return (
    <>
      <Facts
        list={[
          [keyIsBase64 ? "Key (base64)" : "Key", key && visible(key)],
          ["Ordering key (base64)", orderingKey],
          ["Id", isPersistent(topic) ? id : undefined],
          ["Topic", topic],
          ["Published (UTC)", formatTime(publishTime)],
          ["Event time (UTC)", eventTime === undefined ? undefined : formatTime(eventTime)],
          ["Producer", visible(producerName)],
          ["Size", formatBytes(value.bytes)],
          ["Schema", value.schema],
        ]}
      />
      {properties.length > 0 && (
        <>
          <h3>Properties</h3>
          <Facts list={properties.map(([name, text]) => [visible(name), visible(text)])} />
        </>
      )}
    </>
  );
}
