import { lazy, Suspense } from 'react';
import { useAddress } from '../../artifacts/shared/address';
import { useMayWrite } from '../../people/me';

const EditDialog = lazy(() => import('./edit-dialog'));

const intents = ['edit', 'withdraw', 'restore'] as const;
export type Intent = (typeof intents)[number];

/**
 * The dialog that the address asks for: `?edit=BR-1`, `?withdraw=ST-2` or `?restore=BR-1&version=1`. A page has
 * one, apart from its rows, since a row may go while the person is typing.
 */
export function EditDialogs() {
  const { get } = useAddress();
  const intent = intents.find((name) => get(name) !== undefined);
  return (
    useMayWrite() &&
    intent && (
      <Suspense>
        <EditDialog key={get(intent)} intent={intent} />
      </Suspense>
    )
  );
}
