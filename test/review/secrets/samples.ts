import { createHash, generateKeyPairSync } from 'node:crypto';

/** Made at run time, so that no scanner takes this repository for a leak. */
export function random(length: number, seed = 'seed') {
  const bytes = createHash('shake256', { outputLength: length * 2 }).update(seed);
  return bytes.digest('base64').replace(/\W/g, '').slice(0, length);
}

export const rsa = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey;
export const pem = rsa.export({ type: 'pkcs8', format: 'pem' }).toString();
export const pemLines = pem.trim().split('\n').slice(1, -1);
export const token = `ghp_${random(36)}`;
