import markdownIt, { type MarkdownIt, type StateInline } from 'markdown-it';
import temml from 'temml';
import { InputError } from '../sim/index.ts';
import { figureBlocksIn, readFigureBlock, renderFigure } from './figure-block.ts';
import { Html, markup, slugOf } from './html.ts';
import { resolveLink, type Surroundings } from './links.ts';
import { machineBlock } from './machine-block.ts';
import { questionBlock } from './question-block.ts';
import { withQuotes } from './quotes.ts';

export interface Rendered {
  body: Html;
  sections: { id: string; title: string }[];
}

const formula = (tex: string, displayMode: boolean): string =>
  temml.renderToString(tex, { displayMode, throwOnError: true });

/** `$...$` within a line. */
function inlineMath(state: StateInline, silent: boolean): boolean {
  const [match, tex] = (state.src[state.pos] === '$' && /^\$(\S[^$]*)\$/.exec(state.src.slice(state.pos))) || [];
  if (!match) return false;
  if (!silent) state.push('html_inline', '', 0).content = formula(tex, false);
  state.pos += match.length;
  return true;
}

/** Refuses a link that Markdown took for plain words, and keeps a number on the same line as its unit. */
function tidied(text: string): string {
  const [broken] = /\]\(\w+:[^)]*\)?/.exec(text) ?? [];
  if (broken) throw new InputError(`The link "${broken}" cannot be read. Its address may not hold a space.`);
  return text.replace(/(?<=\d) (?=([KMG]i?B|[MG]b|GT|[µnm]s|B)\b)/g, '\u00a0');
}

function parser(page: Surroundings): MarkdownIt {
  const md = markdownIt({ typographer: true });
  md.inline.ruler.before('escape', 'math', inlineMath);
  md.core.ruler.push('links', ({ tokens }) => {
    for (const inline of tokens.map((token) => token.children ?? [])) {
      for (const [index, open] of inline.entries()) {
        if (open.type === 'text') open.content = tidied(open.content);
        if (open.type !== 'link_open') continue;
        const attributes = resolveLink(`${open.attrGet('href')}`, inline[index + 1].content, page);
        open.attrs = Object.entries(attributes);
        if (!attributes.href) open.tag = inline.slice(index).find((token) => token.type === 'link_close')!.tag = 'span';
      }
    }
  });
  md.renderer.rules.table_open = () => '<div class="scrolls" tabindex="0"><table>';
  md.renderer.rules.table_close = () => '</table></div>';
  return md;
}

/** What was fitted, assumed or left open, folded out of the line of argument. */
function caveat(title: string, text: string, md: MarkdownIt): Html {
  if (!title || !text.trim())
    throw new InputError('A caveat needs a title after the word "caveat", and some text in its block.');
  return markup`<details class="caveat"><summary>${title}</summary>${new Html(md.render(text))}</details>`;
}

/** Markdown with the site's additions (docs/writing-a-lesson.md). `blocks` adds fenced blocks of the page's own. */
export async function renderMarkdown(text: string, root: string, blocks: Record<string, Html> = {}): Promise<Rendered> {
  const quoted = await withQuotes(text);
  const figures = figureBlocksIn(quoted);
  const md = parser({ root, figures });
  const tokens = md.parse(quoted, {});
  const sections: Rendered['sections'] = [];
  const ids = new Set<string>();
  const claim = (id: string): string => {
    if (ids.has(id))
      throw new InputError(`Two figures or headings have the id "${id}". Give a figure another with id:.`);
    ids.add(id);
    return id;
  };

  async function fenced(info: string, content: string): Promise<Html> {
    const [kind, ...title] = info.split(' ');
    if (Object.hasOwn(blocks, kind)) return blocks[kind];
    if (kind === 'question') return questionBlock(content, md);
    if (kind === 'caveat') return caveat(title.join(' '), content, md);
    if (kind === 'machine') return machineBlock(content.trim());
    if (kind === 'math') return markup`<div class="scrolls" tabindex="0">${new Html(formula(content, true))}</div>`;
    if (['c', 'sh', 'text'].includes(kind)) return markup`<pre tabindex="0"><code>${content}</code></pre>`;
    if (kind !== 'figure')
      throw new InputError(`Unknown block "${kind}". Use figure, question, caveat, machine, math, c, sh or text.`);
    const block = readFigureBlock(content);
    claim(block.id);
    return renderFigure(block);
  }

  for (const [index, token] of tokens.entries()) {
    if (token.type === 'fence') {
      Object.assign(token, { type: 'html_block', content: (await fenced(token.info.trim(), token.content)).source });
    } else if (token.type === 'heading_open' && token.tag === 'h2') {
      const title = tokens[index + 1].children!.map((child) => child.content).join('');
      const id = claim(`section-${slugOf(title)}`);
      token.attrSet('id', id);
      sections.push({ id, title });
    }
  }
  return { body: new Html(md.renderer.render(tokens, md.options, {})), sections };
}
