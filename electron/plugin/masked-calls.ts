import type { Answer, CallOptions, FunctionAnswer, ProviderCalls } from './provider.ts';
import type { Secrets } from './secrets.ts';

type AnyAnswer = Partial<Answer & Pick<FunctionAnswer, 'error'>>;
type AnyCall = (request: object, options?: CallOptions) => Promise<AnyAnswer> | AsyncIterable<AnyAnswer>;

/** The same calls, without secrets in their diagnostics: a provider may quote the credential that was refused. */
export function maskedCalls(calls: ProviderCalls, { mask, maskDiagnostic }: Secrets): ProviderCalls {
  const maskAnswer = (answer: AnyAnswer): AnyAnswer =>
    !answer.diagnostics?.length && !answer.error
      ? answer
      : {
          ...answer,
          ...(answer.diagnostics && { diagnostics: answer.diagnostics.map(maskDiagnostic) }),
          ...(answer.error && { error: { ...answer.error, text: mask(answer.error.text) } }),
        };
  async function* maskEvents(events: AsyncIterable<AnyAnswer>): AsyncGenerator<AnyAnswer> {
    for await (const event of events) yield maskAnswer(event);
  }
  const masked = Object.entries(calls).map(([method, call]: [string, AnyCall]): [string, AnyCall] => [
    method,
    (request, options) => {
      const result = call(request, options);
      return result instanceof Promise ? result.then(maskAnswer) : maskEvents(result);
    },
  ]);
  return { ...calls, ...Object.fromEntries(masked) };
}
