import { lazy, Suspense } from 'react';
import { useProjectScope } from '../shell/project-scope';

const Notice = lazy(() => import('./apply/notice'));

/** Tops every page of a project. The worked example cannot be changed, so it has none. */
export function ChangeNotice() {
  const { project, feature } = useProjectScope();
  return <Suspense>{!project.scripted && <Notice key={feature.id} />}</Suspense>;
}
