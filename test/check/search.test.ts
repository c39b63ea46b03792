import { describe, expect, test, vi } from 'vitest';
import { judgeChanges } from '../../src/check/judge-changes.js';
import { formerNames } from '../../src/check/replay/former-names.js';
import { worthReplaying } from '../../src/check/replay/fresh-edit.js';
import { deriveReplays } from '../../src/check/replay/replays.js';
import { deriveTrusted, unusableCommits } from '../../src/check/replay/trusted-steps.js';
import { currentBase } from '../../src/check/work.js';
import { noteBases } from '../../src/state/bases.js';
import { change, step } from '../gate/build.js';
import { Repository } from './repository.js';

/** Gives some work a session, its base, and a way to make a version in which each word is a line. */
function search(work, repo = new Repository()) {
  return repo.ask(async (session) => {
    const blob = (text) =>
      `100644:${session.git.put('blob', Buffer.from(`${text.replaceAll(' ', '\n')}\n`))}`;
    const spy = (name) => vi.spyOn(session.git, name).mock.calls;
    return work({ session, base: await currentBase(session), blob, spy, repo });
  });
}

const at = (version, path = 'f.js') => ({ path, version });
const missing = `100644:${'1'.repeat(40)}`;

describe('a fresh edit', () => {
  /** How many of the steps are kept for the goal, and how many blobs that reads. */
  const kept = (goal, { rounds = ['a x', 'a y', 'a z'], starts = ['a'], others = [] } = {}) =>
    search(async ({ session, blob, spy }) => {
      const version = (text) => (text === 'missing' ? missing : blob(text));
      const chain = ['a', ...rounds].map(version);
      const steps = [
        ...rounds.map((_, index) => step(chain[index], chain[index + 1])).reverse(),
        ...others.map(([from, to]) => step(blob(from), blob(to))),
      ];
      const reads = spy('read');
      const pool = { goal: at(version(goal)), starts: starts.map((text) => at(blob(text))), steps };
      return [(await worthReplaying(session, pool)).length, reads.length];
    });
  const sized = (bytes) => `a ${'n'.repeat(bytes - 3)}`;
  const many = (count) => Array.from({ length: count }, (_, n) => `a ${n}`);

  test.each([
    ['has a new line', 'a z new', {}, [0, 5]],
    ['has a new line, beside work from elsewhere', 'a new', { others: [['b', 'b c']] }, [1, 6]],
    ['has a line of an earlier round', 'a z x', {}, [3, 5]],
    ['has only lines of the last', 'z a', {}, [3, 2]],
    ['has a new line far into the file', `${sized(3000)} new`, { rounds: [sized(3000)] }, [0, 3]],
    ['is a known version', 'a y', {}, [3, 0]],
    ['starts elsewhere', 'new', { starts: ['b'] }, [3, 0]],
    ['may start from two files', 'new', { starts: ['a', 'b'] }, [3, 0]],
    ['starts nowhere', 'new', { starts: [] }, [3, 0]],
    ['follows 32 rounds', 'new', { rounds: many(32) }, [0, 34]],
    ['follows more', 'new', { rounds: many(33) }, [33, 0]],
    ['has 256 KB', sized(256 * 1024), {}, [0, 5]],
    ['has more', sized(256 * 1024 + 1), {}, [3, 1]],
    ['follows a round that is gone', 'new', { rounds: ['a x', 'missing'] }, [2, 1]],
    ['follows an earlier one that is gone', 'new', { rounds: ['missing', 'a x'] }, [0, 3]],
  ])('%s', async (_, goal, options, outcome) => {
    expect(await kept(goal, options)).toEqual(outcome);
  });
});

