import type { Ask } from './question.js';

export interface SaveItem {
  content: Uint8Array | string;
  mimeType: string;
  /** As it was asked for. A relative path counts from the workspace root. */
  path?: string | undefined;
  /** The file's name, when the path gives none. */
  name?: string | undefined;
}

export interface SaveOptions {
  /** The absolute path of the workspace. Without one, every item fails. */
  root: string | undefined;
  manifestFolder: string;
  /** Who wants to save, as the question shows it. */
  requester: string;
  /** What `~` stands for. */
  home?: string | undefined;
  /** Absent when there is no one to ask. */
  ask?: Ask | undefined;
  /** Receives the requested paths and raw errors, which warnings leave out. */
  debug?: ((message: string) => void) | undefined;
}

/** An item with its place in the batch. Its MIME type and name have been cleaned. */
export interface Request extends SaveItem {
  name: string;
  /** Counts from 1. */
  position: number;
  total: number;
}
