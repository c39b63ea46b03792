import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Place } from '../check/session.js';
import { findRepository } from '../git/repository.js';
import { stateLayout } from '../state/layout.js';
import type { SavedContent } from '../workspace/manifest.js';
import { readSaved } from '../workspace/manifest.js';
import { reportMimeTypes } from '../workspace/mime.js';
import type { Ask, SaveItem, SaveOptions, SaveQuestion } from '../workspace/request.js';
import { questionBeforeSaving, type SaveResult, saveFile } from '../workspace/save.js';
import type { ReportFormat } from './render.js';

export interface SaveRequest extends Place {
  /** What `renderReport` returned. */
  content: string;
  format: ReportFormat;
  /** A relative path counts from `cwd`. By default, `review-report` there, with the format's extension. */
  path?: string;
  /** Puts the question about a path outside the workspace to a person. Without it, the answer is no. */
  ask?: Ask;
  /** Who wants to save, as the question shows it. */
  requester?: string;
}

/** Saves through the workspace writer: it never overwrites, and never leaves the workspace unconfirmed. */
export async function saveReport(request: SaveRequest): Promise<SaveResult> {
  return saveFile(...(await toSave(request)));
}

/** What `saveReport` would ask now, if anything, for a caller that gets its answer in a later request. */
export async function questionBeforeSavingReport(request: SaveRequest): Promise<SaveQuestion | undefined> {
  return questionBeforeSaving(...(await toSave(request)));
}

/** Reads back a file by the `saved.path` that `saveReport` gave. Any other file, or an edited one, is undefined. */
export async function readSavedReport(request: Place & { path: string }): Promise<SavedContent | undefined> {
  const { root: repository, manifestFolder } = await workspaceOf(request);
  const root = path.isAbsolute(request.path) ? 'external' : 'workspace';
  return readSaved(manifestFolder, { repository, root, path: request.path });
}

async function toSave(request: SaveRequest): Promise<[SaveItem, SaveOptions]> {
  const { content, format, ask, requester = 'review-gate', cwd = process.cwd(), env = process.env } = request;
  const workspace = await workspaceOf(request);
  const item = { content, mimeType: reportMimeTypes[format], name: 'review-report' };
  return [
    { ...item, path: fromRoot(workspace.root, cwd, request.path ?? '') },
    { ...workspace, requester, ask, home: env.HOME || os.homedir() },
  ];
}

async function workspaceOf({
  cwd = process.cwd(),
  env = process.env,
}: Place): Promise<{ root: string; manifestFolder: string }> {
  const { top, commonDir } = await findRepository({ cwd, env });
  return { root: fs.realpathSync(top), manifestFolder: path.join(stateLayout(commonDir).root, 'saved') };
}

/** The writer counts from the root. The path is only prefixed, since its spelling is what the writer judges. */
function fromRoot(root: string, cwd: string, typed: string): string {
  const isAnchored = /^([/\\]|[a-z]:|~$|~[^/\\]*[/\\])/i.test(typed);
  return isAnchored ? typed : `./${path.relative(root, fs.realpathSync(cwd)) || '.'}/${typed}`;
}
