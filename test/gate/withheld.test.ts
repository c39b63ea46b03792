import { expect, test } from 'vitest';
import { isCopy, isFilledIn, isPrivateKey, mayBeCopy, settingsIn } from '../../src/gate/secrets.js';
import { isSetAside, reasonToWithhold, setAsideUnread } from '../../src/gate/withheld.js';

const megabyte = 1024 * 1024;
const key = `-----BEGIN PRIVATE KEY-----\n${'A'.repeat(64)}\n-----END PRIVATE KEY-----\n`;

test.each([
  ['.env', undefined, 0, 'secret'],
  ['unread', undefined, 0, undefined],
  ['key', key, megabyte, 'secret'],
  ['padded key', key, megabyte + 1, undefined],
  ['text', 'text', 32 * megabyte, undefined],
  ['huge text', 'text', 32 * megabyte + 1, 'too-large'],
  ['binary', '\0\0\0', 3, undefined],
  ['huge binary', '\0\0\0', 32 * megabyte + 1, undefined],
])('the reason to withhold %s', (path, text, size, reason) => {
  expect(reasonToWithhold(path, text && { size, bytes: Buffer.from(text) })).toBe(reason);
});

test.each([
  ['# a comment', true],
  ['Bag Attributes', true],
  ['Bag Attributes: <none>', true],
  ['    localKeyID: 01 00', true],
  ['Argon2-Memory: 8192', true],
  ['subject=CN = a b', true],
  ['x = "-----END KEY-----"', false],
  ['run(); # and more', false],
  ['-----END KEY----- run()', false],
])('a key with the line %j is still nothing but a key: %s', (line, isKey) => {
  expect(isPrivateKey(`${line}\n${key}`)).toBe(isKey);
});

test('only an untracked file that is withheld, and no debt, is set aside', () => {
  const file = { isUntracked: true, isDebt: false, withheld: 'secret' };
  const others = [{ isUntracked: false }, { isDebt: true }, { withheld: undefined }];
  expect([{}, ...others].map((other) => isSetAside({ ...file, ...other }))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

const many = (folder, count) => Array.from({ length: count }, (_, n) => `${folder}${n}`);

function sorted({ files, folders = [], isHidden = false, named = [] }) {
  const sizeOf = (file) => megabyte + Number(file.includes('large'));
  const { read, unread } = setAsideUnread({ files, folders, isHidden, named, sizeOf });
  return [read, unread.map(({ path, reason }) => `${reason} ${path}`)];
}

test('a new folder with more than 200 files is set aside as one, and a tracked one never is', () => {
  const files = [...many('a/b/fits/', 200), ...many('tracked/', 201)];
  const crowd = [...many('a/b/out/x/', 100), ...many('a/b/out/y/', 101)];
  expect(sorted({ files: [...files, ...crowd], folders: ['a/b/fits/', 'a/b/out/'] })).toEqual([
    files,
    ['crowded a/b/out/'],
  ]);
});

const hidden = { files: ['top', 'src/new/a', 'src/new/ab'], folders: ['src/new/'], isHidden: true };

test.each([
  [[], [], ['hidden top', 'hidden src/new/']],
  [[''], [], ['hidden top', 'hidden src/new/']],
  [['src'], [], ['hidden src/new/']],
  [['src/new', 'top'], hidden.files, []],
  [['src/new/a', 'src'], ['src/new/a'], ['hidden src/new/']],
  [['src/new/a'], ['src/new/a'], []],
])('of hidden files, naming %j reads %j', (named, read, unread) => {
  expect(sorted({ ...hidden, named })).toEqual([read, unread]);
});

test.each([
  [[], ['small'], ['too-large src/large']],
  [['other', 'src'], ['small', 'src/large'], []],
  [['small'], ['small'], []],
])('of a small and a large file, naming %j reads %j', (named, read, unread) => {
  expect(sorted({ files: ['small', 'src/large'], named })).toEqual([read, unread]);
});

test('settings are the lines that say something, as any copy would have them', () => {
  const text = '  export A=1\r\n"b": 2,\n\n}\n# c\n; d\n// e\n//f\nEMPTY=\ng:\nh=i # j, export k\nA=1';
  expect([...settingsIn(text)]).toEqual(['A=1', '"b": 2', '//f', 'h=i # j, export k']);
});

const calls = (count) => many('call(', count).join(');\n');

test.each([
  ['db.host=a b', 'always'],
  ['0123456789abcdef', 'always'],
  ['0123456789abcde', 'if new'],
  ['name = a b', 'if new'],
  ['- "@a/b-c.d"  : x y', 'if new'],
  ['machine example.org', 'if new'],
  ['9a=b c', 'if new'],
  ['a b=c', 'never'],
  ['a machine that runs', 'never'],
  ['call 0123456789abcdef', 'never'],
  ['0123456789abcdef()', 'never'],
  ['', 'never'],
  ['A=1\ncall();', 'never'],
  ['A=1\nB=2\ncall();', 'always'],
  [`${many('A=', 7).join('\n')}\n${calls(50)}`, 'always'],
  [`${calls(6)});\n${many('A=', 50).join('\n')}`, 'always'],
  [`a: b c\n${'x'.repeat(500)} y`, 'if new'],
])('the original of %j is sought %s', (text, when) => {
  expect([true, false].map((isNew) => mayBeCopy(settingsIn(text), isNew))).toEqual([
    when !== 'never',
    when === 'always',
  ]);
});

test.each([
  ...['pass', 'passwd', 'PASSWORD', 'secret', 'token', 'api_key', 'apikey', 'credential', 'credentials'].map(
    (name) => [`${name}: abcd`, true],
  ),
  ['"secret_key_base"  :  "abcd"', true],
  ['secret=abcd', true],
  ['password abcd', true],
  ['url: redis://:abcd@host', true],
  ['url: redis://user:abcd@host', true],
  ['"terraform_version": "1"', true],
  ['url: redis://host:80/a@b', false],
  ['monkey: abcd', false],
  ['token: abc', false],
  ['token: ab cd', false],
  ['token: your-token', false],
  ['token: --change-me', false],
  ['token: $TOKEN', false],
  ['token: <token>', false],
])(
  '%j is a credential, for which an old file is searched and a template withheld: %s',
  (line, isCredential) => {
    const lines = new Set(['a: b c', 'd: e f', line]);
    expect(mayBeCopy(lines, false)).toBe(isCredential);
    expect(isFilledIn(lines, new Set(), lines)).toBe(isCredential);
  },
);

test('a copy shares half of its lines, on average', () => {
  const isCopyOf = (one, other) => isCopy(new Set(one), new Set(other));
  expect([isCopyOf('ab', 'ac'), isCopyOf('a', 'abc'), isCopyOf('abd', 'ac'), isCopyOf('', '')]).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test('a template is not filled in by what it had, by what it lacks, or by one line of an unlike file', () => {
  const [line, none] = ['token: abcd', new Set()];
  const original = new Set(['a', 'b', line]);
  expect(isFilledIn(original, new Set([line]), original)).toBe(false);
  expect(isFilledIn(new Set('ab'), none, original)).toBe(false);
  expect(isFilledIn(new Set([line, 'x']), none, original)).toBe(false);
});
