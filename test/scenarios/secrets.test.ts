import { expect, test } from 'vitest';
import { pem, pemLines, random, token } from '../review/secrets/samples.js';
import { Project } from '../support/project.js';

const settings = 'HOST=db.internal\nPORT=5432\nMAILER=hunter2\nREGION=north\n';
const states = (project: Project, args = '') =>
  Object.fromEntries(
    project.status(args).changes.map(({ path, state }: { path: string; state: string }) => [path, state]),
  );

/** As if it had been there all along. */
function publish(project: Project) {
  project.smuggle();
  project.run('git push -q --no-verify origin HEAD:main');
}

test('credentials are masked in changed lines, context, instructions, excerpts, disputes and reports', () => {
  const project = new Project();
  const [next, inRules, inDispute] = ['a', 'b', 'c'].map((seed) => `ghp_${random(36, seed)}`);
  project.write('a.js', `const key = \`${pem}\`;\nconnect("${token}");\n`);
  project.write('AGENTS.md', `Deploy with ${inRules}.\n`);
  publish(project);
  project.write('a.js', `const key = \`${pem}\`;\nconnect("${next}");\n`);
  project.answer({ findings: [{ severity: 'major', file: 'a.js', line: 5, title: 'A key', detail: token }] });
  project.try('review-gate review');
  const [{ id }] = project.status().findings;
  project.answer({ findings: [] });
  project.try(`review-gate dispute ${id} --reason 'As with ${inDispute}'`);

  const prompts = project.takePrompts();
  expect(prompts).toHaveLength(2);
  expect(prompts[0]).toContain('\n-connect("[secret 2]");\n+connect("[secret 3]");\n');
  expect(prompts[0]).toContain('"[secret N]" masks');
  const sent = prompts.join() + project.run('review-gate report --format json');
  const secrets = [token, next, inRules, inDispute, ...pemLines];
  expect(secrets.filter((secret) => sent.includes(secret as string))).toEqual([]);
});

test('a person is shown the real text, and an edit to .npmrc needs none', () => {
  const project = new Project();
  project.write('.npmrc', `save-exact=true\n//host/:_authToken=${token}\n`);
  project.run('git add -A');
  expect(project.asPerson('review-gate approve', 'n').stdout).toContain(token);
  project.review();
  expect(project.takePrompts().join()).toContain('+//host/:_authToken=[secret 1]\n');
});

test('a secret stays one when it is renamed or copied, edited a little, or edited in a later commit', () => {
  const project = new Project();
  project.write('.env.production', settings);
  publish(project);
  project.run(
    'cp .env.production copy.js; git mv .env.production app.conf; echo DEBUG=1 >> app.conf; git add -A',
  );
  expect(states(project, 'app.conf copy.js')).toEqual({
    'app.conf': 'needs-approval',
    'copy.js': 'needs-approval',
  });
  publish(project);
  project.edit();
  publish(project);
  project.run('sed -i s/5432/5433/ app.conf');
  expect(project.refuses('git commit -am x')).toContain('app.conf (may hold a secret)');
  expect(project.try('review-gate review').status).toBe(1);
  expect(project.takePrompts()).toEqual([]);
  expect(project.run('review-gate report --format json')).not.toContain('hunter2');
});

test.each([
  ['.env', 'src/notes.txt'],
  ['private/.env', 'notes.txt'],
  ['new/deep/.env', 'new/deep/notes.txt'],
])('so does a copy of an ignored %s', (original, copy) => {
  const project = new Project();
  project.write('.git/info/exclude', '.env\n');
  project.write(original, settings);
  project.write(copy, settings.replaceAll('\n', '\r\n'));
  expect(project.status().withheld).toEqual([{ path: copy, reason: 'secret' }]);
});

test('a template is shown, unless it has gained a credential of the file that is made from it', () => {
  const project = new Project();
  project.write('.git/info/exclude', '.env\n');
  project.write('.env', `${settings}DB_PASSWORD=hunter2\n`);
  project.write('.env.example', `${settings}DB_PASSWORD=\n`);
  expect(states(project)).toEqual({ '.env.example': 'unreviewed' });
  project.run('cp .env .env.example; git add -A');
  expect(states(project)).toEqual({ '.env.example': 'needs-approval' });
});

test('different bytes look different, in text and in names, and a new encoding is named', () => {
  const project = new Project();
  project.run(String.raw`printf 'drop \356\n' > q.sql; printf 'drop \356\n' > r.sql`);
  publish(project);
  project.run(String.raw`printf 'drop \357\n' > q.sql; printf 'drop \\xee\n' > r.sql
    echo new > "$(printf '\356')"; sed -i 's/$/\r/' b.js`);
  project.write('src/c.js', Buffer.from('\ufeffc\n', 'utf16le'));
  project.review();
  const prompt = project.takePrompts().join();
  expect(prompt).toContain('-drop \\xee\n+drop \\xef\n');
  expect(prompt).toContain('-drop \\xee\n+drop \\\\xee\n');
  expect(prompt).toContain(' b/\\xee\n');
  expect(prompt).toContain('line ends: was LF, now CRLF\n');
  expect(prompt).toContain('encoding: was UTF-8, now UTF-16LE\n');
});
