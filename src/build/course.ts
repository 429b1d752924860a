import * as v from 'valibot';
import { checked, naming, wordsSchema } from '../catalog/content.ts';
import { type PartName, PARTS } from '../charts/parts.ts';
import { InputError, unknownName } from '../sim/index.ts';
import { type Minutes, minutesOf } from './minutes.ts';
import { parseYaml, type Source, sourceAt, sourcesIn } from './sources.ts';

const headSchema = v.strictObject({
  title: wordsSchema,
  summary: wordsSchema,
  kind: v.picklist(['primer', 'lesson', 'case study']),
  order: v.number(),
  picture: v.strictObject({
    figure: wordsSchema,
    state: v.optional(v.string(), ''),
    drawing: v.optional(v.number(), 1),
  }),
  parts: v.array(v.picklist(Object.keys(PARTS) as PartName[])),
  objectives: v.pipe(v.array(wordsSchema), v.nonEmpty()),
  needs: v.optional(v.array(v.string()), []),
  ledger: v.optional(v.strictObject({ label: wordsSchema, state: v.string() })),
});

export type Lesson = v.InferOutput<typeof headSchema> & {
  slug: string;
  source: Source;
  body: string;
  minutes: Minutes;
};

export function readLesson(source: Source): Lesson {
  return naming(source.path, () => {
    const [, head, body] = /^---\n(.*?)\n---\n(.*)$/s.exec(source.text) ?? [];
    if (head === undefined) throw new InputError('A lesson starts with its title and so on between two lines of ---.');
    return { ...checked(headSchema, parseYaml(head)), slug: source.name, source, body, minutes: minutesOf(body) };
  });
}

export const LESSONS: Lesson[] = sourcesIn('lessons')
  .map(readLesson)
  .sort((a, b) => a.order - b.order);

const partsSchema = v.array(v.strictObject({ title: wordsSchema, summary: wordsSchema, from: v.number() }));

/** The course in parts, each with its lessons. */
export const COURSE = naming('content/course.yaml', () => {
  const parts = checked(partsSchema, parseYaml(sourceAt('course.yaml').text));
  const partOf = ({ order }: Lesson): unknown => parts.findLast(({ from }) => from <= order) ?? parts[0];
  return parts.map((part) => ({ ...part, lessons: LESSONS.filter((lesson) => partOf(lesson) === part) }));
});

export function lessonNamed(slug: string): Lesson {
  const lesson = LESSONS.find((one) => one.slug === slug);
  if (!lesson)
    throw unknownName(
      'lesson',
      slug,
      LESSONS.map((one) => one.slug),
    );
  return lesson;
}

export const lessonPath = (slug: string): string => `lessons/${slug}/index.html`;
