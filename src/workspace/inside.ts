import { errorCode } from '../platform/errors.js';
import { createFile } from './create-file.js';
import { enter, isProtected, isWithin } from './folders.js';
import { type FileName, settleExtension } from './mime.js';
import { candidateNames, cleanFileName, cleanSegment, generatedName } from './names.js';
import { Refusal, type Request } from './request.js';

export interface Written {
  /** Absolute and real. */
  file: string;
  /** The requested extension, if it had to go. */
  replaced?: string | undefined;
}

export function writeInside(
  request: Request,
  root: string,
  destination: { folders: string[]; name: string },
): Written {
  const name = cleanFileName(destination.name);
  if (name === undefined) throw new Refusal('unusable');

  let folder = root;
  for (const requested of destination.folders) {
    const segment = cleanSegment(requested);
    if (segment === undefined || isProtected(root, `${folder}/${segment}`)) throw new Refusal('unusable');
    folder = enter(folder, segment);
    if (!isWithin(root, folder)) throw new Refusal('escapes');
  }
  // A link may lead into a protected folder under another name.
  if (isProtected(root, folder)) throw new Refusal('unusable');
  return write(request, folder, name);
}

/** Saves in the workspace root what could not go where it was asked to. */
export function writeRedirected(request: Request, root: string, requestedName: string): Written {
  const generated = { stem: generatedName(request.position), extension: '' };
  try {
    return write(request, root, cleanFileName(requestedName) ?? generated);
  } catch (error) {
    // The extension or a suffix can take a name past the file system's limit.
    if (errorCode(error) === 'ENAMETOOLONG') return write(request, root, generated);
    throw error;
  }
}

function write(request: Request, folder: string, name: FileName): Written {
  const settled = settleExtension(name, request.mimeType);
  return { file: createFile(folder, candidateNames(settled), request.content), replaced: settled.replaced };
}
