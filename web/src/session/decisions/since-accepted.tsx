import { lazy, Suspense } from 'react';
import type { Offer } from './offer-difference';

const OfferDifference = lazy(() => import('./offer-difference'));

/** A first version has nothing to differ from, so a first session never loads the code that shows differences. */
export const SinceAccepted = ({ version, ...offer }: Offer & { version: number }) => (
  <Suspense>{version > 1 && <OfferDifference {...offer} />}</Suspense>
);
