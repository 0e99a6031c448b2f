import { testScenarios } from './run-scenario.ts';

testScenarios(/^lang-/);
