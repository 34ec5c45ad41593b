// What passes between the script on a live page and the panel that it frames. The site's own scripts can forge
// and overhear all of it, so no message carries a credential, and none makes the panel send anything.

export interface Picked {
  selector: string;
  html: string;
  /** A few words by which the person knows the element. */
  label: string;
}

export type ToPanel =
  { type: 'page'; page: string } | { type: 'picked'; element: Picked } | { type: 'pick-cancelled' };

export type ToPage =
  | { type: 'ready' | 'close' | 'reload' }
  | { type: 'height'; pixels: number }
  | { type: 'picking'; isOn: boolean }
  | { type: 'mark'; selector?: string }
  | { type: 'preview'; path?: string };
