import type { Content } from '#domain';
import { SetupError } from '#settings';
import { chooseFeature, type ChosenFeature } from '../choose-project.js';
import type { GatewayClient } from '../gateway-client.js';

export interface Artifacts {
  rules: Content<'rule'>[];
  brief?: Content<'brief'>;
  stories: Content<'story'>[];
  prototype?: Content<'prototype'>;
  map?: Content<'map'>;
  c4?: Content<'c4'>;
  image?: Content<'image'>;
  decisions: Content<'decision'>[];
  plan?: Content<'plan'>;
}

type Feature = ChosenFeature & { stage: string; tasks: { total: number; done: number } };

/** One project as a coding agent reaches it. It keeps to the feature that was last named. */
export class Workbench {
  constructor(
    private readonly gateway: GatewayClient,
    private readonly projectId: string,
    private featureName?: string,
  ) {}

  get<Reply>(path: string): Promise<Reply> {
    return this.gateway.json('GET', `/projects/${this.projectId}${path}`);
  }

  post<Reply>(path: string, body: object): Promise<Reply> {
    return this.gateway.json('POST', `/projects/${this.projectId}${path}`, body);
  }

  /** With none named: the only feature, or the only one whose approved plan is unfinished. */
  async feature(wanted = this.featureName): Promise<ChosenFeature> {
    const project = await this.get<{ id: string; name: string; features: Feature[] }>('');
    const unfinished = project.features.filter(
      ({ stage, tasks }) => stage === 'approved' && tasks.done < tasks.total,
    );
    const [only, other] = unfinished.length > 0 ? unfinished : project.features;
    if (wanted === undefined && other) {
      const choices = project.features.map(({ number, name, stage }) => `${number}: ${name} (${stage})`);
      throw new SetupError(`Say which feature, by its number, in "feature":\n${choices.join('\n')}`);
    }
    const feature = (wanted === undefined ? only : undefined) ?? chooseFeature(project, wanted);
    this.featureName = String(feature.number);
    return feature;
  }

  async artifacts(wanted?: string): Promise<Artifacts> {
    return this.get(`/artifacts?featureId=${(await this.feature(wanted)).id}`);
  }
}
