import { beforeAll, describe } from 'vitest';
import { startMoto } from '../support/moto.ts';
import { type Server, startPostgres, startVault } from '../support/servers.ts';
import { testScenarios } from './run-scenario.ts';

describe.for([
  ['aws', startMoto],
  ['vault', startVault],
  ['postgresql', startPostgres],
] as const)('%s', ([prefix, start]) => {
  let server: Server;
  beforeAll(async () => {
    server = await start();
    return server.stop;
  });
  testScenarios(new RegExp(`^${prefix}-`), () => server.env);
});
