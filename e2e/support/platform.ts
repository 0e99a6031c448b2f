import { onTestFinished } from 'vitest';

/** Until the test ends, `process.platform` names another system. Files and processes stay this one's. */
export function pretendPlatform(platform: NodeJS.Platform): void {
  const real = process.platform;
  Object.defineProperty(process, 'platform', { value: platform });
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: real }));
}