describe('replays', () => {
  /** Each step is [from, to, more]. Returns the derived ones in words, and the git commands that ran. */
  const replays = (steps, before, after, repo?: Repository) =>
    search(async ({ session, base, blob, spy }) => {
      const made = (from, to, more) => step(blob(from), to === 'absent' ? to : blob(to), more);
      session.loader.addDerived(steps.map((one) => made(...one)));
      const open = [change(blob(before), after.includes(':') ? after : blob(after))];
      const runs = spy('run');
      const found = await deriveReplays(session, base, { open, all: open, names: new Map(), onTheWay: true });
      const calls = runs.map(([[name]]) => name).filter((name) => name !== 'config');
      const words = async (version) =>
        (await session.git.read(version.slice(7))).content.toString().trim().replaceAll('\n', ' ');
      return {
        found,
        calls,
        reached: await Promise.all(found.map(({ to }) => words(to))),
        cut: [...session.loader.cutShort],
      };
    }, repo);

  test('a route that is known from the start needs no merge, and gives no step', async () => {
    expect(await replays([['a', 'a x']], 'a', 'other')).toMatchObject({ found: [], calls: [], cut: [] });
  });

  test('work that the start holds already gives none either', async () => {
    expect(await replays([['a b c', 'a b c x']], 'y a b c x', 'other')).toMatchObject({ found: [], cut: [] });
  });

  test('a search ends once it meets a version that leads to the goal', async () => {
    const steps = [
      ['a b c', 'a b c x'],
      ['a b c', 'a b m c'],
      ['y a b c x', 'y a b c x z'],
    ];
    const { reached, calls } = await replays(steps, 'y a b c', 'y a b c x z');
    expect([reached.includes('y a b c x'), calls]).toEqual([true, ['merge-tree']]);
  });

  test('a goal on disk is stored only if there is something to merge', async () => {
    const repo = new Repository();
    repo.run('echo new > f.js');
    const { version } = repo.file('f.js');
    expect((await replays([['a', 'b']], 'b', version, repo)).calls).toEqual([]);
    expect((await replays([['a', 'b']], 'a', version, repo)).calls).toEqual(['update-index']);
  });

  test('no step rests on a commit that the parent has', async () => {
    const repo = new Repository();
    const restingOn = async (commit) =>
      (await replays([['a b c', 'a b c x', { commits: [commit] }]], 'y a b c', 'y a b c x', repo)).reached;
    expect(await restingOn(repo.oid('HEAD'))).toEqual([]);
    expect(await restingOn(repo.run('git commit-tree -m other HEAD^{tree}'))).toEqual(['y a b c x']);
  });

  test('each named reviewer gets a replay of its own review', async () => {
    const repo = new Repository({ config: { rules: [{ paths: ['f.js'], reviewers: ['codex', 'claude'] }] } });
    const steps = ['codex', 'claude'].map((name) => ['a b c', 'a b c x', { coveredBy: [name] }]);
    const { found } = await replays(steps, 'y a b c', 'y a b c x', repo);
    expect(found.map(({ coveredBy }) => coveredBy)).toEqual([['codex'], ['claude']]);
  });
});

describe("others' work", () => {
  function withRename() {
    const repo = new Repository();
    repo.teammate('git switch -qc side; git mv a.js z.js; echo x >> z.js; echo x >> b.js; echo x > new.js');
    repo.teammate('git switch -q side; echo more >> z.js');
    return repo;
  }
  const [added, deleted, edited] = [
    change('absent', 'x', 'z.js'),
    change('x', 'absent', 'a.js'),
    change('x', 'y', 'src/c.js'),
  ];

  test.each([
    [
      [added, deleted, edited],
      ['z.js from a.js', 'z.js', 'z.js', 'a.js'],
      [2, 1],
    ],
    [[added, edited], ['z.js', 'z.js'], [2]],
    [[deleted, change('x', 'y', 'z.js')], ['a.js', 'z.js', 'z.js'], [2]],
  ])('is searched for renames only beside an addition and a deletion: %#', (changes, expected, commitsRead) =>
    search(async ({ session, base, spy }) => {
      const runs = spy('run');
      const steps = await deriveTrusted(session, base, { changes, names: new Map() });
      expect(
        steps.map(({ path, renamedFrom }) => (renamedFrom ? `${path} from ${renamedFrom.path}` : path)),
      ).toEqual(expected);
      expect(steps[0]).toMatchObject({ kind: 'trusted', by: 'trusted', reviewers: [] });
      const diffs = runs.filter(([[name]]) => name === 'diff-tree');
      expect(diffs.map(([, { input }]) => input.toString().match(/^\w+ \w+$/gm).length)).toEqual(commitsRead);
      for (const [args] of diffs)
        expect(args.slice(args.indexOf('--') + 1)).toEqual(changes.map(({ path }) => path));
    }, withRename()),
  );

  test('is unusable once the parents have it, and git is asked only about commits that the search has not met', () =>
    search(async ({ session, base, spy, repo }) => {
      const [own, theirs] = [repo.oid('HEAD'), repo.oid('origin/side')];
      expect(await unusableCommits(session, base, [own, theirs, '1'.repeat(40)])).toEqual(new Set([own]));
      await deriveTrusted(session, base, { changes: [added], names: new Map() });
      const runs = spy('run');
      expect([await unusableCommits(session, base, [theirs]), runs]).toEqual([new Set(), []]);
    }, withRename()));

  test('costs nothing where there is none, and is unavailable where git fails', async () => {
    await search(async ({ session, base, spy }) => {
      const runs = spy('run');
      const work = await session.trust.outside(base.upstream);
      expect([await work.changesTo(['a.js']), runs]).toEqual([[], []]);
      expect(await work.outline()).toEqual({ count: 0, forks: [], changes: [] });
    });
    const repo = withRename();
    repo.beforeGit('diff-tree*', '[ -e ../failed ] || { touch ../failed; exit 1; }');
    const failing = ({ session, base }) =>
      deriveTrusted(session, base, { changes: [added], names: new Map() });
    await expect(search(failing, repo)).rejects.toMatchObject({ kind: 'unavailable' });
  });
});

