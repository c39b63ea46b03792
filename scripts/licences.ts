import path from 'node:path';
import { fs, glob } from 'zx';

/** The notices of the packages that these files belong to. Bundling them into ours carries their terms along. */
export async function licencesOf(root: string, files: string[]): Promise<string> {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = [...folders].sort().map(async (folder) => {
    const cwd = path.resolve(root, folder);
    const { name, version, license } = await fs.readJson(path.join(cwd, 'package.json'));
    const texts = await glob('licen[cs]e*', { cwd, absolute: true, caseSensitiveMatch: false });
    return [
      `# ${name} ${version} (${license})`,
      ...texts.map((file) => fs.readFileSync(file, 'utf8').trim()),
    ].join('\n\n');
  });
  return `${(await Promise.all(notices)).join('\n\n')}\n`;
}
