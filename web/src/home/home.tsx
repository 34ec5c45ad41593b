import './home.css';
import { Link } from 'wouter';
import { useProjects } from '../api/queries';
import type { ProjectSummary } from '../api/types';
import { useMe } from '../people/me';
import { usePeopleStrings } from '../people/strings';
import { Icon } from '../ui/icon';
import { Empty, Loaded, Loading, Refusal } from '../ui/states';
import { useTitle } from '../ui/use-title';
import { NoModelNotice } from './no-model-notice';
import { ProjectCard } from './project-card';
import { useHomeStrings } from './strings';
import { useStartExample } from './use-start-example';
import { Welcome } from './welcome';

export function Home() {
  const projects = useProjects();
  const me = useMe();
  useTitle();
  return (
    <div className="page page-medium">
      <Loaded query={projects}>
        {(list) => {
          if (!me) return <Loading />;
          const mayCreate = me.may.createProjects;
          return list.length === 0 && mayCreate ? (
            <Welcome />
          ) : (
            <Projects projects={list} mayCreate={mayCreate} />
          );
        }}
      </Loaded>
    </div>
  );
}

function Projects({ projects, mayCreate }: { projects: ProjectSummary[]; mayCreate: boolean }) {
  const { nothingGranted, askForGrant } = usePeopleStrings();
  const text = useHomeStrings();
  const example = useStartExample();
  return (
    <>
      <header className="page-header">
        <h1>{text.projects}</h1>
        {mayCreate && (
          <div className="row gap-2">
            <button className="btn" disabled={example.isPending} onClick={() => example.mutate()}>
              {text.example}
            </button>
            <Link className="btn btn-primary" href="/new">
              <Icon name="plus" />
              {text.newProject}
            </Link>
          </div>
        )}
      </header>
      <Refusal error={example.error} />
      <NoModelNotice />
      {projects.length === 0 && (
        <Empty icon="lock" title={nothingGranted}>
          {askForGrant}
        </Empty>
      )}
      <div className="grid-2 gap-4">
        {projects.map((project) => (
          <ProjectCard key={project.id} project={project} />
        ))}
      </div>
    </>
  );
}
