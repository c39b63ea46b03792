import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

const init = 'review-gate init --yes --agent none';

function withKeys(...names: string[]) {
  const project = new Project({ gated: false });
  project.run(`mkdir ~/.ssh; for name in ${names.join(' ')}; do
    ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/$name; done`);
  return project;
}

test('it keeps comments, line ends and GPG signing, and repeating it changes nothing', () => {
  const project = withKeys('id_ed25519', 'second');
  const start = '\uFEFF{\r\n  // Strict, für uns.\r\n  "blockOn": "minor"';
  project.write('.review-gate.json', `${start}\r\n}\r\n`);
  project.run('git config user.signingKey 3AA5C34371567BD2');
  expect(project.run(`${init} --receipts`)).toContain('Listed the key of test@example.com');
  const files = () => [project.read('.review-gate.json'), project.read('.allowed-signers')];
  const [config, signers] = files();
  expect(config.startsWith(start)).toBe(true);
  expect(config).not.toMatch(/[^\r]\n|rules/);
  expect(signers).toMatch(/^test@example\.com ssh-ed25519 \S+\n$/);
  expect(project.mask(project.run("git config --get-regexp 'signingkey|gpg'"))).toBe(
    'user.signingkey 3AA5C34371567BD2\nreview-gate.signingkey <root>/home/.ssh/id_ed25519',
  );
  project.run(`${init} --receipts`);
  expect(files()).toEqual([config, signers]);

  // Neither a bot nor a second key is a second person.
  project.run(`${init} --key ~/.ssh/second.pub; ssh-keygen -q -t ed25519 -N '' -f ~/bot`);
  project.run(`${init} --bot ci@example.com --key ~/bot`);
  expect(project.read('.review-gate.json')).toMatch(/"bots": \[\s*"ci@example.com"/);
  expect(project.read('.review-gate.json')).not.toContain('rules');
  expect(project.run('git config review-gate.signingKey')).toMatch(/second$/);
});

test('a fault changes nothing', () => {
  const project = withKeys('other');
  project.run('echo junk > ~/junk.pub; ln -s ~ out');
  const refuses = (args: string, cause: string) => {
    expect(project.transcript(`${init} ${args}`)).toMatch(new RegExp(`^exit 2.*${cause}`, 's'));
    expect(project.exists('.git/review-gate-hooks') || project.exists('.allowed-signers')).toBe(false);
  };
  refuses('--receipts', 'none was found');
  refuses('--key ~/junk', 'not a public key');
  refuses("--bot '*' --key ~/.ssh/other", 'cannot name a key');
  for (const signers of ['out/signers', '.git/config']) {
    project.configure({ receipts: { signers } });
    refuses('--key ~/.ssh/other', 'inside the worktree');
  }
});

test('--auto gates a clone of the project, and nothing else', () => {
  const project = new Project({ gated: false });
  const auto = 'review-gate init --auto --agent none';
  expect(project.run(`CI=true ${auto}`)).toContain('this is CI');
  expect(project.run(`cd ~; ${auto}`)).toContain('no repository');
  expect(project.run(`git init -q ../other; cd ../other; ${auto}`)).toContain('has not committed');
  expect(project.exists('.git/review-gate') || project.exists('../other/.git/review-gate')).toBe(false);
  expect(project.run(auto)).toContain('The gate is live');

  // npm hands its terminal to a script.
  project.configure({ exempt: ['**'] });
  expect(project.asPerson(auto).stdout).toContain('Kept the stored policy');
  project.asPerson('review-gate uninstall');
  expect(project.run(auto)).toContain('it was uninstalled');
});
