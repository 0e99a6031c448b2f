import { BUILTIN_PROVIDER, formatProviderAddress, sameProvider } from '../../common/addresses/provider.ts';
import { printJson } from '../../common/json/json.ts';
import { typeToJson } from '../../common/json/type-json.ts';
import { DiagnosticError, fail, messageOf, type SourceRange } from '../../common/values/diagnostics.ts';
import { valueKey } from '../../common/values/equality.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import { isWhollyKnown, typeOf, unknownValue, type Value } from '../../common/values/value.ts';
import {
  type FunctionContext,
  type FunctionDefinition,
  FunctionError,
} from '../../language/functions/definition.ts';
import type { Reach } from '../../workspace/reach.ts';
import type { ModuleSite } from '../graph/nodes.ts';
import type { AvailableProvider, ProviderLookup } from '../providers.ts';

const MAX_ROUNDS = 1000;

type Draw = NonNullable<FunctionContext['draw']>;

interface Drawn {
  readonly definition: FunctionDefinition;
  readonly args: string;
  readonly value: Value;
}

/** Gives each value that earlier rounds drew for such a call once more, and then draws new ones. */
function replaying(drawn: Drawn[]): Draw {
  const unused = [...drawn];
  return (definition, given, fresh) => {
    const args = given.map(valueKey).join();
    const at = unused.findIndex((earlier) => earlier.definition === definition && earlier.args === args);
    const [earlier] = at < 0 ? [] : unused.splice(at, 1);
    const value = earlier?.value ?? fresh();
    if (!earlier) drawn.push({ definition, args, value });
    return value;
  };
}

/**
 * Evaluation is synchronous and a provider's answer is not. A call that has no answer yet is sent off and gives
 * an unknown; `settle` evaluates again when the answers are in, until no call is left open.
 */
export class ProviderFunctions {
  private readonly answers = new Map<string, Value | FunctionError>();
  private readonly calls = new Map<string, Promise<void>>();
  private open: Promise<void>[] = [];
  private readonly lookup: ProviderLookup;
  private readonly signal: AbortSignal | undefined;

  constructor(lookup: ProviderLookup, signal: AbortSignal | undefined) {
    this.lookup = lookup;
    this.signal = signal;
  }

  async settle<Result>(evaluate: (draw: Draw) => Result): Promise<Result> {
    const drawn: Drawn[] = [];
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const open: Promise<void>[] = [];
      this.open = open;
      try {
        const result = evaluate(replaying(drawn));
        if (open.length === 0) return result;
      } catch (error) {
        if (open.length === 0 || !(error instanceof DiagnosticError)) throw error;
      }
      await Promise.all(open);
    }
    return fail(
      'Too many nested provider functions',
      `At most ${MAX_ROUNDS} calls may wait for each other's results.`,
    );
  }

  /** The user's answer about a path is waited for in the same way. Each is asked for once. */
  asking(reach: Reach): Reach {
    const questions = new Map<number, Promise<void>>();
    const answered = new Set<number>();
    return {
      ...reach,
      refusal: (file, access) => {
        const ticket = reach.refusal(file, access);
        if (ticket === undefined || answered.has(ticket)) return ticket;
        const question = questions.get(ticket) ?? reach.ask([ticket]).then(() => void answered.add(ticket));
        questions.set(ticket, question);
        this.open.push(question);
        return ticket;
      },
    };
  }

  find(site: ModuleSite, qualifiedName: string, range: SourceRange): FunctionDefinition {
    const [, providerName = '', ...rest] = qualifiedName.split('::');
    const name = rest.at(-1) ?? '';
    const { requiredProviders } = site.module;
    const requirement = requiredProviders.get(providerName);
    if (!requirement) {
      const detail = `No provider "${providerName}" is in this module's required_providers.`;
      fail('Unknown function provider', detail + didYouMean(providerName, requiredProviders.keys()), {
        range,
      });
    }
    const provider = this.lookup(requirement.address);
    const { functions } = provider.schema;
    const schema = functions.get(name);
    if (!schema && sameProvider(provider.address, BUILTIN_PROVIDER)) {
      const detail =
        "The built-in provider's functions are not supported. Use jsonencode or jsondecode, or plan with a CLI.";
      fail('Unsupported function', detail, { range });
    }
    if (!schema) {
      const detail = `The provider ${formatProviderAddress(provider.address)} has no function "${name}".`;
      fail('Call to unknown function', detail + didYouMean(name, functions.keys()), { range });
    }
    const { parameters, variadicParameter: variadic, returnType } = schema;
    return {
      parameters,
      variadic,
      returns: returnType,
      observe: (args) => args.forEach((arg) => provider.secrets?.note(arg)),
      call: (args) => {
        const tooEarly = args.some(
          (arg, index) => !(parameters[index] ?? variadic)?.allowUnknown && !isWhollyKnown(arg),
        );
        return (tooEarly ? undefined : this.answer(provider, name, args)) ?? unknownValue(returnType);
      },
    };
  }

  private answer(provider: AvailableProvider, name: string, args: readonly Value[]): Value | undefined {
    const described = args.map((arg) => printJson(typeToJson(typeOf(arg))) + valueKey(arg));
    const key = JSON.stringify([formatProviderAddress(provider.address), name, ...described]);
    const known = this.answers.get(key);
    if (known instanceof FunctionError) throw known;
    if (known) return known;
    const call =
      this.calls.get(key) ??
      this.send(provider, name, args).then((answer) => void this.answers.set(key, answer));
    this.calls.set(key, call);
    this.open.push(call);
    return undefined;
  }

  private async send(
    provider: AvailableProvider,
    name: string,
    args: readonly Value[],
  ): Promise<Value | FunctionError> {
    try {
      const process = await provider.unconfigured();
      const { value, error } = await process.callFunction({ name, args }, { signal: this.signal });
      return error ? new FunctionError(error.text, error.argument) : value;
    } catch (error) {
      return new FunctionError(messageOf(error));
    }
  }
}
