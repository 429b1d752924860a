import { render } from 'svelte/server';
import { InputError } from '../sim/index.ts';
import { evaluate } from '../widgets/evaluate.ts';
import { figureNamed } from '../widgets/figures.ts';
import { VIEWS } from '../widgets/views.ts';
import type { Lesson } from './course.ts';
import { tidy } from './figure-block.ts';
import { Html } from './html.ts';

/** The least width at which a figure still has its wide layout. */
const WIDTH = 580;

/** One drawing of the figure that a lesson names as its picture. Its text is removed, being too small to read on a card. */
export async function lessonPicture({ slug, picture: { figure, state, drawing } }: Lesson): Promise<Html> {
  const drawn = await evaluate(figureNamed(figure), state);
  const props = { state: drawn.state, data: drawn.data, width: WIDTH, change() {} };
  const drawings = tidy(render(VIEWS[figure]!, { props, idPrefix: slug }).body).source.match(/<svg.*?<\/svg>/gs) ?? [];
  const chosen = drawings[drawing - 1];
  if (!chosen) throw new InputError(`picture: ${figure} has ${drawings.length} drawings, and no number ${drawing}.`);
  return new Html(
    chosen
      .replace(/<(text|title)\b.*?<\/\1>/gs, '')
      .replace(/ (role|tabindex|aria-[a-z]+)="[^"]*"/g, '')
      .replace('<svg', '<svg aria-hidden="true"'),
  );
}
