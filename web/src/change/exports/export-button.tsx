import { useState } from 'react';
import { type ExportFormat, exportUrl, useArtifacts } from '../../api/queries';
import { useProjectScope } from '../../shell/project-scope';
import { CloseButton, Dialog } from '../../ui/dialog';
import { Icon } from '../../ui/icon';
import { useExportStrings } from './strings';

const icons: Record<ExportFormat, string> = {
  html: 'file',
  markdown: 'box',
  prototype: 'phone',
  speckit: 'code',
  kiro: 'tool',
  jira: 'board',
  events: 'clock',
};

export function ExportButton() {
  const text = useExportStrings();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button className="btn btn-small" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Icon name="download" />
        {text.export}
      </button>
      {isOpen && (
        <Dialog title={text.title} onClose={() => setOpen(false)} wide>
          <small>{text.hint}</small>
          <div className="card card-flush">
            <div className="list">
              {(Object.keys(icons) as ExportFormat[]).map((format) => (
                <Format key={format} format={format} />
              ))}
            </div>
          </div>
          <footer className="sheet-foot">
            <CloseButton />
          </footer>
        </Dialog>
      )}
    </>
  );
}

function Format({ format }: { format: ExportFormat }) {
  const text = useExportStrings();
  const { project, feature } = useProjectScope();
  const artifacts = useArtifacts(project.id, feature.id).data;
  const isMissing = format === 'prototype' && !artifacts?.prototype;
  const { name, audience } = text.formats[format];
  const href = exportUrl(project.id, feature.id, format);
  const link =
    format === 'html' ? { href: `${href}&inline=true`, target: '_blank' } : { href, download: true };
  return (
    <a {...(!isMissing && link)} className={isMissing ? 'unavailable' : undefined}>
      <Icon name={icons[format]} />
      <span className="stack gap-0 grow">
        <strong>{name}</strong>
        <small>{isMissing ? text.noPrototype : audience}</small>
      </span>
      {!isMissing && <Icon name={format === 'html' ? 'arrow-right' : 'download'} />}
    </a>
  );
}
