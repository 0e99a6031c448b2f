import { testScenarios } from './run-scenario.ts';

testScenarios(/^fixture-/);
