import { describeDevices, describeHardware, describeRunFully, printedValue, type Run } from '../../readers/index.ts';
import { formatBytes, formatNumber } from '../../units.ts';
import { asJson, asTable, type Command, readArguments } from '../command.ts';
import { narrowed, PASTE_OPTIONS, PASTE_USAGE, readingRemarks, readPasteFile } from '../paste-file.ts';

const MOST_ROWS = 1000;

function runForPeople(run: Run, index: number): string {
  const figure = (value: number | undefined, factor: number): string =>
    value === undefined ? '' : formatNumber(value * factor, 4);
  const rows = run.rows
    .slice(0, MOST_ROWS)
    .map((row) => [
      row.bytes === undefined ? '' : formatBytes(row.bytes),
      formatNumber(printedValue(row, run.unit), 6),
      figure(row.bytesPerSecond, 1e-6),
      figure(row.seconds, 1e6),
    ]);
  return [
    `Run ${index + 1}: ${describeRunFully(run)}`,
    `Read in ${run.unit}. ${run.basis ?? ''}`.trim(),
    run.doubt && `${run.doubt} --unit corrects it.`,
    asTable([['size', 'printed', 'MB/s', 'µs one way'], ...rows], [0, 1, 2, 3]),
    run.rows.length > MOST_ROWS && `and ${run.rows.length - MOST_ROWS} more rows, which --json prints`,
  ]
    .filter(Boolean)
    .join('\n');
}

export default {
  usage: `read FILE ${PASTE_USAGE} [--json]`,
  description: "Shows the figures and hardware in a benchmark's output, and the units they were read in.",
  async run(args) {
    const { values, positionals } = readArguments(args, PASTE_OPTIONS, 1);
    const reading = narrowed(await readPasteFile(positionals[0], values));
    if (values.json) return asJson(reading);
    const hardware = reading.devices.slice(0, MOST_ROWS).map((device) => [
      describeDevices([device], reading.devices),
      describeHardware(device.facts)
        .map(([name, value]) => `${name}: ${value}`)
        .join('; '),
    ]);
    return [...reading.runs.map(runForPeople), hardware.length > 0 && asTable(hardware), ...readingRemarks(reading)]
      .filter(Boolean)
      .join('\n\n');
  },
} satisfies Command;
