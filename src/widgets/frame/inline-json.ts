import { greatest } from 'd3-array';
import * as v from 'valibot';
import { checked, naming, parseJson, valueSchema } from '../../catalog/content.ts';
import { type Machine, MACHINES, readMachineFile } from '../../catalog/index.ts';
import type { SettingKey, Value } from '../../sim/index.ts';
import { namedPoints } from '../general/points.ts';

const schema = v.objectWithRest(
  {
    machine: v.optional(v.union([v.string(), v.looseObject({})])),
    settings: v.optional(v.record(v.string(), valueSchema), {}),
    points: v.optional(v.union([v.string(), v.array(v.array(v.union([v.number(), v.string()])))])),
  },
  valueSchema,
);

export interface InlineJson {
  values: [string, Value][];
  /** The title of its machine file, if it has one. */
  machineTitle?: string;
}

/** A state names a stock machine, so a file's settings go over the most alike: by its link, and then by the rest. */
function valuesOfFile({ title, settings }: Machine): Record<string, Value> {
  const keys = Object.keys(settings) as SettingKey[];
  const likeness = (stock: Machine): number =>
    (stock.settings['link.type'] === settings['link.type'] ? keys.length : 0) +
    keys.filter((key) => stock.settings[key] === settings[key]).length;
  return { machine: greatest(Object.values(MACHINES), likeness)!.name, title, ...settings };
}

/** Starting values as an embedder may write them in JSON: a machine file, settings in an object, and points as pairs. */
export const readInlineJson = (text: string): InlineJson =>
  naming("The widget's JSON", () => {
    const { machine, settings, points, ...own } = checked(schema, parseJson(text));
    const file =
      typeof machine === 'object' ? naming('machine', () => readMachineFile(JSON.stringify(machine))) : undefined;
    const pairs = typeof points === 'object' ? points.map((pair) => pair.join(':')).join(';') : points;
    const values = {
      ...(file ? valuesOfFile(file) : { machine }),
      ...own,
      ...settings,
      points: pairs && own.benchmark ? namedPoints(pairs, `${own.benchmark}`) : pairs,
    };
    const given = Object.entries(values).filter(([, value]) => value !== undefined);
    return { values: given as [string, Value][], machineTitle: file?.title };
  });
