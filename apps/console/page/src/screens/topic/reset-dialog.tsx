import type { SubscriptionLag } from "@pulsekit/admin";
import { type ReactNode, useState } from "react";
import { call } from "../../api.ts";
import { ChangeDialog } from "../../components/change-dialog.tsx";
import { formatLag, localName } from "../../format.ts";

interface Props {
  readonly topic: string;
  readonly lag: SubscriptionLag;
  readonly onClose: () => void;
}

export function ResetDialog({ topic, lag, onClose }: Props): ReactNode {
  const { subscription } = lag;
  const [target, setTarget] = useState("place");
  const [place, setPlace] = useState("");
  const choices = {
    place: "A time or a message. Earlier messages count as acked. The others are delivered again.",
    earliest: "The start. Everything that the topic still has is delivered again.",
    latest: `The end. This skips the whole backlog for good. Its lag is ${formatLag(lag)} now.`,
  };
  const run = async (): Promise<string> => {
    await call("reset", { topic, subscription, to: target === "place" ? place : target });
    return `${subscription} has been reset.`;
  };
  return (
    <ChangeDialog
      title={`Reset ${subscription} on ${localName(topic)}?`}
      action="Reset"
      isDestructive
      run={run}
      onClose={onClose}
    >
      <fieldset>
        <legend>Reset it to</legend>
        {Object.entries(choices).map(([value, text]) => (
          <label key={value} className="choice">
            <input type="radio" name="target" checked={target === value} onChange={() => setTarget(value)} />
            {text}
          </label>
        ))}
      </fieldset>
      {target === "place" && (
        <label>
          Time (UTC) or message id
          <input
            required
            value={place}
            placeholder="15m, 2027-03-02 14:30 or 12:40:-1"
            onChange={(event) => setPlace(event.target.value)}
          />
        </label>
      )}
    </ChangeDialog>
  );
}
