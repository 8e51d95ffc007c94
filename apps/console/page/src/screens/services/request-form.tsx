import { Send } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ServiceAnswer } from "../../../../src/protocol.ts";
import { call } from "../../api.ts";
import { ChangeDialog } from "../../components/change-dialog.tsx";
import { Warnings } from "../../components/states.tsx";
import { ValueBlock } from "../../components/value.tsx";
import { formatMs, visible } from "../../format.ts";
import { replaceParams, useRoute } from "../../route.ts";

const REQUEST_TIMEOUT_MS = 10_000;

export function RequestForm({ known }: { known: readonly string[] }): ReactNode {
  const { namespace = "" } = useRoute().params;
  const [payload, setPayload] = useState('{ "body": {} }');
  const [isAsking, setAsking] = useState(false);
  const [answer, setAnswer] = useState<ServiceAnswer & { from: string }>();
  const run = async (): Promise<string> => {
    setAnswer(undefined);
    const answered = await call("request", { namespace, payload, timeoutMs: REQUEST_TIMEOUT_MS });
    setAnswer({ ...answered, from: namespace });
    return `${namespace} has answered.`;
  };
  return (
    <section className="card">
      <h2>Send a request</h2>
      <div className="columns">
        <form
          className="fields"
          onSubmit={(event) => {
            event.preventDefault();
            setAsking(true);
          }}
        >
          <label>
            Namespace
            <input
              required
              list="namespaces"
              placeholder="prices:v1"
              value={namespace}
              onChange={({ target }) => replaceParams({ namespace: target.value || undefined })}
            />
          </label>
          <datalist id="namespaces">
            {known.map((each) => (
              <option key={each} value={each} />
            ))}
          </datalist>
          <label>
            Payload
            <textarea rows={4} spellCheck={false} value={payload} onChange={({ target }) => setPayload(target.value)} />
          </label>
          <div className="buttons">
            <button type="submit" className="primary">
              <Send size={14} /> Send…
            </button>
          </div>
        </form>
        {answer && (
          <section className="fields" aria-label="Response">
            <h3>
              Response from {visible(answer.from)}
              {answer.statusCode !== undefined && (
                <span className={answer.statusCode < 400 ? "badge good" : "badge bad"}>{answer.statusCode}</span>
              )}
              <span className="muted">in {formatMs(answer.tookMs)}</span>
            </h3>
            <Warnings
              list={[
                ...answer.warnings,
                ...(answer.response.isCut ? ["Only the start of this large response is shown."] : []),
              ]}
            />
            <ValueBlock value={answer.response} />
          </section>
        )}
      </div>
      {isAsking && (
        <ChangeDialog
          title={`Send this request to ${namespace}?`}
          action="Send"
          run={run}
          onClose={() => setAsking(false)}
        >
          <p>
            The service acts on it as on any other request. The console waits for {REQUEST_TIMEOUT_MS / 1000} seconds.
          </p>
        </ChangeDialog>
      )}
    </section>
  );
}
