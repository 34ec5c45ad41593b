import { z } from 'zod';
import { defineTool, prose } from '#agent';
import { soleItem } from '#domain';

/** `[registry[:port]/]name[:tag][@digest]`. A port is no tag, so the tag is read only after the last slash. */
const reference =
  /^(?:[a-zA-Z0-9.-]+(?::\d+)?\/)?(?:[a-z0-9][a-z0-9._-]*\/)*[a-z0-9][a-z0-9._-]*(?::(?<tag>\w[\w.-]{0,127}))?(?:@(?<digest>sha256:[a-f0-9]{64}))?$/;

export const chooseProjectImage = defineTool({
  name: 'choose_project_image',
  description: 'Chooses the container image in which coding agents will build and test this project.',
  input: {
    image: z.string().trim().max(400).describe('With an explicit tag or digest, such as node:22.11-bookworm'),
    rationale: prose.describe(
      'Why this one, and what must be added to it or run beside it, such as a database',
    ),
    cpus: z.number().positive().max(8).optional(),
    memoryMb: z.int().positive().max(16_384).optional(),
  },
  run(input, { project, feature, merge, event }) {
    const { tag, digest } = reference.exec(input.image)?.groups ?? {};
    if (digest === undefined && (tag === undefined || tag.toLowerCase() === 'latest')) {
      merge.problems.push(
        `"${input.image}" does not pin an image. Give name:tag with a tag other than latest, or name@sha256:digest.`,
      );
    }
    const { cpus, memoryMb } = soleItem(project, feature, 'image') ?? {};
    return {
      text: `Saved ${input.image}.`,
      events: [event('artifact.project_image', merge.sole('image', { cpus, memoryMb, ...input }))],
    };
  },
});
