import { testInstallationFrom } from './installed.testing.ts';
import { gitUrl } from './npm.testing.ts';

testInstallationFrom(gitUrl);
