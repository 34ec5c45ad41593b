import type { ToolResultBlockParam } from '@anthropic-ai/sdk/resources/messages';
import type { z } from 'zod';
import { type DeclaredTool, declareInput } from '#agent';
import type { SitePayload } from '#domain';
import type { Workspace } from '#site';

export type Content = NonNullable<ToolResultBlockParam['content']>;

export interface Bench {
  workspace: Workspace;
  /** Builds the work so far, and shows one page of it. */
  preview(page: string, phone?: boolean): Promise<Content>;
  finish(report: SitePayload<'task.finished'>): void;
}

export interface SiteTool extends DeclaredTool {
  /** It changes files, so the turn should not end while a call of it stands refused. */
  writes?: true;
  endsTurn?: true;
  /** Throws `WorkspaceRefusal` to refuse. */
  run(input: unknown, bench: Bench): Promise<Content> | Content;
}

export function defineSiteTool<Shape extends z.ZodRawShape>(
  tool: Pick<SiteTool, 'name' | 'description' | 'writes' | 'endsTurn'> & {
    input: Shape;
    run(input: z.infer<z.ZodObject<Shape>>, bench: Bench): Promise<Content> | Content;
  },
): SiteTool {
  return { ...tool, ...declareInput(tool.input) };
}
