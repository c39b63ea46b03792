import fs from 'node:fs';
import path from 'node:path';
import type { Assessment } from '../../check/assess.js';
import type { Session } from '../../check/session.js';
import type { Config } from '../../config/schema.js';
import type { Git } from '../../git/git.js';
import { serverProgram, writeFolder } from './folder.js';
import { viewOf } from './view.js';

export interface Tools {
  /** Fills a folder with what a server needs. The budget and the log are the folder's, so each prompt gets one. */
  writeTo(folder: string): void;
}

/** Any one of the configs can keep a reviewer to the diff. A user of the library may have left out the server. */
export function hasTools(configs: (Config | undefined)[]): boolean {
  return configs.every((config) => config?.context !== 'diff') && fs.existsSync(serverProgram);
}

/** The reviewer's tools, on the version that was assessed. */
export async function prepareTools(session: Session, assessment: Assessment): Promise<Tools> {
  const { git, repo, layout, env } = session;
  const view = await viewOf(session, assessment);
  const inherited = env.GIT_ALTERNATE_OBJECT_DIRECTORIES?.split(path.delimiter) ?? [];
  const borrowed = [repo.objectDir, layout.objects, ...inherited]
    .map((store) => path.resolve(repo.top, store))
    .filter((store) => fs.existsSync(store));
  const packs = await packScratch(git);
  return { writeTo: (folder) => writeFolder(folder, view, { borrowed, packs }) };
}

/** The objects that only this session has, as packs: thousands of loose ones would be slow to copy for each call. */
async function packScratch(git: Git): Promise<string[]> {
  const folder = path.join(git.scratch.path, 'pack');
  fs.mkdirSync(folder, { recursive: true });
  const options = ['--pack-loose-unreachable', '--non-empty', '--window=0', '--compression=1', '--quiet'];
  await git.runOnObjects(['pack-objects', ...options, path.join(folder, 'pack')]);
  return fs
    .readdirSync(folder)
    .filter((name) => /^pack-\w+\.(pack|idx)$/.test(name))
    .map((name) => path.join(folder, name));
}
