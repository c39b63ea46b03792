import { which } from 'zx';
import { installTools, runSuite } from './installed-suite.js';

const managers = {
  '@j178/prek': '0.5.3',
  husky: '9.1.7',
  lefthook: '2.3.3',
  'lint-staged': '16.4.0',
  prettier: '3.6.2',
  'simple-git-hooks': '2.14.0',
};

for (const program of ['pre-commit', 'git-lfs', 'git-filter-repo']) {
  if (await which(program, { nothrow: true })) continue;
  console.error(`${program} is not on PATH. On Debian or Ubuntu: apt-get install ${program}`);
  process.exit(2);
}

// Their install scripts would put hooks into whichever repository they find.
const folder = await installTools('managers', managers, ['--ignore-scripts']);
await runSuite({ SUITE: 'managers', MANAGERS_FOLDER: folder });
