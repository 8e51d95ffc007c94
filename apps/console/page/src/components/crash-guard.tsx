import { Component, type ReactNode } from "react";
import { Notice } from "./states.tsx";

interface Props {
  /** The children get another try when this changes. */
  readonly view: unknown;
  readonly children: ReactNode;
}

interface State {
  readonly view?: unknown;
  readonly problem?: string | undefined;
}

/**
 * Keeps the rest of the page working when a view throws, or when its code cannot be fetched. React requires such an
 * error boundary to be a class.
 */
export class CrashGuard extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { problem: String(error) };
  }

  static getDerivedStateFromProps({ view }: Props, state: State): State | null {
    return view === state.view ? null : { view, problem: undefined };
  }

  override render(): ReactNode {
    if (this.state.problem === undefined) return this.props.children;
    return (
      <Notice tone="error">
        <p>
          <strong>This view could not be shown.</strong> If the console has stopped, start it again. Then reload the
          page.
        </p>
        <p>{this.state.problem}</p>
        <button type="button" onClick={() => location.reload()}>
          Reload
        </button>
      </Notice>
    );
  }
}
