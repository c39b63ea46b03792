import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { budget } from '../../../src/review/tools/budget.js';
import { toolUseIn } from '../../../src/review/tools/folder.js';
import { parsePattern } from '../../../src/review/tools/patterns.js';
import { commit, repositoryOf, toolsOn } from './support.js';

const lines = (amount: number, line = (n: number) => `line ${n}`) =>
  Array.from({ length: amount }, (_, index) => `${line(index + 1)}\n`).join('');

describe('read_file', () => {
  test('gives a range, and pages through a long file without a gap', async () => {
    const { read } = await toolsOn(repositoryOf({ 'a.js': lines(3000, (n) => `é ${n} ééé`) }));
    expect(await read('./a.js', { from: 2, to: 3 })).toBe('a.js, lines 2-3 of 3000:\n2\té 2 ééé\n3\té 3 ééé');
    const seen = [];
    for (let from = 1; from; ) {
      const page = await read('a.js', { from, to: null });
      expect(Buffer.byteLength(page)).toBeLessThan(20_100);
      seen.push(...(page.match(/^\d+\t.*/gm) ?? []));
      from = Number(/\nMore: from=(\d+)$/.exec(page)?.[1]);
    }
    expect(`${seen.join('\n')}\n`).toBe(lines(3000, (n) => `${n}\té ${n} ééé`));
  });

  test('says what a file is, or what to ask for instead', async () => {
    const repo = repositoryOf({
      'src/parser.ts': 'one\r\ntwo',
      'gone.js': 'x\n',
      empty: '',
      'logo.png': Buffer.alloc(100),
      'min.js': `${'x'.repeat(1999)}😀${'y'.repeat(500)}`,
      'wide.txt': Buffer.from('\ufeffwide\n', 'utf16le'),
      'two\nlines': 'odd\n',
    });
    repo.run(
      `ln -s src/parser.ts link; mkdir lib; git update-index --add --cacheinfo 160000,${'1'.repeat(40)},lib`,
    );
    commit(repo);
    repo.run('rm gone.js; echo x > new.js');
    const { read, call } = await toolsOn(repo);
    const replies = [];
    for (const name of 'src/parser.ts wide.txt two\\nlines link empty logo.png lib src gone.js parser.js src/praser.ts nothing ../x'.split(
      ' ',
    )) {
      replies.push(await read(name));
    }
    replies.push(
      await read('new.js', { side: 'before' }),
      await read('new.js', { from: 2 }),
      await read('new.js', { from: 2, to: 1 }),
      await read('new.js', { from: 0 }),
      await read('new.js', { side: 'old' }),
      await call('read_file', { file: 'new.js' }),
      await call('constructor', {}),
      (await read('min.js')).slice(-30),
    );
    expect(replies.join('\n')).toMatchInlineSnapshot(`
      "src/parser.ts, lines 1-2 of 2:
      1	one
      2	two
      wide.txt, lines 1-1 of 1:
      1	wide
      two\\nlines, lines 1-1 of 1:
      1	odd
      link, a symbolic link to:
      1	src/parser.ts
      empty is empty.
      error: logo.png is binary, of 100 bytes.
      error: lib is a submodule, at 1111111111111111111111111111111111111111.
      error: src is a folder. Use list_files.
      error: The change removes gone.js. Read it with side="before".
      error: There is no file parser.js. Similar: src/parser.ts
      error: There is no file src/praser.ts. Similar: src/parser.ts
      error: There is no file nothing. Ignored files, and untracked ones that are not under review, cannot be read.
      error: A path counts from the top of the repository, and has no "..".
      error: The change adds new.js, so it has no "before".
      error: new.js has only 1 line.
      error: "to" is less than "from". Both are line numbers.
      error: "from": Invalid value: Expected >=1 but received 0.
      error: "side": Invalid type: Expected ("after" | "before") but received "old".
      error: "path": It is required.
      error: The tools are read_file, search, list_files.
      xxxxxx� [… 501 characters cut]"
    `);
  });
});

