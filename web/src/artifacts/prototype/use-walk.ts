import type { Schemas } from '../../api/types';
import { useAddress } from '../shared/address';

export type Prototype = Schemas['Prototype'];
export type Screen = Prototype['prototipo']['telas'][number];
export type Walk = ReturnType<typeof useWalk>;

/** Where the address says that the person is: on which screen, and at which step of which journey. */
export function useWalk({ jornadas, prototipo: { telas } }: Prototype) {
  const { get, count, go } = useAddress();
  const journeyNumber = count('journey', jornadas.length);
  const journey = journeyNumber ? jornadas[journeyNumber - 1] : undefined;
  const steps = journey?.steps ?? [];
  const stepNumber = count('step', steps.length) ?? 1;
  const step = steps[stepNumber - 1];
  const screen = telas.find(({ id }) => id === (get('screen') ?? step?.screen)) ?? telas[0];

  const toStep = (number: number) => go({ step: number, screen: undefined });

  /** Going where the journey goes next moves it on. Going anywhere else keeps its place. */
  function toScreen(id: string): void {
    const next = steps.findIndex((later, index) => index >= stepNumber && later.screen !== step?.screen);
    if (steps[next]?.screen === id) toStep(next + 1);
    else if (step?.screen === id) toStep(stepNumber);
    else if (steps[stepNumber - 2]?.screen === id) toStep(stepNumber - 1);
    else go({ screen: id });
  }

  return {
    screen,
    journey,
    step,
    stepNumber,
    toScreen,
    toStep,
    start: (number: number) => go({ journey: number, step: 1, screen: undefined }),
    leave: () => go({ journey: undefined, step: undefined, screen: screen?.id }),
  };
}
