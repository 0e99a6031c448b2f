import { testScenarios } from './run-scenario.ts';

testScenarios(/^(?!(lang|fixture|aws|vault|postgresql)-)/);
