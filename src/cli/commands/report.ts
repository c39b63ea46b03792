import path from 'node:path';
import { Option } from 'commander';
import { exitCodes, unavailableError } from '../../platform/errors.js';
import { isPersonPresent } from '../../platform/person.js';
import { printable } from '../../platform/printable.js';
import { writeResult } from '../../platform/process.js';
import type { ReportFormat } from '../../report/index.js';
import { reportMimeTypes } from '../../workspace/mime.js';
import type { Ask } from '../../workspace/request.js';
import { type JsonFlag, withJson } from '../options.js';
import { warn } from '../output.js';
import type { AddCommands } from '../program.js';

interface Flags extends JsonFlag {
  format?: ReportFormat;
  out?: string;
  base?: string;
}

const formats = Object.keys(reportMimeTypes) as ReportFormat[];

export const addReportCommands: AddCommands = (program, act) => {
  withJson(program.command('report'))
    .description("write up the reviews of this branch's commits and the uncommitted changes")
    .addOption(
      new Option('--format <format>', 'by default, the extension of --out, or else md')
        .choices(formats)
        .conflicts('json'),
    )
    .option('--out <path>', 'save it, instead of printing it')
    .option('--base <rev>', 'the branch that the work would be merged into')
    .action(
      act(async (flags: Flags) => {
        const { buildReport, renderReport, saveReport } = await import('../../report/index.js');
        const format = formatOf(flags);
        const report = await buildReport({ base: flags.base });
        const content = renderReport(report, format);
        warn(report.warnings);
        if (flags.out === undefined || flags.out === '-') {
          writeResult(content);
          return exitCodes.done;
        }
        const ask = isPersonPresent(process.env) ? askWhere : undefined;
        const { saved, warnings, notice } = await saveReport({ content, format, path: flags.out, ask });
        if (!saved) throw unavailableError(warnings.join(' '), 'Leave out --out to print the report.');
        warn([...warnings, ...(notice ? [notice] : [])]);
        const file = path.resolve(saved.repository, saved.path);
        writeResult(`${printable(saved.root === 'external' ? file : path.relative('.', file))}\n`);
        return exitCodes.done;
      }),
    );
};

function formatOf({ format, json, out = '' }: Flags): ReportFormat {
  const extension = /\.(sarif(?=\.json$|$)|json$|html?$)/i.exec(out)?.[1]?.toLowerCase();
  return (
    format ??
    (json ? 'json' : undefined) ??
    formats.find((known) => extension && known.startsWith(extension)) ??
    'md'
  );
}

const askWhere: Ask = async ({ message, requestedSchema }) => {
  const { title, enum: choices } = requestedSchema.properties.decision;
  const { select } = await import('@clack/prompts');
  const decision = await select({
    message: `${message}\n${title}?`,
    options: choices.map((value) => ({ value })),
  });
  return { action: 'accept', content: { decision } };
};
