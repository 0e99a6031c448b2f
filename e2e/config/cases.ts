/** The text of main.tf, or a whole folder. */
export type Sample = string | Record<string, string>;

const block = (header: string, ...lines: string[]) => `${header} {\n${lines.join('\n')}\n}\n`;
const resource = (name: string, ...lines: string[]) => block(`resource "terraform_data" "${name}"`, ...lines);
const lifecycle = (...lines: string[]) => resource('a', block('lifecycle', ...lines)) + resource('b');
const data = (...lines: string[]) =>
  block('data "terraform_remote_state" "d"', 'backend = "local"', ...lines);
const variable = (...lines: string[]) => block('variable "v"', ...lines);
const typed = (type: string, fallback = 'null') => variable(`type = ${type}`, `default = ${fallback}`);
const terraform = (...lines: string[]) => block('terraform', ...lines);
const requires = (entry: string) => terraform(block('required_providers', entry));
const condition = (type: string, test = 'path.module != ""') =>
  block(type, `condition = ${test}`, 'error_message = "No."');
const moved = (from: string, to: string) => block('moved', `from = ${from}`, `to = ${to}`);
const removed = (from: string, ...lines: string[]) => block('removed', `from = ${from}`, ...lines);
const imported = (to: string, ...lines: string[]) => block('import', `to = ${to}`, 'id = "x"', ...lines);
const call = (child: string, lines: string[] = [], root = '') => ({
  'main.tf': block('module "m"', 'source = "./m"', ...lines) + root,
  'm/main.tf': child,
});
const override = (base: string, changes: string) => ({ 'main.tf': base, 'a_override.tf': changes });
const json = (document: unknown) => ({
  'main.tf.json': typeof document === 'string' ? document : JSON.stringify(document),
});
const jsonResource = (body: unknown) => json({ resource: { terraform_data: { a: body, b: {} } } });

const WANTS_ALIAS = requires('terraform = { configuration_aliases = [terraform.x] }');
const ALIAS = block('provider "terraform"', 'alias = "y"');

export const accepted: Sample[] = [
  terraform('required_version = ">= 1.3, != 1.4, < 2"', 'language = TF2021'),
  terraform('required_version = "~> 0"') + terraform('required_version = "~> 1.11.0"'),
  terraform(block('backend "local"', 'path = "${var.v}.tfstate"')) + variable('default = "a"'),
  typed('list', '[]'),
  typed('map(object({ a = optional(list(any), []), b = tuple([bool]) }))', '{ k = { b = ["true"] } }'),
  variable('default = 1', 'sensitive = "true"', 'description = 4', 'ephemeral = true', 'deprecated = "Old."'),
  variable('default = 1', condition('validation', 'var.v > 0')),
  lifecycle('enabled = false', 'ignore_changes = all', condition('postcondition', 'self.id != ""')),
  lifecycle('ignore_changes = ["input", input["a"][0]]', 'replace_triggered_by = [terraform_data.b.id]'),
  resource('a', 'provider = "terraform"', 'depends_on = ["terraform_data.b"]') + resource('b'),
  resource('a', 'provider = terraform.y', block('_', 'input = 1')) + ALIAS,
  data(block('lifecycle', 'enabled = false')),
  block('check "c"', data(), condition('assert')),
  moved('terraform_data.a[0]', 'module.m["k"].terraform_data.b') + moved('module.x', 'module.y[1]'),
  removed('terraform_data.a') + removed('module.m', block('lifecycle', 'destroy = true')),
  imported('terraform_data.a[each.key]', 'for_each = {}') + resource('a', 'for_each = {}'),
  call(variable() + block('output "o"', 'value = 1', 'ephemeral = true'), ['v = 1', 'count = 1']),
  call(terraform(block('backend "s3"')), [block('lifecycle', 'enabled = true')]),
  call(
    WANTS_ALIAS + resource('a', 'provider = terraform.x'),
    ['providers = { terraform.x = terraform.y }'],
    requires('terraform = {}') + ALIAS,
  ),
  call(block('provider "terraform"'), ['count = 1']),
  { 'main.tf': 'locals { n = "M" }\nmodule "m" { source = "./${lower(local.n)}" }', 'm/notes.txt': '' },
  { 'main.tf': '!', 'main.tofu': resource('a'), '.#main.tf': '!', 'main.tf~': '!', 'old.tf/main.tf': '!' },
  override(terraform('required_version = "< 1"'), terraform('required_version = "> 1"')),
  override(resource('a'), block('provider "terraform"') + resource('a', 'depends_on = []')),
  json([{ locals: { a: 1, '//': '${' } }, { locals: [{ b: '${local.a}' }] }, { '//': 'A comment.' }]),
  json({ variable: { v: { type: 'list(string)', default: ['${'], description: '${' } } }),
  jsonResource({
    depends_on: ['terraform_data.b'],
    lifecycle: { ignore_changes: 'all', replace_triggered_by: ['terraform_data.b'] },
  }),
];

