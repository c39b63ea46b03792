import { digest } from '../../platform/digest.js';

const notebookImage = /(?<="image\/(?:png|jpeg|gif|webp)": ?")[A-Za-z0-9+/=\\]+(?=")/g;
const dataAddress = /(?<=data:image\/(?:png|jpe?g|gif|webp);base64,)[A-Za-z0-9+/=]+/g;
const smallest = 256;

/** How each kind of image starts and ends, in Latin-1. SVG is not among them, since it can hold a script. */
const frames: ((image: string) => boolean)[] = [
  (image) => image.startsWith('\x89PNG\r\n\x1a\n') && image.endsWith('IEND\xaeB`\x82'),
  (image) => image.startsWith('\xff\xd8\xff') && image.endsWith('\xff\xd9'),
  (image) => /^GIF8[79]a/.test(image) && image.endsWith('\0;'),
  (image) =>
    /^RIFF.{4}WEBP/s.test(image) && Buffer.from(image, 'latin1').readUInt32LE(4) === image.length - 8,
];

/**
 * The text with a note in the place of each image in base64. Lines keep their numbers. A notebook's images
 * are only ever drawn, so it is enough that they hold no text; code can do anything with a data address.
 */
export function withoutImages(name: string, text: string): string {
  // A note that came with the file could make a change look like none.
  if (!text.includes('image/') || hasImageNotes(text)) return text;
  const inNotebook = (encoded: string): string =>
    noteFor(encoded.replaceAll('\\n', ''), () => true) ?? encoded;
  const isFramed = (image: string): boolean => frames.some((fits) => fits(image));
  return (isNotebook(name, text) ? text.replace(notebookImage, inNotebook) : text).replace(
    dataAddress,
    (encoded) => noteFor(encoded, isFramed) ?? encoded,
  );
}

export function hasImageNotes(text: string): boolean {
  return /\[image, \d+ bytes, id /.test(text);
}

function isNotebook(name: string, text: string): boolean {
  try {
    return name.endsWith('.ipynb') && Array.isArray(JSON.parse(text).cells);
  } catch {
    return false;
  }
}

function noteFor(encoded: string, isImage: (bytes: string) => boolean): string | undefined {
  const bytes = Buffer.from(encoded, 'base64');
  if (bytes.length < smallest || bytes.toString('base64') !== encoded) return undefined;
  const image = bytes.toString('latin1');
  return isImage(image) && !holdsText(image)
    ? `[image, ${bytes.length} bytes, id ${digest(encoded, 16)}]`
    : undefined;
}

/** A long stretch of text, or too few of the control characters that are an eighth of compressed data. */
function holdsText(image: string): boolean {
  const stretches = image.split(/[^\t-\r -~]/);
  const controls = image.match(/[^\t-\r -\xff]/g)?.length ?? 0;
  return controls < image.length / 20 || stretches.some(({ length }) => length > 120);
}
