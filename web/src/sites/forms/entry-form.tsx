import { useState } from 'react';
import { useLocation } from 'wouter';
import { api } from '../../api/client';
import { useCommand } from '../../api/use-command';
import { forgetDraft, useDraft } from '../../session/use-draft';
import { linesOf, submitted } from '../../ui/forms';
import { Problem } from '../../ui/states';
import { type Site, sitePath } from '../api';
import { SiteRefusal } from '../pieces';
import { type Attached, ImageField, useIsUploading } from './image-field';
import { useFormStrings } from './strings';

type Collection = Site['collections'][number];
type Field = Collection['fields'][number];
type Typed = string | boolean | Attached[] | undefined;

const imagesIn = (typed: Typed) => (Array.isArray(typed) ? typed : []);
const wordsIn = (typed: Typed) => (typeof typed === 'string' ? typed : '');

/** What the API takes for a field, or nothing where it was left blank. */
function valueOf({ type }: Field, typed: Typed): unknown {
  if (type === 'boolean') return typed === true;
  const ids = imagesIn(typed).map(({ id }) => id);
  if (ids.length > 0) return type === 'image' ? ids[0] : ids;
  const words = wordsIn(typed).trim();
  if (words === '') return undefined;
  return type === 'number' ? Number(words) : type === 'list' ? linesOf(words) : words;
}

export function EntryForm({ site, collection }: { site: Site; collection: Collection }) {
  const text = useFormStrings();
  const [, navigate] = useLocation();
  const draftName = `entry.${site.id}.${collection.id}`;
  const [entry, setEntry] = useDraft<Record<string, Typed>>(draftName, {});
  const [missing, setMissing] = useState<Field>();
  const add = useCommand(
    (headers, values: Record<string, unknown>) =>
      api.POST('/api/sites/{site}/collections/{name}/entries', {
        headers,
        params: { path: { site: site.id, name: collection.id } },
        body: { values },
      }),
    () => {
      forgetDraft(draftName);
      navigate(sitePath(site.id));
    },
  );
  const isWaiting = useIsUploading() || add.isPending;

  function send() {
    if (isWaiting) return;
    const { fields } = collection;
    const values = Object.fromEntries(fields.map((field) => [field.name, valueOf(field, entry[field.name])]));
    // The browser checks the other kinds of field.
    const empty = fields.find(
      ({ name, type, required }) => required && type.startsWith('image') && !values[name],
    );
    setMissing(empty);
    if (!empty) add.mutate(values);
  }

  return (
    <section className="stack gap-3 entry-form">
      <div className="stack gap-1">
        <h2>{text.newEntry(collection.label)}</h2>
        <small>{text.entryHint}</small>
      </div>
      <form className="card stack" onSubmit={submitted(send)}>
        {collection.fields.map((field) => (
          <EntryField
            key={field.name}
            site={site.id}
            field={field}
            typed={entry[field.name]}
            onChange={(update) => setEntry((all) => ({ ...all, [field.name]: update(all[field.name]) }))}
          />
        ))}
        {missing ? <Problem>{text.needsImage(missing.label)}</Problem> : <SiteRefusal error={add.error} />}
        <div className="row dialog-actions">
          <button className="btn btn-primary" aria-disabled={isWaiting}>
            {text.queueIt}
          </button>
        </div>
      </form>
    </section>
  );
}

interface FieldProps {
  site: string;
  field: Field;
  typed: Typed;
  onChange: (update: (typed: Typed) => Typed) => void;
}

function EntryField({ site, field: { type, required, ...field }, typed, onChange }: FieldProps) {
  const text = useFormStrings();
  const name = field.label.charAt(0).toUpperCase() + field.label.slice(1);
  const label = required ? name : `${name} ${text.optional}`;
  if (type === 'image' || type === 'images') {
    return (
      <ImageField
        site={site}
        label={label}
        single={type === 'image'}
        images={imagesIn(typed)}
        onChange={(update) => onChange((current) => update(imagesIn(current)))}
      />
    );
  }
  if (type === 'boolean') {
    return (
      <label className="check">
        <input type="checkbox" checked={typed === true} onChange={() => onChange((current) => !current)} />
        {name}
      </label>
    );
  }
  const bound = {
    required,
    value: wordsIn(typed),
    onChange: ({ target: { value } }: { target: { value: string } }) => onChange(() => value),
  };
  return (
    <label className="field">
      {label}
      {type === 'markdown' || type === 'list' ? (
        <>
          <textarea rows={type === 'list' ? 3 : 8} {...bound} />
          <small>{type === 'list' ? text.onePerLine : text.markdown}</small>
        </>
      ) : (
        <input type={type} step={type === 'number' ? 'any' : undefined} {...bound} />
      )}
    </label>
  );
}