describe('former names', () => {
  /** Each script is a published commit, and all were bases of reviews. */
  function withBases(...scripts: string[]) {
    const repo = new Repository();
    const bases = scripts.map((script) => {
      repo.publish(script);
      return repo.oid('HEAD');
    });
    const namesOf = (...changes) =>
      search(async ({ session, base, spy }) => {
        for (const oid of bases) {
          noteBases(session.layout, [oid]);
          await new Promise((resolve) => setTimeout(resolve, 2));
        }
        const [runs, lookUps] = [spy('run'), spy('info')];
        const names = await formerNames(session, base, changes);
        const compared = runs.filter(([[name]]) => name === 'diff-tree').length;
        return { names: [...names.values()], compared, lookUps: lookUps.length };
      }, repo);
    return { repo, bases, namesOf };
  }
  const edit = (path) => change('x', 'y', path);

  test('are found against the newest of the bases that lack the same files', async () => {
    const { namesOf } = withBases(
      'echo x >> README.md',
      'git mv a.js y.js',
      'git mv y.js z.js; git mv src lib; echo x >> b.js',
    );
    expect(await namesOf(edit('z.js'), edit('b.js'))).toMatchObject({
      names: [['z.js', 'y.js'], ['b.js']],
      compared: 1,
    });
  });

  test('are not sought for a new file, in the present base, or in one that is gone', async () => {
    const { bases, namesOf } = withBases('echo x >> README.md', 'echo x > new.js');
    expect(await namesOf(change('absent', 'y', 'new.js'))).toMatchObject({ compared: 0, lookUps: 0 });
    bases[0] = '1'.repeat(40);
    expect(await withBases('echo x >> b.js').namesOf(edit('a.js'))).toMatchObject({ lookUps: 0 });
    expect(await namesOf(edit('a.js'))).toMatchObject({ names: [['a.js']] });
  });

  test('are sought against four trees at most', async () => {
    const files = [...'uvwxyz'];
    const { namesOf } = withBases(...files.map((name) => `echo x > ${name}`));
    expect((await namesOf(...files.map(edit))).compared).toBe(4);
  });
});

describe('a closer look', () => {
  test('is taken only at a change that has no route, is not exempt, and is asked about', async () => {
    const repo = new Repository({ config: { passes: 2 } });
    await search(async ({ session, base }) => {
      session.loader.addDerived([step('a', 'b', { passes: 1 })]);
      const looks = vi.spyOn(session.trust, 'outside').mock.calls;
      const changes = [change('a', 'b'), change('a', 'b', 'notes.md'), change('a', 'b', 'skipped.js')];
      await judgeChanges(session, base, changes, { lookCloser: ({ path }) => path !== 'skipped.js' });
      expect(looks).toEqual([]);

      const judged = vi.spyOn(session.loader, 'evidenceFor').mock.calls;
      await judgeChanges(session, base, [change('a', 'b', 'open.js')]);
      expect([looks.length > 0, judged.length]).toEqual([true, 1]);
    }, repo);
  });

  test("records only the steps that it has used, and keeps no blob of others' work", async () => {
    const repo = new Repository();
    repo.teammate('git switch -qc side; echo theirs >> a.js');
    repo.run('echo mine >> a.js');
    await repo.assess();
    expect(await repo.records('derivation')).toEqual([]);
    repo.run('git checkout -q origin/side a.js');
    await repo.assess();
    expect([(await repo.records('derivation')).length, repo.exists('.git/review-gate/objects')]).toEqual([
      1,
      false,
    ]);
  });
});

test("the search of others' work lists 20,000 commits at most, and keeps 16 of their forks", () => {
  const repo = new Repository();
  repo.run(`for n in $(seq 17); do git commit -q --allow-empty -m $n
    git update-ref refs/remotes/origin/side$n $(git commit-tree -p HEAD -m side HEAD^{tree}); done; git push -q`);
  return search(async ({ session, base, spy }) => {
    const runs = spy('run');
    const { count, forks } = await (await session.trust.outside(base.upstream)).outline();
    expect([count, forks.length]).toEqual([17, 16]);
    expect(runs[0][0]).toContain('--max-count=20000');
  }, repo);
});

test('no more than 10,000 files are looked up in earlier bases, and nothing is noted of a search that was cut', () => {
  const repo = new Repository();
  const bases = [1, 2].map((n) => {
    repo.publish(`echo ${n} >> README.md`);
    return repo.oid('HEAD~');
  });
  return search(async ({ session, base, spy }) => {
    noteBases(session.layout, bases);
    const lookUps = spy('info');
    await formerNames(session, base, Array(10_001).fill(change('x', 'y', 'a.js')));
    expect(lookUps.filter(([name]) => name.endsWith('^{tree}'))).toHaveLength(1);
    await formerNames(session, base, [change('absent', 'y', 'new.js')]);
    expect(repo.exists('.git/review-gate/cache/in-all-bases.json')).toBe(false);
  }, repo);
});
