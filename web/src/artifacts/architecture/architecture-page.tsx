import type { Artifacts, Schemas } from '../../api/types';
import { TraceLink, WhyMarked } from '../../change/marks';
import { useFormat } from '../../i18n/format';
import { Icon } from '../../ui/icon';
import { useAddress } from '../shared/address';
import { ArtifactPage } from '../shared/artifact-page';
import { useChosen } from '../shared/chosen';
import { Choices } from '../shared/filters';
import { Related, VersionLink } from '../shared/links';
import { Warning } from '../shared/pieces';
import { useArtifactStrings } from '../shared/strings';
import { Diagram } from './diagram';
import { useArchitectureStrings } from './strings';
import './architecture.css';

const describedBy = { context: 'system', containers: 'modules', modules: 'modules' };

export function ArchitecturePage() {
  const text = useArchitectureStrings();
  return (
    <ArtifactPage page="architecture" agent="arquiteto">
      {({ map, c4, image, diagrams, uncovered }) =>
        (map ?? image) && (
          <>
            {map && uncovered.storiesWithoutModule.length > 0 && (
              <Warning>
                <Related label={text.withoutModule} keys={uncovered.storiesWithoutModule} />
              </Warning>
            )}
            <Diagrams diagrams={diagrams} />
            {c4 && <System c4={c4} />}
            {map && <Modules map={map} />}
            {image && <Image image={image} />}
          </>
        )
      }
    </ArtifactPage>
  );
}

function Diagrams({ diagrams }: Pick<Artifacts, 'diagrams'>) {
  const text = useArchitectureStrings();
  const chosen = useAddress().get('view');
  const views = (['context', 'containers', 'modules'] as const).filter((view) => diagrams[view]);
  const view = views.find((candidate) => candidate === chosen) ?? views[0];
  if (!view) return null;
  const { name, caption } = text.views[view];
  return (
    <section className="card card-flush">
      <header className="card-header wrap">
        <Choices
          name="view"
          label={text.diagrams}
          current={view}
          options={views.map((value) => ({ value, label: text.views[value].name }))}
        />
        <small>{caption}</small>
      </header>
      <Diagram source={diagrams[view] ?? ''} label={text.diagramOf(name)} describedBy={describedBy[view]} />
    </section>
  );
}

function SectionHeading({ title, item }: { title: string; item: { key: string; version: number } }) {
  return (
    <header className="row gap-1">
      <h2>{title}</h2>
      <VersionLink item={item} name={title} />
    </header>
  );
}

function System({ c4 }: { c4: Schemas['C4'] }) {
  const text = useArchitectureStrings();
  return (
    <section id={describedBy.context} className="stack gap-3">
      <SectionHeading title={c4.systemName} item={c4} />
      <p className="written">{c4.description}</p>
      <div className="grid-2">
        {c4.actors.map(({ name, kind, description }, index) => (
          <div key={index} className="row align-start">
            <span
              className={`tile ${kind === 'person' ? '' : 'tone-neutral'}`}
              role="img"
              aria-label={text.actorKinds[kind]}
            >
              <Icon name={kind === 'person' ? 'user' : 'link'} />
            </span>
            <div className="grow">
              <h3 className="item-title">{name}</h3>
              <p className="muted small">{description ?? text.actorKinds[kind]}</p>
            </div>
          </div>
        ))}
      </div>
    </section>
  );
}

function Modules({ map }: { map: Schemas['ModuleMap'] }) {
  return (
    <section id={describedBy.modules} className="stack gap-3">
      <SectionHeading title={useArtifactStrings().modules} item={map} />
      <div className="grid-2">
        {map.modules.map((module) => (
          <Module key={module.key} module={module} />
        ))}
      </div>
    </section>
  );
}

function Module({ module }: { module: Schemas['ModuleMap']['modules'][number] }) {
  return (
    <article className="card stack gap-2" {...useChosen(module.key)}>
      <div>
        <div className="spread">
          <h3>{module.name}</h3>
          <TraceLink itemKey={module.key} />
        </div>
        <p className="muted small">
          {module.stack} {module.path && <code>{module.path}</code>}
        </p>
      </div>
      <WhyMarked itemKey={module.key} />
      <p className="written grow">{module.responsibility}</p>
      <div className="related-groups">
        <Related
          label={useArchitectureStrings().dependsOn}
          keys={module.dependsOn.map((name) => `module:${name}`)}
        />
        <Related label={useArtifactStrings().stories} keys={module.stories} />
      </div>
    </article>
  );
}

function Image({ image }: { image: Schemas['Image'] }) {
  const text = useArchitectureStrings();
  const { number } = useFormat();
  return (
    <section className="stack gap-3">
      <SectionHeading title={text.image} item={image} />
      <div className="card stack gap-2">
        <p className="row wrap gap-2">
          <code>{image.image}</code>
          {image.cpus !== undefined && <span className="badge">{number(image.cpus)} CPU</span>}
          {image.memoryMb !== undefined && <span className="badge">{number(image.memoryMb)} MB</span>}
        </p>
        <p className="written">{image.rationale}</p>
      </div>
    </section>
  );
}
