import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../electron/common/values/diagnostics.ts';
import { Button } from './buttons.tsx';
import { Placeholder } from './placeholder.tsx';

/** Keeps a failure to draw inside its pane. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    const { message } = this.state;
    if (message === undefined) return this.props.children;
    return (
      <Placeholder
        icon={CircleAlert}
        title="This cannot be shown"
        text={
          <>
            The app failed to draw it. Your files and state are not affected.
            <code className="draw-failure">{message}</code>
          </>
        }
      >
        <Button onPress={() => this.setState({ message: undefined })}>Try again</Button>
      </Placeholder>
    );
  }
}
