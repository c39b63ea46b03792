import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

function reviewed(init: string) {
  const project = new Project({ init });
  project.edit('a.js', 'FAULT');
  project.try('chmod 600 a.js; review-gate review');
  const find = (filter: string) => project.run(`cd .git/review-gate; find ${filter}`);
  expect(find('objects -type f')).not.toBe('');
  return find;
}

test('what quotes a file is for its owner alone', () => {
  expect(reviewed('')('objects records -type f -perm /077')).toBe('');
});

test('the group of a shared repository can use the state, but not read the copies of files', () => {
  const find = reviewed('--shared=group');
  expect(find('. -type d ! -perm -070')).toBe('');
  expect(find('records index cache bin dist -type f ! -perm -060')).toBe('');
  expect(find('objects -type f -perm /077')).toBe('');
});
