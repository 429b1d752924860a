import { naming } from '../../catalog/content.ts';
import { COURSE, type Lesson, lessonPath, LESSONS } from '../course.ts';
import { figureBlocksIn } from '../figure-block.ts';
import { type Html, markup } from '../html.ts';
import { lessonPicture } from '../lesson-picture.ts';
import { setLink } from '../links.ts';
import { renderMarkdown } from '../markdown.ts';
import { blaming, sourceAt } from '../sources.ts';
import { layout } from '../layout.ts';
import type { Files } from '../site.ts';
import { kicker } from './lesson.ts';

const source = sourceAt('home.md');

function preset({ ledger, slug, title, source: { path } }: Lesson): Html | undefined {
  if (!ledger) return undefined;
  const { href } = naming(path, () =>
    setLink(`ledger?${ledger.state}`, { root: '', figures: figureBlocksIn(source.text) }),
  );
  return markup`<li><a class="sets" href="${href}">${ledger.label}</a><a href="${lessonPath(slug)}">${title}&nbsp;→</a></li>`;
}

async function card(lesson: Lesson): Promise<Html> {
  const picture = await blaming(lesson.source, () => lessonPicture(lesson));
  return markup`<li data-progress-of="${lesson.slug}"><div class="picture">${picture}</div>
<p class="kicker">${kicker(lesson)}</p><h4><a href="${lessonPath(lesson.slug)}">${lesson.title}</a></h4><p>${lesson.summary}</p></li>`;
}

async function part({ title, summary, lessons }: (typeof COURSE)[number], index: number): Promise<Html> {
  return markup`<section class="course-part"><header><p class="kicker">Part ${index + 1}</p><h3>${title}</h3><p>${summary}</p></header>
<ol class="cards">${await Promise.all(lessons.map(card))}</ol></section>`;
}

async function homePage(): Promise<string> {
  const blocks = {
    presets: markup`<ul class="ledger-presets wide">${LESSONS.map(preset)}</ul>`,
    course: markup`<div class="wide" id="course">${await Promise.all(COURSE.map(part))}</div>`,
  };
  const { body } = await blaming(source, () => renderMarkdown(source.text, '', blocks));
  return layout({
    title: 'Where did the bandwidth go?',
    description: 'Interactive lessons on cluster interconnects: line codes, PCIe, IPoIB, MPI protocols and multirail.',
    root: '',
    body: markup`<article class="prose home">${body}</article>`,
  });
}

export default { 'index.html': homePage } satisfies Files;
