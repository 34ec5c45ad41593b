import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import { checkCount, checkNesting, TokenProblem, tokenLimits } from './declarations.js';

export type Json = Record<string, unknown>;

export interface Token {
  path: string[];
  value: unknown;
  type: unknown;
}

export const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const LONGEST_PATH = 300;
/** Groups that extend each other, and lists of references, can multiply without ever adding a token. */
const MOST_STEPS = 50 * tokenLimits.tokens;

const aliasIn = (value: unknown) =>
  typeof value === 'string' && value.length <= LONGEST_PATH
    ? /^\{([^{}]+)\}$/.exec(value.trim())?.[1]
    : undefined;

const pointerIn = (value: unknown) =>
  isObject(value) && typeof value.$ref === 'string' ? value.$ref : undefined;

const stepsOf = (pointer: string) =>
  pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~').replaceAll('%20', ' '));

function parseJson(text: string): unknown {
  const errors: ParseError[] = [];
  let document: unknown;
  try {
    document = parse(text, errors, { allowTrailingComma: true });
  } catch (error) {
    // The parser recurses, and has no limit of its own.
    if ((error as Error).name === 'RangeError') checkNesting(Infinity, 'The JSON');
    throw error;
  }
  const [first] = errors;
  if (!first) return document;
  const line = text.slice(0, first.offset).split('\n').length;
  const reason = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
  throw new TokenProblem(`Line ${line} is not valid JSON: ${reason.toLowerCase()}.`);
}

/** The tokens of a DTCG document, with groups and `$extends` flattened, and its references. */
export class DtcgTree {
  readonly tokens = new Map<string, Token>();
  private readonly document: unknown;
  private steps = 0;

  constructor(text: string) {
    this.document = parseJson(text);
    if (isObject(this.document)) this.collect(this.document, [], undefined, []);
  }

  /** Tokens Studio keeps sets as top-level groups, and leaves the set out of an alias. */
  named(alias: string, from: Token): Token {
    const sets = ['', `${from.path[0]}.`, 'global.', 'core.'];
    const token = sets.map((set) => this.tokens.get(set + alias)).find((found) => found !== undefined);
    if (!token)
      throw new TokenProblem(`${labelOf(from)} refers to {${alias.slice(0, 100)}}, which is no token.`);
    return token;
  }

  /** The value at the end of a chain of `{aliases}` and `$ref` pointers, with the first type met on the way. */
  follow(start: unknown, from: Token): Pick<Token, 'value' | 'type'> {
    let { value, type }: Pick<Token, 'value' | 'type'> = { value: start, type: from.type };
    let holder = from;
    const trail: string[] = [];
    this.spend();
    for (let next; (next = aliasIn(value) ?? pointerIn(value)) !== undefined; trail.push(next)) {
      if (trail.includes(next)) {
        throw new TokenProblem(`${labelOf(from)} leads round in a circle: ${[...trail, next].join(' → ')}.`);
      }
      checkNesting(trail.length, labelOf(from));
      this.spend();
      if (typeof value === 'string') {
        holder = this.named(next, holder);
        [value, type] = [holder.value, type ?? holder.type];
      } else {
        const target = this.at(next, labelOf(from));
        value = isObject(target) && '$value' in target ? target.$value : target;
      }
    }
    return { value, type };
  }

  private spend(): void {
    if (++this.steps > MOST_STEPS) {
      throw new TokenProblem(`Its groups and references unfold into more than ${MOST_STEPS} parts.`);
    }
  }

  private at(reference: string, label: string): unknown {
    if (reference.length > LONGEST_PATH) throw new TokenProblem(`${label} has too long a reference.`);
    const steps = reference.startsWith('#/') ? stepsOf(reference) : aliasIn(reference)?.split('.');
    const target = steps?.reduce<unknown>(
      (node, step) =>
        node instanceof Object && Object.hasOwn(node, step) ? (node as Json)[step] : undefined,
      this.document,
    );
    if (target !== undefined) return target;
    throw new TokenProblem(`${label} refers to ${reference.slice(0, 100)}, which is not in this file.`);
  }

  private collect(node: Json, path: string[], inherited: unknown, within: Json[]): void {
    const label = labelOf({ path });
    if (path.join('.').length > LONGEST_PATH) throw new TokenProblem(`${label}… has too long a name.`);
    if (within.includes(node))
      throw new TokenProblem(`${label} leads round in a circle through $extends or $ref.`);
    checkNesting(within.length, label);

    const type = node.$type ?? inherited;
    const reference = node.$extends ?? node.$ref;
    const base = typeof reference === 'string' ? this.at(reference, label) : undefined;
    const pointsAtValue = base !== undefined && pointerIn(node)?.includes('/$value');
    if ('$value' in node || pointsAtValue) {
      this.tokens.set(path.join('.'), { path, value: pointsAtValue ? node : node.$value, type });
      checkCount(this.tokens.size);
      return;
    }
    if (isObject(base)) this.collect(base, path, type, [...within, node]);
    const groupType = node.$type ?? (isObject(base) ? base.$type : undefined) ?? inherited;
    for (const [name, child] of Object.entries(node)) {
      this.spend();
      if (isObject(child) && (name === '$root' || !name.startsWith('$'))) {
        this.collect(child, [...path, name], groupType, [...within, node]);
      }
    }
  }
}

export const labelOf = ({ path }: Pick<Token, 'path'>): string => path.join('.').slice(0, 100) || 'The file';
