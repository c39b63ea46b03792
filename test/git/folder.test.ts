import { expect, test } from 'vitest';
import { Folder } from '../../src/git/folder.js';

const oid = (digit: string) => digit.repeat(40);
const tree = (...entries: [mode: string, name: string, oid: string][]) =>
  Buffer.concat(
    entries.flatMap(([mode, name, id]) => [Buffer.from(`${mode} ${name}\0`), Buffer.from(id, 'hex')]),
  );

test('names are found whatever bytes the ids hold, and a file is no subfolder', () => {
  const [zeros, lineBreaks] = [oid('0'), '0a20'.repeat(10)];
  const folder = Folder.parse(
    tree(['100644', 'a b', zeros], ['100755', 'a.js', lineBreaks], ['40000', 'a', zeros]),
    20,
  );
  expect(['a b', 'a.js', 'a', 'b'].map((name) => [folder.file(name), folder.subfolder(name)])).toEqual([
    [`100644:${zeros}`, undefined],
    [`100755:${lineBreaks}`, undefined],
    [undefined, zeros],
    [undefined, undefined],
  ]);
});

test("a file and a subfolder take each other's place, in git's order", () => {
  const original = Folder.parse(tree(['100644', 'a', oid('1')], ['100644', 'a.js', oid('2')]), 20);
  const folder = original.copy();
  folder.setSubfolder('a', oid('3'));
  folder.setFile('a', undefined);
  expect(folder.serialize()).toEqual(tree(['100644', 'a.js', oid('2')], ['40000', 'a', oid('3')]));
  folder.setFile('a', `100644:${oid('1')}`);
  folder.setSubfolder('a', undefined);
  expect(folder.serialize()).toEqual(original.serialize());
});

test('the modes of early git are read and written as the usual ones', () => {
  const old = tree(['100664', 'a', oid('1')], ['100775', 'b', oid('2')], ['040000', 'c', oid('3')]);
  expect(Folder.parse(old, 20).serialize()).toEqual(
    tree(['100644', 'a', oid('1')], ['100755', 'b', oid('2')], ['40000', 'c', oid('3')]),
  );
});

test('a tree that is cut short anywhere is an error', () => {
  const whole = tree(['100644', 'a', oid('1')]);
  for (let length = 1; length < whole.length; length += 1) {
    expect(() => Folder.parse(Buffer.concat([whole, whole.subarray(0, length)]), 20)).toThrow('damaged');
  }
});
