import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { version } from '../../src/platform/version.js';
import { Project } from '../support/project.js';
import { findProgram, packageRoot } from '../support/sandbox.js';

const onDrive = (file: string) => `Z:${file.replaceAll('/', '\\')}`;

test('all that needs no git works in Node for Windows, under Wine', { timeout: 300_000 }, async () => {
  const project = new Project();
  const probe = `${project.root}/probe.cjs`;
  await build({
    entryPoints: [path.join(import.meta.dirname, 'windows-probe.ts')],
    outfile: probe,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    define: { 'import.meta.dirname': JSON.stringify(onDrive(path.join(packageRoot, 'dist'))) },
  });
  project.write(
    '../start.cjs',
    `process.env.TEMP = ${JSON.stringify(onDrive(project.env.TMPDIR))}; require('./probe.cjs');`,
  );

  const env = {
    HOME: project.env.HOME,
    PATH: '/usr/bin:/bin',
    WINEPREFIX: process.env.TEST_WINE_PREFIX,
    WINEDEBUG: '-all',
    // It would offer to download these.
    WINEDLLOVERRIDES: 'mscoree,mshtml=',
    // Wine calls itself Windows 7.
    NODE_SKIP_PLATFORM_CHECK: '1',
  };
  // Its pipes would stay open for as long as Wine's own services run.
  const options = { cwd: project.cwd, env, stdio: 'ignore' } as const;
  onTestFinished(() => void spawnSync(findProgram('wineserver') as string, ['--wait'], options));
  spawnSync(
    findProgram('wine') as string,
    [process.env.TEST_WINDOWS_NODE as string, '../start.cjs'],
    options,
  );

  expect(JSON.parse(project.read('../seen.json'))).toEqual({
    platform: 'win32',
    parts: version,
    guard: {
      backslashes: true,
      gitBash: true,
      gitBashFolder: true,
      glob: true,
      home: true,
      ownProgram: true,
      cursor: true,
      powershell: true,
      ordinary: false,
    },
    paths: ['src/c.js', 'src/c.js', 'src/c.js'],
    hooksFolder: ['C:/hooks', 'c:/hooks', '<top>/.husky'],
    pin: ['<top>/.git', '.git'].map(
      (gitDir) => `[core]\n\thooksPath = "${gitDir}/review-gate-hooks/own/hooks"\n`,
    ),
    ownCommand: 'node <top>/.git/review-gate/dist/cli.cjs',
    plantedGit: 'git could not be started.',
    batchFile: 'found',
    input: [true, false],
    timeout: 'It did not finish within 1 second.',
    detached: true,
    sweep: [false, true],
  });
});
