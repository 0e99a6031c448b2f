import { charsetFunctions } from './charsets.ts';
import { conversionFunctions } from './conversion.ts';
import { csvFunctions } from './csv.ts';
import { dateFunctions } from './dates.ts';
import type { FunctionDefinition } from './definition.ts';
import { encodingFunctions } from './encoding.ts';
import { fileFunctions } from './files.ts';
import { formatFunctions } from './format.ts';
import { hashFunctions } from './hashes.ts';
import { jsonFunctions } from './json.ts';
import { listFunctions } from './lists.ts';
import { mapFunctions } from './maps.ts';
import { networkFunctions } from './network.ts';
import { numericFunctions } from './numeric.ts';
import { pathFunctions } from './paths.ts';
import { regexFunctions } from './regex.ts';
import { rsaFunctions } from './rsa.ts';
import { searchFunctions } from './search.ts';
import { setFunctions } from './sets.ts';
import { stringFunctions } from './strings.ts';
import { templateFunctions } from './templates.ts';
import { yamlFunctions } from './yaml/yaml.ts';

/** All but `try` and `can`, which take expressions and so belong to the evaluator. */
export const builtInFunctions: ReadonlyMap<string, FunctionDefinition> = new Map(
  [
    charsetFunctions,
    conversionFunctions,
    csvFunctions,
    dateFunctions,
    encodingFunctions,
    fileFunctions,
    formatFunctions,
    hashFunctions,
    jsonFunctions,
    listFunctions,
    mapFunctions,
    networkFunctions,
    numericFunctions,
    pathFunctions,
    regexFunctions,
    rsaFunctions,
    searchFunctions,
    setFunctions,
    stringFunctions,
    templateFunctions,
    yamlFunctions,
  ].flatMap((family) => Object.entries(family)),
);
