import { NotFound } from '../shell/dead-ends';

/** Every page of a project but its conversation. Routes here are absolute: `/projects/:project/brief`. */
export default function ArtifactRoutes() {
  return <NotFound />;
}