/** By the summary of our first error. */
export const refused: Record<string, Sample[]> = {
  'Unsupported block type': ['resources "a" "b" {}', terraform('required_version {}')],
  'Unsupported argument': ['a = 1', lifecycle('destroy = false'), call('', ['v = 1']), json({ a: {} })],
  'Missing block label': ['resource "a" {}', json({ resource: { terraform_data: {} } })],
  'Extra block label': ['locals "a" {}'],
  'Missing required argument': ['output "o" {}', 'module "m" {}', call(variable())],
  'Reserved block type': [resource('a', 'locals {}')],
  'Reserved argument name': [block('provider "terraform"', 'count = 1')],
  'Invalid resource name': [resource('1a')],
  'Invalid variable name': ['variable "provider" { default = 1 }'],
  'Invalid local value name': [json({ locals: { 'a b': 1 } })],
  'Invalid provider local name': [requires('my_null = {}'), 'provider "Terraform" {}'],
  'Duplicate resource': [
    { 'a.tf': resource('a'), ...jsonResource({}) },
    data() + block('check "c"', data(), condition('assert')),
  ],
  'Duplicate local value': ['locals { a = 1 }\nlocals { a = 1 }'],
  'Duplicate provider configuration': [ALIAS + ALIAS],
  'Duplicate lifecycle block': [resource('a', 'lifecycle {}', 'lifecycle {}')],
  'Duplicate required_providers block': [requires('') + requires('')],
  'Duplicate backend configuration': [terraform('backend "local" {}', 'backend "local" {}')],
  'Duplicate argument': [resource('a', 'input = 1', '_ { input = 2 }'), json('{"locals":{"a":1,"a":2}}')],
  'Duplicate object attribute': [
    json('{"locals":{"a":{"b":1,"b":2}}}'),
    json('{"variable":{"a":{"default":{"b":1,"b":2}}}}'),
  ],
  'Duplicate import': [imported('terraform_data.a').repeat(2) + resource('a')],
  'Unsupported language version': [
    terraform('required_version = ">= 1.12"'),
    call(terraform('required_version = "~> 1.5.0"')),
  ],
  'Invalid version constraint': [
    terraform('required_version = ""'),
    terraform('required_version = ">= 1.2.0-beta1"'),
    requires('random = "three"'),
    requires('terraform = "1.0"'),
  ],
  'Unsupported language edition': [terraform('language = TF2030')],
  'Language experiments are not supported': [terraform('experiments = []')],
  'Actions are not supported': ['action "a" "b" {}'],
  'Invalid required_providers object': [requires('terraform = { region = "a" }')],
  'Invalid provider source': [requires('a = { source = "a/b/c/d" }')],
  'Invalid type specification': ['"string"', 'set', 'optional(string)', 'object({ "a" = bool })'].map(
    (type) => typed(type),
  ),
  'Invalid default value': [
    typed('number', '"a"'),
    typed('object({ a = optional(bool, 3) })'),
    variable('default = null', 'nullable = false'),
    override(variable('default = "a"'), variable('type = number')),
  ],
  'Unsuitable value type': [lifecycle('prevent_destroy = null')],
  'Invalid deprecated message': [variable('default = 1', 'deprecated = ""')],
  'Invalid variable validation condition': [variable('default = 1', condition('validation'))],
  'Invalid precondition expression': [lifecycle(condition('precondition', 'true'))],
  'Invalid output configuration': [block('output "o"', 'value = 1', 'ephemeral = true')],
  'Invalid combination of "count" and "for_each"': [resource('a', 'count = 1', 'for_each = {}')],
  'Invalid combination of "count" and "enabled"': [call('', ['count = 1', 'lifecycle { enabled = true }'])],
  'Invalid expression': [lifecycle('ignore_changes = "all"'), resource('a', 'depends_on = [1]')],
  'Invalid depends_on reference': [
    resource('a', 'depends_on = [terraform_data.b.id]') + resource('b'),
    resource('a', 'depends_on = [local.a[0]]') + 'locals { a = [1] }',
  ],
  'Invalid ignore_changes wildcard': [lifecycle('ignore_changes = ["*"]')],
  'Invalid replace_triggered_by expression': [
    'path.module',
    'terraform_data.b[each.value]',
    'terraform_data.b[*]',
    '"terraform_data.b"',
  ].map((trigger) => lifecycle(`replace_triggered_by = [${trigger}]`)),
  'Invalid lifecycle argument': [data('lifecycle { prevent_destroy = true }')],
  'Missing assert block': ['check "c" {}'],
  'Invalid nested data block': [block('check "c"', data('count = 1'), condition('assert'))],
  'Invalid address': [moved('terraform_data.a.id', 'terraform_data.b'), removed('ephemeral.a.b')],
  'Invalid "moved" addresses': [moved('module.a', 'terraform_data.b')],
  'Redundant move statement': [moved('terraform_data.a', 'terraform_data.a')],
  'Ambiguous move statements': [moved('module.a', 'module.c') + moved('module.b', 'module.c')],
  'Cyclic move statements': [moved('module.a', 'module.b') + moved('module.b', 'module.a')],
  'Reference to undefined provider': [
    call(requires('terraform = {}'), ['providers = { terraform.x = terraform }'], requires('terraform = {}')),
  ],
  'Variables not allowed': [
    terraform('provider_meta "terraform" { a = var.v }'),
    lifecycle('prevent_destroy = var.v'),
  ],
  'Invalid "removed" address': [removed('terraform_data.a[0]'), removed('data.a.b')],
  'Removed resource block still exists': [call(resource('a'), [], removed('module.m.terraform_data.a'))],
  'Removed module block still exists': [call('', [], removed('module.m'))],
  'Import target does not exist': [imported('terraform_data.a')],
  'Invalid import address': [imported('data.terraform_remote_state.d') + data()],
  'Invalid import provider argument': [
    imported('terraform_data.a', 'provider = terraform.y') + resource('a') + ALIAS,
  ],
  'Invalid import configuration': [call(imported('terraform_data.a') + resource('a'))],
  'Invalid module version': [call('', ['version = "1.0.0"'])],
  'Module folder not found': ['module "m" { source = "./gone" }'],
  'Value not available yet': [`module "m" { source = "./\${terraform_data.a.id}" }\n${resource('a')}`],
  'Missing required provider configuration': [call(WANTS_ALIAS)],
  'Provider configuration not present': [
    resource('a', 'provider = terraform.x'),
    call(resource('a', 'provider = terraform.y'), [], ALIAS),
  ],
  'Provider type mismatch': [call(requires('random = {}'), ['providers = { random = terraform }'])],
  'Cannot override provider configuration': [
    call('provider "random" { version = "> 1" }', ['providers = { random = random }']),
  ],
  'Module is incompatible with count, for_each, enabled and depends_on': [
    call('provider "random" { version = "> 1" }', ['for_each = {}']),
  ],
  'Nothing to override': [
    override(resource('a'), resource('b')),
    override('', 'locals { a = 1 }'),
    override('', ALIAS),
  ],
  'Cannot override depends_on': [
    override(resource('a') + resource('b'), resource('a', 'depends_on = [terraform_data.b]')),
  ],
  'Cannot override precondition blocks': [override(lifecycle(), lifecycle(condition('precondition')))],
  'Cannot override moved blocks': [override('', moved('module.a', 'module.b'))],
  'Invalid JSON': [json('{"locals":{"a":1,}}'), json('')],
  'Incorrect JSON value type': [
    json('null'),
    json({ resource: { terraform_data: { '//': 'A comment.', a: {} } } }),
  ],
  'Syntax error': [jsonResource({ input: '${1 +}' })],
};

/** OpenTofu takes these. By the summary and line of our refusal. */
export const unsupported: [summary: string, line: number, text: string][] = [
  ['Provisioners are not supported', 2, resource('a', 'provisioner "local-exec" { command = "true" }')],
  ['Provisioners are not supported', 2, resource('a', 'connection { host = "localhost" }')],
  [
    'Provider for_each is not supported',
    3,
    block('provider "terraform"', 'alias = "y"', 'for_each = { a = 1 }'),
  ],
  ['State encryption is not supported', 2, terraform('encryption {}')],
];