describe('search', () => {
  const files = {
    'a.ts': 'export function split(text) {}\r\n',
    'src/b.ts': 'Split(1);\nsplit(2);\n',
    'src/deep/c.js': 'split(3); // größe\n',
    'app/(shop)/[id]/page.ts': 'split(4);\n',
    'x.bin': Buffer.from('split(\0\0\0\0)'),
  };

  test('takes the patterns that models write', async () => {
    const { search } = await toolsOn(repositoryOf(files));
    expect(await search('\\bsplit\\([23]\\)')).toBe(
      'src/b.ts\n2\tsplit(2);\nsrc/deep/c.js\n1\tsplit(3); // größe',
    );
    expect(await search('(?i)SPLIT\\([12]')).toBe('src/b.ts\n1\tSplit(1);\n2\tsplit(2);');
    expect(await search('(?<=function )\\w+.*\\}$')).toBe('a.ts\n1\texport function split(text) {}');
    for (const pattern of ['größe', '(?i)GRÖßE', '[3][)]', '--all|// g'])
      expect(await search(pattern)).toContain('c.js');
    expect(await search('nowhere')).toBe('No matches.');
    expect(await search('split(')).toMatch(/^error: .*Unterminated group.*Put a backslash/);
    expect(await search('[[:space:]]')).toMatch(/^error: There are no POSIX classes/);
    expect(await search('x'.repeat(1001))).toMatch(/^error: "pattern": .*1000/);
    expect(await search('split', { glob: '*.py' })).toBe('error: No file matches the glob. Try list_files.');
  });

  test('selects by a glob as list_files does', async () => {
    const { search, list } = await toolsOn(repositoryOf(files));
    for (const [glob, expected] of Object.entries({
      '*.ts': 'a.ts app/(shop)/[id]/page.ts src/b.ts',
      'src/*.{ts,js}': 'src/b.ts',
      'src/**/*.{ts,js}': 'src/b.ts src/deep/c.js',
      'src/': 'src/b.ts src/deep/c.js',
      deep: 'src/deep/c.js',
      './a.ts': 'a.ts',
      'src/deep/c.js': 'src/deep/c.js',
      'app/(shop)/[id]': 'app/(shop)/[id]/page.ts',
      '!*.{ts,bin,json}': 'src/deep/c.js',
    })) {
      expect([glob, (await list(glob)).replaceAll('\n', ' ')]).toEqual([glob, expected]);
      expect([glob, (await search('split', { glob })).match(/^\D.*/gm)?.join(' ')]).toEqual([glob, expected]);
    }
  });

  test('pages, and lets no file crowd out the others', async () => {
    const many = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`many/${n}.js`, lines(5)]));
    const long = `${'x '.repeat(5000)}needle${' y'.repeat(5000)}`;
    const { search } = await toolsOn(repositoryOf({ 'big.js': lines(150), ...many, 'min.js': long }));
    const [first, second] = [await search('line'), await search('line', { skip: 100 })];
    expect(first).toMatch(
      /\n20\tline 20\n… and 130 more lines: give its path as the glob\nmany.*\nMore: skip=100$/s,
    );
    expect(`${first}\n${second}`.match(/^\d+\t/gm)).toHaveLength(20 + 150);
    expect(await search('line', { glob: 'big.js', skip: 148 })).toBe('big.js\n149\tline 149\n150\tline 150');
    expect(await search('needle')).toMatch(/^min.js\n1\t…[x ]{60}needle[ y]{174}…$/);
  });

  test('stops a pattern or a glob that would never end', async () => {
    const { search, list } = await toolsOn(repositoryOf({ ['a'.repeat(200)]: '', 'b.js': 'a'.repeat(200) }));
    expect(await search('(a+)+\\d')).toBe('Stopped: the pattern is too slow on b.js. Make it simpler.');
    // Though git finds the word in no file of such a name.
    expect(await search('aaa', { glob: `${'*a'.repeat(20)}b` })).toContain('too slow');
    expect(await list(`${'*a'.repeat(20)}b`)).toBe('error: This glob is too slow. Use fewer wildcards.');
  });

  test('asks git only for words that every match holds', () => {
    const { source } = fc.letrec<{ source: string }>((tie) => ({
      source: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('a', 'b', 'ab', 'Ba', '\\.', '.', '[ab]', '\\b', '^', '\\x61', '\\1', ''),
        fc.tuple(tie('source'), fc.constantFrom('', '', '|'), tie('source')).map((parts) => parts.join('')),
        fc
          .tuple(
            fc.constantFrom('(', '(?:', '(?!', '(?='),
            tie('source'),
            fc.constantFrom(')', ')?', ')*', ')+', '){2}', '){0,1}'),
          )
          .map((parts) => parts.join('')),
      ),
    }));
    const text = fc.string({ unit: fc.constantFrom(...'abAB. ') });
    fc.assert(
      fc.property(fc.constantFrom('', '(?i)'), source, text, (flag, pattern, line) => {
        const { regex, hasWords } = parsePattern(flag + pattern);
        return !regex.test(line) || hasWords(line);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

test('list_files folds a long list into folders, and pages a long folder', async () => {
  const flat = Object.fromEntries(Array.from({ length: 250 }, (_, n) => [`src/flat/${100 + n}.js`, '']));
  const { list } = await toolsOn(repositoryOf({ ...flat, 'src/one/a.js': '', 'src/b.js': '' }));
  expect(await list()).toBe('.review-gate.json\nsrc/ (252 files)');
  expect(await list('src')).toBe('src/b.js\nsrc/flat/ (250 files)\nsrc/one/a.js');
  expect(await list('src/flat')).toMatch(/^src\/flat\/100.js\n.*\/299.js\n50 more: skip=200$/s);
  expect(await list('src/flat', { skip: 249 })).toBe('src/flat/349.js');
  expect(await list('*.py')).toBe('No files match.');
});

describe('the budget', () => {
  const spent = 'error: The budget for reading is spent. Answer now, with what you know.';

  test('of calls counts failed ones too, and is counted down', async () => {
    const { folder, read } = await toolsOn(repositoryOf({ 'a.js': 'x\n' }));
    for (let call = 2; call < budget.calls; call += 1) await read('a.js', { from: 9 });
    expect(await read('a.js')).toMatch(/\tx\n\(1 call left\)$/);
    expect(await read('a.js')).toMatch(/\tx\n\(0 calls left\)$/);
    expect(await read('a.js')).toBe(spent);
    expect(toolUseIn(folder)).toMatchObject({ calls: budget.calls, files: ['a.js'] });
  });

  test('of bytes ends long replies sooner', async () => {
    const { folder, read } = await toolsOn(repositoryOf({ 'a.js': lines(3000) }));
    while ((await read('a.js')) !== spent);
    expect(toolUseIn(folder)?.bytes).toBeLessThan(budget.bytes + 20_100);
  });
});
