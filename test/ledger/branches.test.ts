import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseLedger } from '../../src/commands/ledger-library.js';
import { Draft } from '../../src/ledger/write/draft.js';
import { Project } from '../support/project.js';
import { date, entry, sample, scratchLedger } from './scratch.js';

const file = 'docs/deferred-work.md';
const filed = (title: string) =>
  `review-gate ledger add --title ${title} --reason Later --severity low; git add -A; git commit -qm ${title}`;

function expectWhole(project, titles: string[]) {
  const { entries, warnings } = parseLedger(project.read(file));
  expect(warnings).toEqual([]);
  expect(entries.map(({ title }) => title).sort()).toEqual(titles);
  expect(new Set(entries.map(({ id }) => id)).size).toBe(titles.length);
  for (const found of entries)
    expect(found).toMatchObject({ status: 'open', reason: 'Later', severity: 'low' });
}

test.each(['merge --no-edit', 'rebase'])('entries of two branches and of main come through a %s', (join) => {
  const project = new Project();
  project.run(`git switch -qc one; ${filed('One')}; git switch -qc two main; ${filed('Two')}
    git switch -q main; ${filed('Main')}; git switch -q two`);
  project.allows(`git ${join} one && git ${join} main && git push -q origin two`);
  expectWhole(project, ['Main', 'One', 'Two']);
  expect(project.read(file)).toContain('### DW-1: Main');
  expect(project.read('.git/info/attributes').match(/union/g)).toHaveLength(1);
});

test('so do those of two clones that are both on main', () => {
  const project = new Project();
  project.run(`git clone -q ../origin.git ../ann; git clone -q ../origin.git ../ben
    cd ../ann; ${filed('Ann')}; git push -q; cd ../ben; ${filed('Ben')}; git pull -q --rebase`);
  project.cwd = project.path('../ben');
  expectWhole(project, ['Ann', 'Ben']);
});

test("the project's own way to merge the ledger stands", () => {
  const project = new Project();
  project.write('.gitattributes', '*.md merge=text\n');
  project.run('review-gate ledger add --title One --reason Later');
  expect(project.run(`git check-attr merge ${file}`)).toContain('text');
});

/** Git's merge of three texts: by `union`, or with the conflict markers deleted, as on a host's page. */
function merged(root, texts: string[], union: boolean) {
  const files = texts.map((text, index) => {
    fs.writeFileSync(path.join(root, `${index}`), text);
    return `${index}`;
  });
  const { stdout } = spawnSync('git', ['merge-file', '-p', ...(union ? ['--union'] : []), ...files], {
    cwd: root,
    env: { PATH: process.env.PATH, HOME: root, GIT_CONFIG_NOSYSTEM: '1' },
  });
  return stdout.toString().replace(/^[<=>]{7}.*\n/gm, '');
}

function edited(text: string, concurrent: boolean, edit) {
  const draft = new Draft(text, concurrent);
  edit(draft);
  return draft.finish()?.text ?? text;
}

test('whatever two branches file and close, keeping both sides keeps every entry as it was', () => {
  const { root } = scratchLedger();
  const side = fc.record({
    count: fc.nat(3),
    differsIn: fc.constantFrom('origin', 'sourceSpec'),
    closes: fc.boolean(),
  });
  const property = fc.property(
    fc.nat(3),
    side,
    side,
    fc.boolean(),
    fc.boolean(),
    (size, a, b, onMain, union) => {
      const base = Array.from({ length: size }, (_, index) => entry(index + 1)).join('\n');
      const [ours, theirs] = [a, b].map(({ count, differsIn, closes }, who) =>
        edited(base, who === 1 || !onMain, (draft) => {
          if (closes) draft.markDone(`DW-${size - who}`, date, 'Fixed');
          for (let n = 0; n < count; n++)
            draft.append({ ...sample, severity: 'low', [differsIn]: `${who} ${n}` }, []);
        }),
      );
      const texts = (text) => parseLedger(text).entries.map((found) => found.text);
      const [before, left, right] = [base, ours, theirs].map(texts);
      const expected = new Set(
        [...left, ...right].filter(
          (text) => !before.includes(text) || (left.includes(text) && right.includes(text)),
        ),
      );
      const result = merged(root, [ours, base, theirs], union);
      expect(texts(result).sort()).toEqual([...expected].sort());
      expect(parseLedger(result).warnings).toEqual([]);
    },
  );
  fc.assert(property, { seed: 16, numRuns: 200 });
});

test('an entry that both branches filed comes through once', () => {
  const [ours, theirs] = ['Later.', 'Not now.'].map((reason) =>
    edited('', true, (draft) => draft.append({ ...sample, reason }, [])),
  );
  const { entries } = parseLedger(merged(scratchLedger().root, [ours, '', theirs], true));
  expect(entries).toMatchObject([{ status: 'open', text: expect.stringMatching(/Later.*Not now/s) }]);
});

test('one that is filed again once done gets another id, and none goes into an earlier section', () => {
  const base = `## Done\n\n${entry(1, 'done')}\n## Open\n`;
  const once = edited(base, true, (draft) => draft.append({ ...sample, status: `done ${date}` }, []));
  const twice = edited(once, true, (draft) => draft.append(sample, ['open']));
  expect(twice.startsWith(base)).toBe(true);
  expect(new Set(parseLedger(twice).entries.map(({ id }) => id)).size).toBe(3);
});

test('an entry that one branch closed and the other decided on draws a warning', () => {
  const ours = edited(entry(1), true, (draft) => draft.decide('DW-1', date, { label: 'Accept' }));
  const theirs = edited(entry(1), true, (draft) => draft.markDone('DW-1', date, 'Fixed'));
  expect(parseLedger(merged(scratchLedger().root, [ours, entry(1), theirs], true)).warnings).toEqual([
    'Line 1 of the ledger: DW-1 is both open and done, and counts as open.',
  ]);
});
