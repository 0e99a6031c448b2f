import { expect, onTestFinished, test } from 'vitest';
import { openProvider } from '../../electron/index.ts';
import { providerBinary } from '../support/lab.ts';
import { startMoto } from '../support/moto.ts';

test('a real provider lists an object, imports it by identity and gives its configuration', async () => {
  const moto = await startMoto();
  onTestFinished(() => moto.stop());
  const provider = await openProvider(providerBinary('aws'), { env: moto.env });
  onTestFinished(() => provider.close());
  await provider.configureProvider({
    config: { region: 'us-east-1', skip_metadata_api_check: true, skip_credentials_validation: true },
  });
  const typeName = 'aws_cloudwatch_log_group';
  const request = { typeName, config: { name: 'listed' } };
  await provider.applyResourceChange({ ...request, ...(await provider.planResourceChange(request)) });

  expect((await provider.getMetadata()).listResources).toContain(typeName);
  const found = [];
  for await (const event of provider.listResource({ typeName, includeResourceObject: true }))
    found.push(event);
  expect(found).toMatchObject([{ identity: { name: 'listed' }, resourceObject: { name: 'listed' } }]);
  const { state } = await provider.importObject({ typeName, identity: found[0].identity });
  expect((await provider.generateResourceConfig({ typeName, state })).config).toMatchObject({
    name: 'listed',
    arn: null,
  });
});
