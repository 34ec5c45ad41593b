import type { Schemas } from '../../api/types';
import { EditActions, StillHolds } from '../../change/edit/actions';
import { ChangeMark, TraceLink, WhyMarked } from '../../change/marks';
import { Icon } from '../../ui/icon';
import { useAddress } from '../shared/address';
import { useCatalogue } from '../shared/catalogue';
import { useChosen } from '../shared/chosen';
import { CommentBox } from '../shared/comment-box';
import { Related, VersionButton } from '../shared/links';
import { useArtifactStrings } from '../shared/strings';
import { useBacklogStrings } from './strings';

type Story = Schemas['Story'];

interface Props {
  story: Story;
  showsCriteria: boolean;
  /** Kept in the address, so that closing a story that was reached by a link leaves the list where it is. */
  pageNumber: number;
}

export function StoryRow({ story, showsCriteria, pageNumber }: Props) {
  const text = useBacklogStrings();
  const { get, go } = useAddress();
  const isOpen = get('item') === story.key;
  const toggle = () =>
    go(
      isOpen
        ? { item: undefined, page: pageNumber > 1 ? pageNumber : undefined }
        : { item: story.key, page: undefined },
      { replace: true },
    );

  return (
    <li {...useChosen<HTMLLIElement>(story.key)}>
      <h3>
        <button className="story-toggle" aria-expanded={isOpen} onClick={toggle}>
          <span className="item-key">{story.key}</span>
          <span className="grow">{story.title}</span>
          {!isOpen && <ChangeMark itemKey={story.key} />}
          {story.later && <span className="badge">{text.views.later}</span>}
          <span
            className={`badge ${story.priority === 1 ? 'tone-accent' : ''}`}
            title={text.priority(story.priority)}
          >
            P{story.priority}
          </span>
          <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
        </button>
      </h3>
      {(isOpen || showsCriteria) && (
        <div className="stack story-body">
          {isOpen && <WhyMarked itemKey={story.key} />}
          <p className="written">{story.description}</p>
          <Criteria criteria={story.criteria} />
          {isOpen && <StoryDetails story={story} />}
        </div>
      )}
    </li>
  );
}

function Criteria({ criteria }: Pick<Story, 'criteria'>) {
  const text = useBacklogStrings();
  return (
    <ol className="criteria" aria-label={text.criteria}>
      {criteria.map((criterion, index) => (
        <li key={index}>
          <dl>
            {(['given', 'when', 'then'] as const).map((clause) => (
              <div key={clause}>
                <dt>{text.clauses[clause]}</dt>
                <dd>{criterion[clause]}</dd>
              </div>
            ))}
          </dl>
        </li>
      ))}
    </ol>
  );
}

function StoryDetails({ story }: { story: Story }) {
  const shared = useArtifactStrings();
  const { commentOn } = useBacklogStrings();
  const { screenKeys, modulesOfStory, tasksOfStory } = useCatalogue();
  return (
    <>
      <div className="related-groups">
        <Related label={shared.rules} keys={story.rules} />
        <Related label={shared.screens} keys={screenKeys(story.screens)} />
        <Related label={shared.modules} keys={modulesOfStory(story.key)} />
        <Related label={shared.tasks} keys={tasksOfStory(story.key)} />
      </div>
      <div className="item-actions">
        <StillHolds story={story} />
        <EditActions item={story} />
        <span className="grow" />
        {!story.retired && <TraceLink itemKey={story.key} isButton />}
        <VersionButton item={story} />
      </div>
      {!story.retired && <CommentBox about={story.key} label={commentOn(story.key)} />}
    </>
  );
}
