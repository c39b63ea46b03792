import { expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { Sandbox } from '../support/sandbox.js';

const selected = (project: Project, name: string) =>
  project.status(`'${name}'`).changes.map(({ path }) => path);

test('a path in another case or in NFD names a file where git takes it for the same', () => {
  const project = new Project();
  project.edit('src/café.js');
  project.edit('a.js');
  const typed = ['SRC/Café.js', 'src/café.js'.normalize('NFD')];
  expect(typed.map((name) => project.try(`review-gate status '${name}'`).status)).toEqual([2, 2]);
  project.run('git config core.ignoreCase true; git config core.precomposeUnicode true');
  expect(typed.map((name) => selected(project, name))).toEqual([['src/café.js'], ['src/café.js']]);
});

test('an absolute path may reach the repository through a link', () => {
  const project = new Project();
  project.edit('a.js');
  project.run('ln -s repo ../link; rm b.js');
  expect(selected(project, `${project.root}/link/b.js`)).toEqual(['b.js']);
  expect(project.try(`review-gate status ${project.root}/home`).stderr).toContain(
    'is outside the repository',
  );
});

test('a path that is on disk but names nothing git knows is an error, and an unchanged file is not', () => {
  const project = new Project();
  project.edit('src/c.js');
  project.run('echo built.js > .git/info/exclude; touch built.js; mkdir empty; ln -s src link');
  for (const name of ['built.js', 'empty', 'link/c.js']) {
    expect(project.try(`review-gate review ${name}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`"${name}" holds no file that git knows.`),
    });
  }
  expect(selected(project, 'a.js')).toEqual([]);
});

test.each([
  [String.raw`$'a\nb'`, 'a line break'],
  [String.raw`$'caf\xe9'`, 'a byte that is not UTF-8'],
])('init says that it cannot work in %s', (folder, cause) => {
  const { status, stderr } = new Sandbox().try(`git init -q ${folder}; cd ${folder}; review-gate init --yes`);
  expect({ status, stderr }).toEqual({
    status: 2,
    stderr: `review-gate: The path of this repository holds ${cause}.\nRename that folder, or move the repository.\n`,
  });
});
