import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from './support/sandbox.js';

const read = (file) => fs.readFileSync(path.resolve(packageRoot, file), 'utf8');
const filesIn = (folder) =>
  fs
    .readdirSync(path.join(packageRoot, folder), { recursive: true })
    .map((name) => path.join(folder, name))
    .filter((file) => fs.statSync(path.join(packageRoot, file)).isFile());

const anchorsOf = (file) =>
  [...read(file).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link in the manual leads to a file, and to a heading in it', () => {
  const pages = ['README.md', 'AGENTS.md', 'CHANGELOG.md', ...filesIn('docs')];
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, target, anchor]) => {
      const file = path.join(packageRoot, target ? path.join(path.dirname(page), target) : page);
      return fs.existsSync(file) && (!anchor || anchorsOf(file).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('troubleshooting quotes the messages word for word', () => {
  const source = [...filesIn('src'), ...filesIn('hooks')].map(read).join('\n');
  const cells = read('docs/troubleshooting.md').match(/^\| `[^|]*/gm);
  const messages = cells.flatMap((cell) => [...cell.matchAll(/`([^`]+)`/g)].map(([, text]) => text));
  expect(messages.filter((message) => !source.includes(message))).toEqual([]);
});
