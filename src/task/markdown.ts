interface Heading {
  level: number;
  title: string;
}

/** The lines of a document that are outside fenced blocks. */
export function proseLines(text: string): string[] {
  const prose: string[] = [];
  let openFence: string | undefined;
  for (const line of text.split(/\r\n|\r|\n/)) {
    const [, fence, rest = ''] = /^\s*(`{3,}|~{3,})(.*)$/s.exec(line) ?? [];
    if (openFence !== undefined) {
      if (fence?.startsWith(openFence) && rest.trim() === '') openFence = undefined;
    } else if (fence !== undefined && !(fence.startsWith('`') && rest.includes('`'))) {
      openFence = fence;
    } else {
      prose.push(line);
    }
  }
  return prose;
}

/** The lines under every heading of this title, in any case, down to the next heading of the same rank. */
export function sectionLines(lines: string[], title: string): string[] {
  const section: string[] = [];
  let openLevel: number | undefined;
  for (const line of lines) {
    const heading = parseHeading(line);
    if (heading && openLevel !== undefined && heading.level <= openLevel) openLevel = undefined;
    if (openLevel !== undefined) {
      section.push(line);
    } else if (heading?.title.replace(/:$/, '').toLowerCase() === title.toLowerCase()) {
      openLevel = heading.level;
    }
  }
  return section;
}

export function parseHeading(line: string): Heading | undefined {
  const [, marks, title = ''] = /^ {0,3}(#{1,6})\s(.*)$/s.exec(line) ?? [];
  if (marks === undefined) return undefined;
  return { level: marks.length, title: title.replace(/\s+/g, ' ').trim().replace(/ #+$/, '') };
}
