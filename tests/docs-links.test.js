// The docs must not point at a file or a heading that has moved.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';

const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs').flatMap((file) => (file.endsWith('.md') ? `docs/${file}` : [])),
];

const SOURCES = readdirSync('src', { recursive: true }).map((file) => file.replaceAll('\\', '/'));

/** A word in capitals, as in `content/lessons/SLUG.md`, stands for any name. */
const isLiteral = (path) => !/[A-Z]{2}/.test(path);
const proseOf = (page) => readFileSync(page, 'utf8').replace(/^(`{3,})[^]*?^\1/gm, '');
const allOf = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);

/** As GitHub names a heading. */
const anchorsOf = (page) =>
  allOf(proseOf(page), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

describe.each(PAGES)('%s', (page) => {
  const prose = proseOf(page);

  test('links only to files and headings that exist', () => {
    const isBroken = (link) => {
      const [path, anchor] = link.split('#');
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    };
    const links = allOf(prose.replace(/`[^`\n]*`/g, ''), /\]\((?!\w+:)([^)]+)\)/g);
    expect(links.filter(isBroken)).toEqual([]);
  });

  test('names only source paths that exist', () => {
    const paths = allOf(prose, /`((?:src|tests|content|scripts|public|\.ci)\/[\w./-]*)`/g).filter(isLiteral);
    expect(paths.filter((path) => !existsSync(path))).toEqual([]);
    // A module may be named by the end of its path, as in `host/bus.ts`.
    const modules = allOf(prose, /`([a-z][\w-]*\/[\w./-]+\.(?:ts|svelte))`/g).filter(isLiteral);
    expect(modules.filter((path) => !SOURCES.some((file) => `/src/${file}`.endsWith(`/${path}`)))).toEqual([]);
  });

  test('finds each name in the source file that it links to', () => {
    const links = [...prose.matchAll(/\[`([\w.]+)`\]\((\.\.\/src\/[^)]+\.(?:ts|svelte))\)/g)];
    const isMissing = ([, name, path]) =>
      !path.endsWith(name) &&
      !`${path} ${readFileSync(join(dirname(page), path), 'utf8')}`.match(
        new RegExp(`\\b${name.replace('.', '\\b[^]*\\b')}\\b`),
      );
    expect(links.filter(isMissing).map(([link]) => link)).toEqual([]);
  });
});
