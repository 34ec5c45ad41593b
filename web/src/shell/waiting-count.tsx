export const WaitingCount = ({ count, label }: { count: number; label: (count: number) => string }) =>
  count > 0 && (
    <span className="badge tone-accent" role="img" aria-label={label(count)} title={label(count)}>
      {count}
    </span>
  );
