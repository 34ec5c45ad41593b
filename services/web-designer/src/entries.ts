import { Document, Scalar, visit } from 'yaml';
import { z } from 'zod';
import { limits, listed, slugOf, type TaskRequest } from '#domain';
import type { Site } from '#settings';

type Collection = Site['collections'][string];
type Entry = TaskRequest & { kind: 'entry' };

const line = z.string().trim().min(1).max(2_000);
const valueOf = {
  text: line,
  markdown: z.string().trim().min(1).max(limits.messageCharacters),
  date: z.iso.date('must be a date such as 2027-01-31'),
  number: z.number(),
  boolean: z.boolean(),
  list: z.array(line).max(200),
  image: line,
  images: z.array(line).max(limits.imagesPerBrief),
};

const fieldsOf = ({ fields }: Collection, ...types: (keyof typeof valueOf)[]) =>
  Object.keys(fields).filter((name) => types.some((type) => fields[name]?.type === type));

/** Checks a form against its collection. Images are given by the ids of their uploads. */
export function readEntry(
  collection: Collection,
  given: unknown,
): { problem: string } | (Pick<Entry, 'title' | 'values'> & { imageIds: string[] }) {
  const { titleField } = collection;
  const shape = Object.entries(collection.fields).map(([name, { type, required }]) => {
    return [name, required || name === titleField ? valueOf[type] : valueOf[type].optional()] as const;
  });
  const parsed = z.strictObject(Object.fromEntries(shape)).safeParse(given);
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) =>
      [path.join('.'), message].filter(Boolean).join(': '),
    );
    return { problem: `${listed(problems, 10)}. The fields are ${listed(Object.keys(collection.fields))}.` };
  }
  const values = parsed.data as Entry['values'];
  const imageIds = fieldsOf(collection, 'image', 'images').flatMap(
    (name) => (values[name] ?? []) as string | string[],
  );
  return { title: String(values[titleField]), values, imageIds };
}

export function freeEntryPath(folder: string, title: string, taken: string[]): string {
  const names = new Set(taken.map((path) => path.toLowerCase()));
  for (let number = 1; ; number++) {
    const path = `${folder}/${slugOf(title, 'entry')}${number > 1 ? `-${number}` : ''}.md`;
    if (!names.has(path.toLowerCase())) return path;
  }
}

/** Front matter and a body. Text is always quoted, or a title such as "no" would be read as another type. */
export function entryFile(site: Site, collection: Collection, { values, images }: Entry): string {
  const urlOf = (id: unknown) => `${site.mediaUrl}/${images.find((image) => image.id === id)?.file ?? ''}`;
  const [bodyField = ''] = fieldsOf(collection, 'markdown');
  const { [bodyField]: body = '', ...matter } = values;
  for (const name of fieldsOf(collection, 'image', 'images').filter((field) => field in matter)) {
    const value = matter[name];
    matter[name] = Array.isArray(value) ? value.map(urlOf) : urlOf(value);
  }

  const document = new Document(matter);
  const dates: unknown[] = fieldsOf(collection, 'date');
  visit(document, {
    Pair(_, { key, value }) {
      if (value instanceof Scalar && key instanceof Scalar && dates.includes(key.value))
        value.type = Scalar.PLAIN;
    },
  });
  const frontMatter = document.toString({
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
    doubleQuotedAsJSON: true,
    lineWidth: 0,
  });
  return `---\n${frontMatter}---\n${body === '' ? '' : `\n${String(body).replace(/\r\n?/g, '\n')}\n`}`;
}
