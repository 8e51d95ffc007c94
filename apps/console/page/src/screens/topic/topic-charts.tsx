import type { ReactNode } from "react";
import type { TopicState } from "../../../../src/protocol.ts";
import { MAX_SERIES } from "../../components/chart.tsx";
import { LiveChart } from "../../components/live-chart.tsx";
import { formatCount, formatRate, isScalable } from "../../format.ts";

interface Props {
  readonly topic: string;
  readonly samples: readonly TopicState[];
  /** The names of the subscriptions, with the largest lag first. */
  readonly names: readonly string[];
}

export function TopicCharts({ topic, samples, names }: Props): ReactNode {
  const scalable = isScalable(topic);
  // A scalable topic has only the broker's average rates. On other topics, leave averages out: among the measured rates
  // they would look like a jump.
  const rateOf = (rate: "rateIn" | "rateOut") => (sample: TopicState) =>
    sample.isAverage === scalable ? sample[rate] : undefined;
  const lagOf = (name: string) => (sample: TopicState) =>
    sample.subscriptions.find(({ subscription }) => subscription === name)?.backlogMessages;
  const drawn = names.slice(0, MAX_SERIES).sort();
  return (
    <div className="charts">
      <LiveChart
        title={scalable ? "Messages a second, over the last minute" : "Messages a second"}
        samples={samples}
        lines={[
          { label: "In", of: rateOf("rateIn") },
          { label: "Out", of: rateOf("rateOut") },
        ]}
        format={formatRate}
      />
      {drawn.length > 0 && (
        <LiveChart
          title={drawn.length < names.length ? `Lag of the worst ${drawn.length}` : "Lag"}
          samples={samples}
          lines={drawn.map((label) => ({ label, of: lagOf(label) }))}
          format={formatCount}
        />
      )}
    </div>
  );
}
