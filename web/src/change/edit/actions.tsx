import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/types';
import { type Changes, useAddress } from '../../artifacts/shared/address';
import { useMayWrite } from '../../people/me';
import { useProjectScope } from '../../shell/project-scope';
import { Icon } from '../../ui/icon';
import { Refusal } from '../../ui/states';
import { useTrace } from '../queries';
import { useTouched } from './impact';
import { type Editable, previewEdit, useSaveEdit } from './requests';
import { useEditStrings } from './strings';

// Each of these goes in a wrapping row, on a page that has `<EditDialogs>`.

export const isAssumption = ({ source, kind, retired }: Schemas['Rule']) =>
  source === 'assumed' && kind !== 'question' && !retired;

interface OpenerProps {
  address: Changes;
  label?: string;
  quiet?: boolean;
  children: ReactNode;
}

export function DialogOpener({ address, label, quiet, children }: OpenerProps) {
  const { go } = useAddress();
  if (!useMayWrite()) return null;
  return (
    <button
      className={quiet ? 'chip version-link' : 'btn btn-small'}
      aria-label={label}
      aria-haspopup="dialog"
      onClick={() => go(address, { replace: true })}
    >
      {children}
    </button>
  );
}

/** Edit and Withdraw, or Bring back for what is withdrawn. `quiet` is for a long list. */
export function EditActions({ item: { key, retired }, quiet }: { item: Editable; quiet?: boolean }) {
  const text = useEditStrings();
  if (retired) {
    return (
      <DialogOpener address={{ restore: key }} label={text.bringBackItem(key)}>
        <Icon name="refresh" />
        {text.bringBack}
      </DialogOpener>
    );
  }
  return (
    <>
      <DialogOpener address={{ edit: key }} label={text.editItem(key)} quiet={quiet}>
        {!quiet && <Icon name="edit" />}
        {text.edit}
      </DialogOpener>
      <DialogOpener address={{ withdraw: key }} label={text.withdrawItem(key)} quiet={quiet}>
        {text.withdraw}
      </DialogOpener>
    </>
  );
}

/** What is saved in one click has no dialog in which to say that the worked example would refuse it. */
export function useMaySave(): boolean {
  const { scripted } = useProjectScope().project;
  return useMayWrite() && !scripted;
}

export function SettleAssumption({ rule: { key, version: baseVersion } }: { rule: Schemas['Rule'] }) {
  const text = useEditStrings();
  const { project } = useProjectScope();
  const { go } = useAddress();
  const touched = useTouched();
  const save = useSaveEdit(key);
  const dropping = { baseVersion, retired: true };
  const drop = useMutation({
    mutationFn: () => previewEdit(project.id, key, dropping),
    onSuccess: (impact) =>
      touched(impact).length > 0 ? go({ withdraw: key }, { replace: true }) : save.mutate(dropping),
  });
  const isBusy = save.isPending || drop.isPending;
  if (!useMaySave()) return null;
  return (
    <>
      <button
        className="btn btn-small"
        aria-label={`${text.confirm} ${key}`}
        aria-disabled={isBusy}
        onClick={() => isBusy || save.mutate({ baseVersion, confirm: true })}
      >
        <Icon name="check" />
        {text.confirm}
      </button>
      <button
        className="btn btn-small"
        aria-label={`${text.drop} ${key}`}
        aria-disabled={isBusy}
        onClick={() => isBusy || drop.mutate()}
      >
        {text.drop}
      </button>
      <Refusal error={drop.error ?? save.error} />
    </>
  );
}

/** A story that cites something withdrawn cannot hold as it is, and has to be edited. */
export function StillHolds({ story: { key, version } }: { story: Schemas['Story'] }) {
  const text = useEditStrings();
  const sources = useTrace().data?.stale.get(key);
  const save = useSaveEdit(key);
  if (!useMaySave() || !sources || sources.some(({ retired }) => retired)) return null;
  return (
    <>
      <button
        className="btn btn-small"
        title={text.stillHoldsHint}
        aria-disabled={save.isPending}
        onClick={() => save.isPending || save.mutate({ baseVersion: version, reconfirm: true })}
      >
        <Icon name="check" />
        {text.stillHolds}
      </button>
      <Refusal error={save.error} />
    </>
  );
}
