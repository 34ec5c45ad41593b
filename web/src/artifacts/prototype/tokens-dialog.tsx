import { useRef, useState } from 'react';
import { api } from '../../api/client';
import type { Schemas } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { useMayWrite } from '../../people/me';
import { useFileDrop } from '../../session/composer/use-file-drop';
import { useProjectScope } from '../../shell/project-scope';
import { Dialog } from '../../ui/dialog';
import { Icon } from '../../ui/icon';
import { Loaded, Problem, Refusal } from '../../ui/states';
import { useTokenStrings } from './tokens-strings';
import { TokensSummary } from './tokens-summary';
import { tokensRoute, useTokens } from './use-tokens';
import './tokens.css';

/** The gateway's limit, checked here too so that a video dropped by mistake is never read. */
const mostKilobytes = 512;

/** Opens the project's design tokens. So does a file dropped anywhere on the page. */
export function TokensButton() {
  const text = useTokenStrings();
  const params = { path: { project: useProjectScope().project.id } };
  const query = useTokens();
  const mayWrite = useMayWrite();
  const chooser = useRef<HTMLInputElement>(null);
  const [isOpen, setOpen] = useState(false);
  const [problem, setProblem] = useState<string>();
  const change = useCommand((headers, body: Schemas['TokensFile'] | null) =>
    body ? api.PUT(tokensRoute, { headers, params, body }) : api.DELETE(tokensRoute, { headers, params }),
  );

  function open() {
    change.reset();
    setProblem(undefined);
    setOpen(true);
  }
  function send([file]: File[]) {
    if (!file || !mayWrite) return;
    open();
    if (file.size > mostKilobytes * 1024) {
      setProblem(text.tooLarge(file.name, mostKilobytes));
      return;
    }
    file.text().then(
      (content) => change.mutate({ file: file.name, content }),
      () => setProblem(text.unreadable(file.name)),
    );
  }
  const isDragging = useFileDrop(send) && mayWrite;
  const hasTokens = Boolean(query.data?.tokens);
  if (!mayWrite && !hasTokens) return null;

  return (
    <>
      <button className="btn btn-small tokens-target" data-dragging={isDragging} onClick={open}>
        <Icon name={hasTokens ? 'check' : 'plus'} />
        {text.title}
      </button>
      {isOpen && (
        <Dialog title={text.title} onClose={() => setOpen(false)}>
          <div className="stack tokens-target" data-dragging={isDragging} aria-busy={change.isPending}>
            {problem ? <Problem>{problem}</Problem> : <Refusal error={change.error} />}
            <Loaded query={query}>
              {({ tokens }) =>
                tokens ? <TokensSummary tokens={tokens} /> : <p className="muted">{text.intro}</p>
              }
            </Loaded>
            <div className="row wrap gap-2 dialog-actions">
              {mayWrite && hasTokens && (
                <button
                  className="btn btn-danger"
                  onClick={() => {
                    open();
                    change.mutate(null);
                  }}
                >
                  {text.remove}
                </button>
              )}
              {mayWrite && (
                <button
                  className={hasTokens ? 'btn' : 'btn btn-primary'}
                  onClick={() => chooser.current?.click()}
                >
                  {hasTokens ? text.replace : text.choose}
                </button>
              )}
              <button
                className={hasTokens ? 'btn btn-primary' : 'btn'}
                onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}
              >
                {text.done}
              </button>
            </div>
            <input
              ref={chooser}
              type="file"
              accept=".css,.pcss,.scss,.json,.jsonc,.tokens"
              hidden
              onChange={({ target }) => {
                send([...(target.files ?? [])]);
                target.value = '';
              }}
            />
          </div>
        </Dialog>
      )}
    </>
  );
}
