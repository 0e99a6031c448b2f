import { fieldsOf, pathOfArgument, untypedForm } from '../../common/tryouts/function-form.ts';
import { errorDiagnostic, fail } from '../../common/values/diagnostics.ts';
import { containsMark, unmark } from '../../common/values/marks.ts';
import { attributeStep } from '../../common/values/path.ts';
import { attributeOf, isNull, isSequence } from '../../common/values/value.ts';
import { asSecret } from './masking.ts';
import { evaluateForm, type Setting } from './prepare.ts';

/** Configures nothing, unless an argument refers to something that needs it. */
export async function callFunction(setting: Setting): Promise<void> {
  const { request, bench, report, options } = setting;
  const name = request.reference.type;
  const signature =
    (await bench.schema()).functions.get(name) ??
    fail('Unknown function', `The provider has no function named ${name}.`);
  const form = { name: 'arguments', text: request.text, schema: untypedForm(signature) } as const;
  const given = await evaluateForm(setting, form);
  const args = fieldsOf(signature).flatMap(({ name: field, isVariadic }) => {
    const value = unmark(attributeOf(given, field));
    if (!isVariadic) return value;
    if (isSequence(value)) return value.items;
    const detail = `${field} takes any number of values, so it must be a list whose length is known.`;
    const diagnostics = isNull(value)
      ? []
      : [errorDiagnostic('Not a list', detail, { path: [attributeStep(field)] })];
    report.accept({ diagnostics }, form);
    return [];
  });
  await report.step('Call', async () => {
    const { value, error } = await bench.unconfigured((provider) =>
      provider.callFunction({ name, args }, options),
    );
    if (error) {
      const path = error.argument === undefined ? undefined : pathOfArgument(signature, error.argument);
      const summary = path ? 'Invalid function argument' : `The function ${name} failed`;
      report.accept({ diagnostics: [errorDiagnostic(summary, error.text, { path })] }, form);
    }
    // As in the language, what is made from a secret is one.
    report.setResult(containsMark(given) ? asSecret(value) : value);
  });
}
