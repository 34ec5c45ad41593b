import { useProjects } from '../api/queries';
import type { Schemas } from '../api/types';
import { useSites } from '../sites/api';
import { usePeopleStrings } from './strings';

type Grants = Schemas['Grants'];

const kinds = ['projects', 'sites'] as const;
const mostNamed = 4;

const useGrantable = () => ({ projects: useProjects().data, sites: useSites().data });

export function GrantSummary({ grants }: { grants: Grants }) {
  const text = usePeopleStrings();
  const grantable = useGrantable();
  if (grants.everything) return text.everything;
  if (!grantable.projects || !grantable.sites) return '…';
  const names = kinds.flatMap((kind) =>
    (grantable[kind] ?? []).flatMap(({ id, name }) => (grants[kind].includes(id) ? name : [])),
  );
  const rest = names.length > mostNamed ? [text.others(names.length - mostNamed)] : [];
  return [...names.slice(0, mostNamed), ...rest].join(', ') || text.nothing;
}

/** Without sites that have left the configuration, which cannot be unticked, and which the gateway would refuse. */
export function useValidGrants(): (grants: Grants) => Grants {
  const { sites } = useGrantable();
  return (grants) =>
    grants.everything
      ? { everything: true, projects: [], sites: [] }
      : { ...grants, sites: grants.sites.filter((site) => sites?.some(({ id }) => id === site) ?? true) };
}

export function GrantPicker({ grants, onChange }: { grants: Grants; onChange: (grants: Grants) => void }) {
  const text = usePeopleStrings();
  const grantable = useGrantable();
  const toggle = (kind: (typeof kinds)[number], id: string) =>
    onChange({
      ...grants,
      [kind]: grants[kind].includes(id)
        ? grants[kind].filter((other) => other !== id)
        : [...grants[kind], id],
    });
  return (
    <>
      <label className="check">
        <input
          type="checkbox"
          className="switch"
          checked={grants.everything}
          onChange={({ target }) => onChange({ ...grants, everything: target.checked })}
        />
        <span className="stack gap-0">
          {text.everything}
          <small>{text.everythingHint}</small>
        </span>
      </label>
      {kinds
        .filter((kind) => !grants.everything && grantable[kind]?.length)
        .map((kind) => (
          <fieldset key={kind} className="stack gap-2">
            <legend>{text[kind]}</legend>
            {grantable[kind]
              ?.toSorted((a, b) => a.name.localeCompare(b.name))
              .map(({ id, name }) => (
                <label key={id} className="check">
                  <input
                    type="checkbox"
                    checked={grants[kind].includes(id)}
                    onChange={() => toggle(kind, id)}
                  />
                  {name}
                </label>
              ))}
          </fieldset>
        ))}
    </>
  );
}
