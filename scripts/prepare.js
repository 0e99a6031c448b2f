// npm runs this before it packs the project or installs it from git, when it must be built,
// but also after it installs a checkout's own dependencies, which must stay quick.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = fs.realpathSync(fileURLToPath(new URL('..', import.meta.url)));
const { npm_command: command, npm_config_local_prefix: project, npm_config_global: isGlobal } = process.env;

const isOwnProject = project !== undefined && fs.realpathSync(project) === root;
const isHandedOn = command === 'pack' || command === 'publish' || isGlobal === 'true';

// run.js sets this while it holds its lock, for which a build would wait for ever.
if (!process.env.PWB_INSTALLING_DEPENDENCIES && (isHandedOn || !isOwnProject)) {
  const build = ['scripts/run.js', 'build', 'package'];
  process.exitCode = spawnSync(process.execPath, build, { cwd: root, stdio: 'inherit' }).status ?? 1;
}
