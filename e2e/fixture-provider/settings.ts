const { env } = process;

/** What the launcher and the environment say this process is. */
export const settings = {
  protocol: process.argv[2] === '5' ? 5 : 6,
  /** As providers do on Windows. */
  listensOnPort: env.FIXTURE_NETWORK === 'tcp',
  schemaVersion: Number(env.FIXTURE_SCHEMA_VERSION ?? 1),
  identityVersion: Number(env.FIXTURE_IDENTITY_VERSION ?? 1),
  planDestroy: env.FIXTURE_PLAN_DESTROY !== '0',
  schemaCallOptional: env.FIXTURE_SCHEMA_CALL_OPTIONAL !== '0',
  schemaWarning: env.FIXTURE_SCHEMA_WARNING === '1',
  generatedTypes: Number(env.FIXTURE_GENERATED_TYPES ?? 0),
  /** Overrules `generatedTypes` with the number in a file, which no cache can know of. */
  generatedTypesFile: env.FIXTURE_GENERATED_TYPES_FILE,
} as const;
