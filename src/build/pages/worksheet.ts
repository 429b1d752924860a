import { pickVariant } from '../../site/variant.ts';
import { lessonNamed, lessonPath } from '../course.ts';
import { Html, markup } from '../html.ts';
import { layout } from '../layout.ts';
import { renderMarkdown } from '../markdown.ts';
import type { Files } from '../site.ts';
import { blaming } from '../sources.ts';
import { countsOf, fillIn, variantsOf, type Worksheet, worksheetPath, WORKSHEETS } from '../worksheets.ts';

const root = '../../';

/** Every variant of a question, with only that of seed 1 visible. The page holds no answers. */
async function task(ask: string, number: number, sheet: Worksheet): Promise<Html> {
  const first = pickVariant(countsOf(sheet), 1);
  const wordings: Html[] = [];
  for (const variant of variantsOf(ask, sheet)) {
    const { body } = await renderMarkdown(fillIn(ask, sheet, variant), root);
    const picks = Object.entries(variant);
    const when = picks.map((pick) => pick.join('=')).join('&');
    // Figures open beside the sheet, so that the student keeps their place.
    const beside = new Html(
      body.source.replaceAll('<a href="../../lessons', '<a target="figures" href="../../lessons'),
    );
    wordings.push(
      markup`<div data-when="${when}"${picks.some(([name, index]) => first[name] !== index) && markup` hidden`}>${beside}</div>`,
    );
  }
  return markup`<li class="task">${wordings}<div class="form">
<textarea name="answer${number}" rows="3" aria-label="Answer ${number}" data-kept></textarea>
<input type="text" class="needs-script" name="link${number}" aria-label="Link for answer ${number}" placeholder="The link to your figure, from “Link or save”" data-kept></div></li>`;
}

async function worksheetPage(slug: string, sheet: Worksheet): Promise<string> {
  const { title } = lessonNamed(slug);
  const tasks = await Promise.all(sheet.questions.map(({ ask }, index) => task(ask, index + 1, sheet)));
  return layout({
    title: `Worksheet: ${title}`,
    description: `Questions on the lesson "${title}", with numbers of your own.`,
    root,
    scripts: ['site'],
    body: markup`<article class="prose worksheet" data-worksheet="${slug}" data-counts="${JSON.stringify(countsOf(sheet))}">
<h1>Worksheet: ${title}</h1>
<p>Enter the seed that you were given, which sets your numbers. Answer with the figures of <a href="${root}${lessonPath(slug)}">the lesson</a>, and show your working.</p>
<div class="form who"><label>Name <input type="text" name="name" data-kept></label><label>Seed <input type="text" name="seed" inputmode="numeric" value="1"></label><p role="alert"></p></div>
<ol>${tasks}</ol>
<div class="form needs-script"><small>Your answers stay in this browser until you hand them in.</small><textarea name="handIn" rows="10" readonly hidden aria-label="Your answers as text"></textarea></div>
</article>`,
  });
}

export default Object.fromEntries(
  Object.entries(WORKSHEETS).map(([slug, sheet]) => [
    worksheetPath(slug),
    () => blaming(sheet.source, () => worksheetPage(slug, sheet)),
  ]),
) satisfies Files;
