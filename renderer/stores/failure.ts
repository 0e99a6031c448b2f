import { create } from 'zustand';
import { type Diagnostic, diagnosticsOf } from '../../electron/common/values/diagnostics.ts';

/** Why the last thing the user asked for did not happen, where no screen has a place of its own for it. */
export const useFailure = create<{ diagnostics: readonly Diagnostic[] }>(() => ({ diagnostics: [] }));

export const showFailure = (error: unknown): void =>
  useFailure.setState({ diagnostics: diagnosticsOf(error) });
export const clearFailure = (): void => useFailure.setState({ diagnostics: [] });

export async function attempt(action: () => unknown): Promise<void> {
  clearFailure();
  try {
    await action();
  } catch (error) {
    showFailure(error);
  }
}
