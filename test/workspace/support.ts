import fs from 'node:fs';
import { saveFile } from '../../src/workspace/index.js';
import { Sandbox } from '../support/sandbox.js';

export const yes = { action: 'accept', content: { decision: 'Save outside the workspace' } };

export function redirected(name: string, cause: string) {
  return [`Item 1 of 1 was saved in the workspace as ${name}: the requested path ${cause}.`];
}

/** A workspace `ws`, with an empty folder `out` beside it. */
export class WorkspaceSandbox extends Sandbox {
  readonly options = {
    root: this.path('ws'),
    home: this.path('home'),
    manifestFolder: this.path('manifest'),
    requester: 'review-gate',
  };

  constructor() {
    super();
    for (const folder of ['ws', 'out']) fs.mkdirSync(this.path(folder));
    this.cwd = this.options.root;
  }

  save(path: string | undefined, options = {}, item = {}) {
    const report = { content: 'report', mimeType: 'text/markdown', path: path?.replace('<root>', this.root) };
    return saveFile({ ...report, ...item }, { ...this.options, ...options });
  }

  link(name: string, target: string) {
    fs.symlinkSync(target, this.path(name));
  }

  list(folder = '.') {
    return fs.readdirSync(this.path(folder)).sort();
  }
}
