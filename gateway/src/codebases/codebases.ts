import { Injectable } from '@nestjs/common';
import { CodebaseFailure, likelyTokenFiles, Snapshots } from '#codebase';
import { type CodebaseChoice, type DesignTokens, limits, listed, type Project } from '#domain';
import { readDesignTokens } from '#render';
import { Runtime } from '#service';
import { WorkspaceRefusal } from '#site';
import { Problem } from '../http/problem.js';

function asProblem(error: unknown): never {
  if (error instanceof CodebaseFailure) throw new Problem('codebase_unreachable', error.message);
  throw error instanceof WorkspaceRefusal ? new Problem('invalid_document', error.message) : error;
}

/** The gateway reads a codebase at the tip of its branch, and sees no more of it than a model may. */
@Injectable()
export class Codebases {
  private readonly snapshots: Snapshots;

  constructor(private readonly runtime: Runtime) {
    this.snapshots = new Snapshots(runtime.settings.codebases);
  }

  /** Checks that a project can work with this codebase, and finds its design tokens. */
  async choice(codebase: string | null): Promise<CodebaseChoice> {
    if (codebase === null) return { codebase };
    const ids = this.runtime.settings.codebases.map(({ id }) => id);
    if (!ids.includes(codebase)) {
      throw new Problem(
        'codebase_not_found',
        `There is no such codebase. Declared: ${listed(ids)}. Add one with "mutirao codebase add", and restart.`,
      );
    }
    return { codebase, tokens: await this.tokensIn(codebase).catch(asProblem) };
  }

  /** One whole text file of the project's codebase. */
  async readText({ repository }: Project, path: string): Promise<{ text: string; commit: string }> {
    if (!repository.codebase)
      throw new Problem('codebase_not_found', 'This project names no codebase. Choose one first.');
    const snapshot = await this.snapshots.open(repository.codebase.id).catch(asProblem);
    const text = await snapshot.whole(path).catch(asProblem);
    // The agent's service refuses it too, but a large file would not even fit on the bus.
    if (text.length > limits.messageCharacters) {
      throw new Problem(
        'message_too_long',
        `${path} is over the ${limits.messageCharacters.toLocaleString('en')} characters that a message may hold. Paste the part that matters.`,
      );
    }
    return { text, commit: snapshot.commit };
  }

  private async tokensIn(codebase: string): Promise<DesignTokens | undefined> {
    const snapshot = await this.snapshots.open(codebase);
    for (const path of likelyTokenFiles(snapshot.paths())) {
      const reading = readDesignTokens(path, (await snapshot.text(path)) ?? '');
      if ('tokens' in reading) return reading.tokens;
    }
    return undefined;
  }
}
