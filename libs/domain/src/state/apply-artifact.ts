import { type Content, type ItemType, itemTypeOf } from '../events/artifacts.js';
import type { ProjectEvent } from '../events/catalogue.js';
import { substancesAfter } from '../items/change.js';
import type { Item, Project } from './project.js';

export type ArtifactEvent = ProjectEvent<keyof typeof itemTypeOf>;

export function applyArtifact(project: Project, event: ArtifactEvent): void {
  const previous = project.items[event.payload.key];
  const parts = partsOf({ ...event.payload, type: itemTypeOf[event.type] } as Item);
  const kept = new Set(parts.map(([, part]) => part.key));

  // An artifact lists its live parts, so one that it no longer lists was withdrawn.
  for (const [type, part] of previous ? partsOf(previous) : []) {
    if (!kept.has(part.key)) put(project, event, type, { ...part, version: part.version + 1, retired: true });
  }
  for (const [type, part] of parts) put(project, event, type, part);
  put(project, event, itemTypeOf[event.type], event.payload);
}

function partsOf(item: Item): [ItemType, Content<ItemType>][] {
  switch (item.type) {
    case 'prototype':
      return item.prototipo.telas.map((screen) => ['screen', screen]);
    case 'map':
      return item.modules.map((module) => ['module', module]);
    case 'plan':
      return item.tasks.map((task) => ['task', task]);
    default:
      return [];
  }
}

function put(project: Project, event: ArtifactEvent, type: ItemType, content: Content<ItemType>): void {
  const previous = project.items[content.key];
  if (previous?.version === content.version) return;
  if (!previous) project.created[type] = (project.created[type] ?? 0) + 1;

  const features = new Set(previous?.featureIds);
  if (event.featureId) features.add(event.featureId);
  project.items[content.key] = {
    ...content,
    type,
    eventId: event.id,
    seq: event.seq,
    featureIds: [...features],
    substances: previous && substancesAfter(previous, content),
  } as Item;
}
