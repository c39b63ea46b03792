import type { GitPath, Version } from '../change.js';
import type { Proof, Step } from '../record.js';

const withOwnVersion =
  /(^|\/)(package(-lock)?\.json|npm-shrinkwrap\.json|bun\.lock|Cargo\.(toml|lock)|pyproject\.toml|uv\.lock)$/;
const othersCode = /(^|\/)(node_modules|vendor)\//;

/** Whether a file is one of those that `isVersionBump` reads. */
export function holdsOwnVersion(path: GitPath): boolean {
  return withOwnVersion.test(path) && !othersCode.test(path);
}

export function provenStep(proof: Proof, path: GitPath, from: Version, to: Version): Step {
  return { kind: 'proof', path, from, to, by: 'proof', reviewers: [], passes: 'enough', proofs: [proof] };
}
