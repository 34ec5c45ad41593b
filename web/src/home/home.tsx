import './home.css';
import { Link } from 'wouter';
import { useProjects } from '../api/queries';
import type { ProjectSummary } from '../api/types';
import { Icon } from '../ui/icon';
import { Loaded, Refusal } from '../ui/states';
import { useTitle } from '../ui/use-title';
import { NoModelNotice } from './no-model-notice';
import { ProjectCard } from './project-card';
import { useHomeStrings } from './strings';
import { useStartExample } from './use-start-example';
import { Welcome } from './welcome';

export function Home() {
  const projects = useProjects();
  useTitle();
  return (
    <div className="page page-medium">
      <Loaded query={projects}>
        {(list) => (list.length === 0 ? <Welcome /> : <Projects projects={list} />)}
      </Loaded>
    </div>
  );
}

function Projects({ projects }: { projects: ProjectSummary[] }) {
  const text = useHomeStrings();
  const example = useStartExample();
  return (
    <>
      <header className="page-header">
        <h1>{text.projects}</h1>
        <div className="row gap-2">
          <button className="btn" disabled={example.isPending} onClick={() => example.mutate()}>
            {text.example}
          </button>
          <Link className="btn btn-primary" href="/new">
            <Icon name="plus" />
            {text.newProject}
          </Link>
        </div>
      </header>
      <Refusal error={example.error} />
      <NoModelNotice />
      <div className="grid-2 gap-4">
        {projects.map((project) => (
          <ProjectCard key={project.id} project={project} />
        ))}
      </div>
    </>
  );
}
