import { describe, expect, test } from 'vitest';
import { Project } from '../support/project.js';

// Keeps each prompt under its own name. It blocks on FAULT-NAME, and else resolves all that it is shown.
const namedReviewer = `
prompt=$(mktemp "$1/$2.prompt-XXXX"); cat > "$prompt"
[ -f "$1/$2.during" ] && . "$1/$2.during"
if grep -q "^+FAULT-$2" "$prompt"; then
  echo '{"findings":[{"severity":"major","file":"src/c.js","title":"Planted","detail":"Take it out."}]}'
else
  echo "{\\"findings\\":[],\\"resolved\\":[$(grep -o 'F-[0-9a-f]\\{8\\}' "$prompt" | sed 's/.*/"&"/' | paste -sd, -)]}"
fi`;

/** `src` needs the reviewers A and B. */
class Panel extends Project {
  constructor(usual = 'usual') {
    super({ gated: false });
    this.program('named', namedReviewer);
    const reviewer = (name) => ({ command: ['named', this.root, name] });
    this.configure({
      reviewer: reviewer(usual),
      rules: [{ paths: ['src'], reviewers: [reviewer('A'), reviewer('B')] }],
    });
    this.run('seq 41 80 > src/c.js; git commit -qam rules; git push -q');
    this.install();
  }

  /** For each reviewer, the one-word lines that each of its calls since the last look added. */
  shown() {
    const shown = {};
    for (const name of this.run(`ls ${this.root}`)
      .split('\n')
      .filter((one) => one.includes('.prompt-'))) {
      const who = name.split('.')[0];
      const lines = this.read(`${this.root}/${name}`).match(/(?<=^\+)[a-z]+$/gm) ?? [];
      shown[who] = [...(shown[who] ?? []), lines.sort().join()];
    }
    this.run(`rm -f ${this.root}/*.prompt-*`);
    return shown;
  }

  during(who: string, script: string) {
    this.write(`${this.root}/${who}.during`, script);
  }
}

describe('a stricter blockOn', () => {
  const strict = () => new Project({ config: { rules: [{ paths: ['src'], blockOn: 'minor' }] } });
  const minor = (file?: string) => ({ findings: [{ severity: 'minor', file, title: 'Small' }] });

  test('holds only there, and only a person dismisses what it blocks', () => {
    const project = strict();
    project.answer(minor('a.js'));
    project.land('a.js');
    project.answer(minor());
    project.edit('src/c.js');
    expect(project.try('review-gate review').status).toBe(1);
    expect(project.takePrompts().at(-1)).toMatch(/from minor up/i);
    const [{ id, blocking }] = project.status().findings;
    expect(blocking).toBe(true);
    expect(project.refuses('git commit -am x')).toContain(id);
    expect(project.try(`review-gate dismiss ${id} --reason no`).stderr).toContain('person');
  });

  test('goes with a file that is moved out', () => {
    const project = strict();
    project.run('git mv src/c.js c.js');
    project.answer(minor('c.js'));
    expect(project.try('review-gate review').status).toBe(1);
    expect(project.try(`review-gate dismiss ${project.status().findings[0].id} --reason no`).status).not.toBe(
      0,
    );
    project.refuses('git commit -am x');
  });
});

