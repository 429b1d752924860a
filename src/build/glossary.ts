import { type Colour, LAYERS } from '../charts/palette.ts';
import { InputError, unknownName } from '../sim/index.ts';
import { slugOf } from './html.ts';
import { sourceAt } from './sources.ts';

export interface Term {
  id: string;
  name: string;
  /** The layer of the stack whose colour the term is shown in. */
  layer?: Colour;
  /** Plain text. */
  definition: string;
}

const source = sourceAt('glossary.md');

/** Each term is a heading, `## Name` or `## Name {layer}`, and one paragraph. */
export const TERMS: Term[] = source.text
  .split(/^## /m)
  .slice(1)
  .map((entry) => {
    const [, name, layer, definition] = /^(.*?)(?: \{(\w+)\})?\n(.*)$/s.exec(entry)!;
    if (!definition.trim() || (layer && !LAYERS.includes(layer as Colour))) {
      throw new InputError(
        `${source.path}: "${name}" needs a definition, and its layer must be one of: ${LAYERS.join(', ')}.`,
      );
    }
    return { id: slugOf(name), name, layer: layer as Colour, definition: definition.trim().replace(/\s+/g, ' ') };
  });

/** Finds a term by its name, in any case and in the plural. */
export function termNamed(words: string): Term {
  const id = slugOf(words);
  const term = TERMS.find((one) => [one.id, `${one.id}s`, `${one.id}es`].includes(id));
  if (!term)
    throw unknownName(
      'term',
      words,
      TERMS.map((one) => one.id),
    );
  return term;
}
