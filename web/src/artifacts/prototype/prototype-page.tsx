import { exportUrl } from '../../api/queries';
import type { Artifacts } from '../../api/types';
import { WhyMarked } from '../../change/marks';
import { useProjectScope } from '../../shell/project-scope';
import { Icon } from '../../ui/icon';
import { useAddress } from '../shared/address';
import { ArtifactPage } from '../shared/artifact-page';
import { useCatalogue } from '../shared/catalogue';
import { CommentBox } from '../shared/comment-box';
import { Choices } from '../shared/filters';
import { Related, VersionButton } from '../shared/links';
import { DownloadButton, Labelled } from '../shared/pieces';
import { useArtifactStrings } from '../shared/strings';
import { JourneyBar, JourneyList } from './journeys';
import { ScreenFrame } from './screen-frame';
import { SitePages } from './site-pages';
import { usePrototypeStrings } from './strings';
import { TokensButton } from './tokens-dialog';
import { type Prototype, type Screen, useWalk } from './use-walk';
import './prototype.css';

const devices = ['phone', 'desktop'] as const;

export function PrototypePage() {
  const text = usePrototypeStrings();
  const { project, feature } = useProjectScope();
  const actions = ({ prototype }: Artifacts) => (
    <>
      <TokensButton />
      {prototype && (
        <>
          <VersionButton item={prototype} />
          <DownloadButton href={exportUrl(project.id, feature.id, 'prototype')}>
            {text.download}
          </DownloadButton>
        </>
      )}
    </>
  );
  return (
    <ArtifactPage page="prototype" agent="ux-designer" wide actions={actions}>
      {({ prototype }) =>
        prototype && (
          <>
            <Viewer prototype={prototype} />
            <About prototype={prototype} />
          </>
        )
      }
    </ArtifactPage>
  );
}

function Viewer({ prototype }: { prototype: Prototype }) {
  const text = usePrototypeStrings();
  const device = useAddress().oneOf('width', devices);
  const walk = useWalk(prototype);
  const { screen } = walk;
  if (!screen) return null;

  return (
    <div className="viewer">
      <div className="card card-flush viewer-main" data-device={device}>
        <div className="card-header">
          <select
            className="compact screen-picker"
            aria-label={text.screen}
            value={screen.id}
            onChange={({ target }) => walk.toScreen(target.value)}
          >
            {prototype.prototipo.telas.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
          <Choices
            name="width"
            label={text.width}
            current={device}
            options={devices.map((value) => ({ value, label: text.devices[value] }))}
          />
        </div>
        <JourneyBar walk={walk} />
        <div className="viewer-stage">
          <ScreenFrame
            version={prototype.version}
            screen={screen.id}
            device={device}
            title={text.frameOf(screen.name)}
            onNavigate={walk.toScreen}
          />
        </div>
      </div>
      <div className="stack viewer-side">
        <Annotations prototype={prototype} screen={screen} />
        <CommentBox key={screen.key} about={screen.key} label={text.commentOn(screen.name)} />
        <SitePages screen={screen} />
        <JourneyList prototype={prototype} walk={walk} />
      </div>
    </div>
  );
}

function Annotations({ prototype, screen }: { prototype: Prototype; screen: Screen }) {
  const text = usePrototypeStrings();
  const shared = useArtifactStrings();
  const notes = prototype.prototipo.anotacoes.filter((note) => note.screen === screen.id);
  return (
    <section className="stack gap-3" aria-label={text.annotations}>
      <h2 aria-live="polite">{screen.name}</h2>
      <WhyMarked itemKey={screen.key} />
      {notes.length === 0 && <small>{text.noAnnotations}</small>}
      {notes.map((note, index) => (
        <p key={index} className="written small annotation">
          {note.text}
        </p>
      ))}
      <div className="related-groups">
        <Related label={shared.rules} keys={screen.rules} />
        <Related label={shared.stories} keys={useCatalogue().storiesOfScreen(screen.id)} />
      </div>
    </section>
  );
}

function About({ prototype: { resumo, personas } }: { prototype: Prototype }) {
  const text = usePrototypeStrings();
  return (
    <section className="stack gap-3">
      <h2>{text.about}</h2>
      <p className="written">{resumo}</p>
      <div className="grid-2">
        {personas.map(({ name, goal, frustration }) => (
          <article key={name} className="card stack gap-3">
            <header className="row">
              <span className="avatar">
                <Icon name="user" />
              </span>
              <div className="grow">
                <h3>{name}</h3>
                <small>{text.persona}</small>
              </div>
            </header>
            <Labelled label={text.goal}>{goal}</Labelled>
            <Labelled label={text.frustration}>{frustration}</Labelled>
          </article>
        ))}
      </div>
    </section>
  );
}