describe('several reviewers', () => {
  test('are asked at the same time, each about its own paths', () => {
    const panel = new Panel();
    const meet = (own, other) =>
      `touch "$1/${own}.here"; for i in $(seq 600); do [ -f "$1/${other}.here" ] && break; sleep 0.05; done; [ -f "$1/${other}.here" ] || exit 1`;
    panel.during('A', meet('A', 'B'));
    panel.during('B', meet('B', 'A'));
    panel.edit('a.js', 'outside');
    panel.edit('src/c.js', 'inside');
    const { calls } = JSON.parse(panel.run('review-gate review --dry-run --json'));
    expect(calls.map(({ files }) => files.join())).toEqual(['a.js', 'src/c.js', 'src/c.js']);
    panel.review();
    expect(panel.shown()).toEqual({ usual: ['outside'], A: ['inside'], B: ['inside'] });
    panel.allows('git commit -am x && git push');
  });

  test('make one call of one that is also the default', () => {
    const panel = new Panel('A');
    panel.edit('a.js', 'outside');
    panel.edit('src/c.js', 'inside');
    panel.review();
    expect(panel.shown()).toEqual({ A: ['inside,outside'], B: ['inside'] });
  });

  test('each start from what they have seen themselves', () => {
    const panel = new Panel();
    panel.during('B', 'exit 1');
    panel.edit('src/c.js', 'first');
    expect(panel.try('review-gate review').status).toBe(3);
    expect(panel.status().changes[0].owedBy).toHaveLength(1);
    expect(panel.refuses('git commit -am x')).toMatch(/needs a review by named#\w+\)/);
    panel.shown();
    panel.during('B', '');
    panel.edit('src/c.js', 'second');
    panel.review();
    expect(panel.shown()).toEqual({ A: ['second'], B: ['first,second'] });
  });

  test('stay satisfied through a part, a rebase and a squash', () => {
    const panel = new Panel();
    panel.run('echo one >> src/c.js; git add -A; echo two >> src/c.js; review-gate review');
    panel.allows('git commit -m part && git commit -am rest');
    panel.land('src/c.js');
    panel.teammate("sed -i '1s/.*/top/' src/c.js");
    panel.allows('git rebase origin/main && git reset --soft origin/main && git commit -m all && git push');
  });

  test('do not overrule each other', () => {
    const panel = new Panel();
    panel.edit('src/c.js', 'FAULT-A');
    expect(panel.try('review-gate review').status).toBe(1);
    panel.during('A', `echo '{"findings":[]}'; exit`);
    panel.edit('src/c.js');
    expect(panel.try('review-gate review').status).toBe(1);
    panel.refuses('git commit -am x');

    panel.shown();
    panel.during('A', '');
    panel.edit('a.js', 'fix');
    panel.review();
    expect(panel.shown()).toEqual({ usual: ['fix'], A: ['fix'] });
  });

  test('hear only the disputes of their own findings', () => {
    const panel = new Panel();
    panel.edit('src/c.js', 'FAULT-B');
    panel.try('review-gate review');
    panel.shown();
    const [{ id }] = panel.status().findings;
    panel.during('B', `echo '{"findings":[],"resolved":["${id}"]}'; exit`);
    panel.allows(`review-gate dispute ${id} --reason meant && git commit -am x`);
    expect(Object.keys(panel.shown())).toEqual(['B']);
  });

  test('see a file that is moved out to the end, and one that is moved in whole', () => {
    const panel = new Panel();
    panel.run('git mv src/c.js c.js; review-gate review');
    panel.shown();
    panel.edit('c.js', 'later');
    panel.review();
    expect(panel.shown()).toEqual({ A: ['later'], B: ['later'] });
    panel.run(
      'git commit -qam out; git mv c.js src/d.js || { mkdir src; git mv c.js src/d.js; }; review-gate review',
    );
    expect(panel.shown()).toMatchObject({ A: ['later'], B: ['later'] });
  });

  test('are part of the policy, where a command names a file', () => {
    const project = new Project({
      config: { rules: [{ paths: ['src'], reviewers: [{ command: ['sh', 'check.sh'] }] }] },
    });
    project.write('check.sh', `echo '{"findings":[]}'\n`);
    expect(project.status().changes).toMatchObject([{ path: 'check.sh', state: 'needs-approval' }]);
  });

  test('are checked by doctor, and a person stands in for them', () => {
    const project = new Project({ config: { rules: [{ paths: ['src'], reviewers: ['codex'] }] } });
    const { checks } = JSON.parse(project.try('review-gate doctor --json').stdout);
    expect(checks.filter(({ ok }) => !ok)).toMatchObject([{ name: 'reviewer codex' }]);
    project.edit('src/c.js');
    expect(project.asPerson('review-gate approve').status).toBe(0);
    project.allows('git commit -am x');
  });
});

test('doctor notes the rules that match no file, and only those', () => {
  const rules = ['src', 'gone'].map((folder) => ({ paths: [folder], blockOn: 'nit' }));
  expect(new Project({ config: { rules } }).run('cd src; review-gate doctor')).toContain(
    '2 rules; rule 2 (gone) matches no tracked file',
  );
});
