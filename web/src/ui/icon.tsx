/** One of the design system's icons. It is decoration: the control around it carries the name. */
export const Icon = ({ name }: { name: string }) => <i className={`icon icon-${name}`} aria-hidden />;
