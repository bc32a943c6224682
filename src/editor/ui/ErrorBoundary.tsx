import { TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { messageOf } from "../../runtime/engine/fault.ts";
import { useDocument } from "../stores/document.ts";
import { Button } from "./Button.tsx";
import { Empty } from "./Empty.tsx";

interface ErrorBoundaryProps {
  /** The part that it guards, such as "The canvas". */
  readonly name: string;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

/** Keeps a failure inside one pane. Any edit, or an undo, tries the pane again. */
export class ErrorBoundary extends Component<ErrorBoundaryProps, { failure?: string }> {
  override state: { failure?: string } = {};
  private unsubscribe?: () => void;

  static getDerivedStateFromError(thrown: unknown): { failure: string } {
    return { failure: messageOf(thrown) };
  }

  override componentDidMount(): void {
    this.unsubscribe = useDocument.subscribe(this.retry);
  }

  override componentWillUnmount(): void {
    this.unsubscribe?.();
  }

  private readonly retry = (): void => {
    if (this.state.failure !== undefined) this.setState({ failure: undefined });
  };

  override render(): ReactNode {
    if (this.state.failure === undefined) return this.props.children;
    return (
      <Empty icon={TriangleAlert}>
        <p role="alert">
          {this.props.name} could not be shown: {this.state.failure}
        </p>
        <div className="hstack">
          <Button onClick={this.retry}>Try again</Button>
          {this.props.actions}
        </div>
      </Empty>
    );
  }
}
