import type { Schemas } from '../../api/types';
import { Icon } from '../../ui/icon';
import { useTokenStrings } from './tokens-strings';

type Tokens = Schemas['DesignTokens'];

const mostListed = 500;

export function TokensSummary({ tokens: { file, themes, mapped, own, skipped } }: { tokens: Tokens }) {
  const text = useTokenStrings();
  const [theme = 'light', otherTheme] = themes;
  return (
    <div className="stack gap-3 tokens-summary">
      <p role="status">
        <strong>{file}</strong> · {text.count(own.length)}
        <br />
        <small>{text.themes[otherTheme ? 'both' : theme]}</small>
      </p>
      {!mapped.some(({ ours }) => ours === '--accent') && (
        <div className="notice tone-warning small">
          <Icon name="alert" />
          <p className="grow">{text.noBrandColour}</p>
        </div>
      )}
      {mapped.length > 0 && <Mapped mapped={mapped} />}
      <details>
        <summary>
          {text.all} ({own.length})
        </summary>
        <ul>
          {own.slice(0, mostListed).map((token) => (
            <li key={token.name} className="row gap-2">
              <Swatch {...token} />
              <span className="grow">
                <code>{token.name}</code> <small>{token.value}</small>
                {token.name !== token.declaredAs && <small> ({text.renamed(token.declaredAs)})</small>}
              </span>
            </li>
          ))}
          {own.length > mostListed && <li>{text.more(own.length - mostListed)}</li>}
        </ul>
      </details>
      {skipped.length > 0 && (
        <details open={skipped.length <= 3}>
          <summary>{text.skipped}</summary>
          <ul lang="en">
            {skipped.map((sentence) => (
              <li key={sentence}>{sentence}</li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}

function Mapped({ mapped }: Pick<Tokens, 'mapped'>) {
  const text = useTokenStrings();
  return (
    <>
      <div className="card card-flush tokens-mapped" role="region" aria-label={text.mapped} tabIndex={0}>
        <table className="table">
          <thead>
            <tr>
              <th>{text.yours}</th>
              <th>{text.ours}</th>
            </tr>
          </thead>
          <tbody>
            {mapped.map((token) => (
              <tr key={token.ours}>
                <td>
                  <code>{token.theirs}</code>
                </td>
                <td>
                  <div className="row gap-2">
                    <Swatch {...token} />
                    <code>{token.ours}</code>
                  </div>
                  {token.adjusted && <small>{text.adjusted}</small>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <small>{text.derived}</small>
    </>
  );
}

/** Light on the left and dark on the right. */
function Swatch({
  value,
  dark = value,
  isColour,
}: Pick<Tokens['own'][number], 'value' | 'dark' | 'isColour'>) {
  if (!isColour) return null;
  const label = dark === value ? value : `${value} / ${dark}`;
  return (
    <span className="swatch" role="img" aria-label={label} title={label}>
      <span style={{ backgroundColor: value }} />
      <span style={{ backgroundColor: dark }} />
    </span>
  );
}
