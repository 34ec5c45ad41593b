import './snippet.css';
import { useState } from 'react';
import { defineStrings } from '../i18n/strings';
import { Icon } from '../ui/icon';

const useStrings = defineStrings({
  en: { copy: 'Copy', copied: 'Copied' },
  'pt-BR': { copy: 'Copiar', copied: 'Copiado' },
});

/** Text to paste elsewhere. Only a secure origin has a clipboard, so a click also selects all of it. */
export function Snippet({ label, children }: { label: string; children: string }) {
  const text = useStrings();
  const [copied, setCopied] = useState<string>();
  const isCopied = copied === children;
  return (
    <figure className="snippet">
      <figcaption className="muted small">{label}</figcaption>
      <div>
        {isSecureContext && (
          <button
            type="button"
            className="btn btn-small"
            aria-live="polite"
            onClick={() => void navigator.clipboard.writeText(children).then(() => setCopied(children))}
            onBlur={() => setCopied(undefined)}
          >
            {isCopied && <Icon name="check" />}
            {isCopied ? text.copied : text.copy}
          </button>
        )}
        <pre>{children}</pre>
      </div>
    </figure>
  );
}
