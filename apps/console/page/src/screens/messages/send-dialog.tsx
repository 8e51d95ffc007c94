import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Draft, MessageView } from "../../../../src/protocol.ts";
import { call } from "../../api.ts";
import { ChangeDialog } from "../../components/change-dialog.tsx";
import { Notice } from "../../components/states.tsx";
import { localName } from "../../format.ts";
import { indented } from "../../json-text.ts";

const FORMS = { text: "Text or JSON", base64: "Bytes, as base64", tombstone: "None: a tombstone" } as const;

interface Props {
  readonly topic: string;
  readonly original?: MessageView;
  readonly onClose: () => void;
}

function draftOf(topic: string, original: MessageView | undefined): Draft {
  if (!original) return { topic, form: "text", value: "", keyIsBase64: false, properties: [] };
  const { key, keyIsBase64, orderingKey, eventTime, properties, value } = original;
  const form = ({ json: "text", text: "text", binary: "base64", tombstone: "tombstone" } as const)[value.form];
  // Indent only values decoded from a binary format. If the payload is the text itself, its layout must stay.
  const isDecoded = value.form === "json" && /^(?!Json|String)\w/.test(value.schema ?? "");
  const text = isDecoded
    ? indented(value.text)
        .map((piece) => piece.text)
        .join("")
    : value.text;
  return { topic, form, value: text, key, keyIsBase64, orderingKey, eventTime, properties };
}

export function SendDialog({ topic, original, onClose }: Props): ReactNode {
  const [draft, setDraft] = useState(() => draftOf(topic, original));
  const change = (changes: Partial<Draft>): void => setDraft({ ...draft, ...changes });
  const setProperty = (index: number, name: string, value: string): void =>
    change({ properties: draft.properties.with(index, [name, value]) });
  const run = async (): Promise<string> => {
    // If the key is unchanged, send to the original's partition. The original's producer may hash keys differently, and
    // a key must stay in one partition.
    const target = original && draft.key === original.key ? original.topic : topic;
    const properties = draft.properties.filter(([name, value]) => name !== "" || value !== "");
    const { id } = await call("send", { ...draft, topic: target, properties });
    return `Sent to ${localName(topic)} as ${id}.`;
  };
  return (
    <ChangeDialog title={`Send a message to ${localName(topic)}?`} action="Send" run={run} onClose={onClose}>
      <div className="columns">
        <label>
          {draft.keyIsBase64 ? "Key (base64)" : "Key"}
          <input
            value={draft.key ?? ""}
            placeholder="None"
            onChange={({ target }) => change({ key: target.value || undefined })}
          />
        </label>
        <label>
          Kind of value
          <select value={draft.form} onChange={({ target }) => change({ form: target.value as Draft["form"] })}>
            {Object.entries(FORMS).map(([form, title]) => (
              <option key={form} value={form}>
                {title}
              </option>
            ))}
          </select>
        </label>
      </div>
      {draft.form !== "tombstone" && (
        <label>
          Value
          <textarea
            rows={8}
            spellCheck={false}
            value={draft.value}
            onChange={({ target }) => change({ value: target.value })}
          />
        </label>
      )}
      {draft.form === "text" && original?.value.text.includes("\r") && (
        <Notice tone="warning">
          The original has carriage returns. If you edit the value, its lines end in \n alone.
        </Notice>
      )}
      {draft.properties.map(([name, value], index) => (
        <div key={index} className="toolbar filters">
          <input
            aria-label="Property name"
            placeholder="Name"
            value={name}
            onChange={({ target }) => setProperty(index, target.value, value)}
          />
          <input
            aria-label="Property value"
            placeholder="Value"
            value={value}
            onChange={({ target }) => setProperty(index, name, target.value)}
          />
          <button
            type="button"
            className="quiet"
            aria-label="Remove the property"
            onClick={() => change({ properties: draft.properties.toSpliced(index, 1) })}
          >
            <X size={14} />
          </button>
        </div>
      ))}
      <div className="buttons">
        <button type="button" onClick={() => change({ properties: [...draft.properties, ["", ""]] })}>
          <Plus size={14} /> Add a property
        </button>
      </div>
      <p className="muted">
        Every subscription of the topic gets it. If the topic has a schema, write JSON: it is checked and encoded with
        the latest version.
        {(original?.eventTime !== undefined || original?.orderingKey !== undefined) &&
          " It keeps the original's event time and ordering key."}
      </p>
    </ChangeDialog>
  );
}
