import { z } from 'zod';
import type { Context, EventMaker, Feature, Item, Merge, NewEvent, Project, Session, Turn } from '#domain';
import { type DeclaredTool, declareInput } from '../loop/calls.js';
import type { TurnCodebase } from '../session/codebase.js';
import type { Said } from '../session/memory.js';

export interface ToolContext {
  /** As the earlier calls of this response left it. */
  project: Project;
  session: Session;
  feature: Feature;
  turn: Turn;
  agent: string;
  context: Context;
  event: EventMaker;
  /** Any problem that it gathers refuses the call, whatever the tool returns. */
  merge: Merge;
  /** The version of an item that the model had been shown when it made the call. */
  seen: (key: string) => number | undefined;
  said: Said[];
  /** Only for an agent that reads it. */
  codebase?: TurnCodebase;
}

export interface ToolResult {
  /** What the model is told. */
  text: string;
  events?: NewEvent[];
  /** Items whose current version the text holds. */
  shown?: Item[];
}

export interface ToolDeclaration<Input> {
  name: string;
  description: string;
  endsTurn?: true;
  readsOnly?: true;
  /** Why the tool cannot be used now, whatever its input. */
  unavailable?(tool: ToolContext): string | undefined;
  /** Adds a part to what earlier calls with `more: true` saved. By default, later fields replace earlier ones. */
  combine?(earlier: Input, later: Input): Input;
  /** Notes what is wrong with a part whatever follows it, before it is saved as a draft. */
  checkPart?(input: Input, tool: ToolContext): void;
  /** Pure: it runs again when its commit meets a conflict. Returns nothing only after noting a problem. */
  run(input: Input, tool: ToolContext): ToolResult | undefined;
}

export type Tool = ToolDeclaration<object> & DeclaredTool<{ more?: boolean; discardDraft?: boolean }>;

const inParts = {
  more: z
    .boolean()
    .optional()
    .describe('true saves this part as a draft and keeps the turn open; the next call adds to it'),
  discardDraft: z
    .boolean()
    .optional()
    .describe('true drops the parts saved so far, and starts from this call'),
};

export function defineTool<Shape extends z.ZodRawShape>(
  declaration: ToolDeclaration<z.infer<z.ZodObject<Shape>>> & { input: Shape },
): Tool {
  return {
    ...declaration,
    ...declareInput({ ...declaration.input, ...(declaration.endsTurn ? inParts : {}) }),
  } as Tool;
}

/** For `combine`: a later entry with the same name updates the earlier one in its place. */
export function upsert<T extends object>(
  earlier: readonly T[] = [],
  later: readonly T[] = [],
  nameOf: (entry: T) => string,
): T[] {
  const entries = new Map(earlier.map((entry) => [nameOf(entry), entry]));
  for (const entry of later) entries.set(nameOf(entry), { ...entries.get(nameOf(entry)), ...entry });
  return [...entries.values()];
}
