import type { Schemas } from '../api/types';
import { useEditStrings } from './edit/strings';

/** The words that back a rule, and where a document has them. */
export function RuleOrigin({ rule: { source, quote, document } }: { rule: Schemas['Rule'] }) {
  const text = useEditStrings();
  if (source === 'assumed' || !quote) return null;
  return (
    <blockquote className="written muted small">
      “{quote}”{document && <footer>{text.inDocument(document.name, document.line)}</footer>}
    </blockquote>
  );
}
