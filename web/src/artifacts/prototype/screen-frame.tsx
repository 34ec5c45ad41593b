import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { ApiError } from '../../api/client';
import { usePreferences } from '../../preferences';
import { useProjectScope } from '../../shell/project-scope';
import { Failed, Loading } from '../../ui/states';
import { showScreen, showTheme, watchLinks } from './frame-window';
import { useTokens } from './use-tokens';
import './screen-frame.css';

const sizes = { phone: { width: 390, height: 844 }, desktop: { width: 1024, height: 800 } };
export type Device = keyof typeof sizes;

interface Props {
  version: number;
  screen: string;
  device: Device;
  title: string;
  /** Called when a link in the frame is followed. Without it, the frame stays on its screen. */
  onNavigate?: (screen: string) => void;
}

/** One screen of a prototype, laid out at a device's width and scaled down where there is less room. */
export function ScreenFrame(props: Props) {
  const { project, feature } = useProjectScope();
  const [attempt, setAttempt] = useState(0);
  const look = useTokens();
  if (look.isPending) return <Loading />;
  const src = `/api/projects/${project.id}/prototype?featureId=${feature.id}&version=${props.version}`;
  // A new element for each page: changing `src` would add to the browser's history.
  return (
    <Frame
      key={`${src} ${look.data?.tokens?.version} ${attempt}`}
      src={src}
      onRetry={() => setAttempt(attempt + 1)}
      {...props}
    />
  );
}

function Frame({
  src,
  screen,
  device,
  title,
  onNavigate,
  onRetry,
}: Props & { src: string; onRetry: () => void }) {
  const theme = usePreferences((preferences) => preferences.theme);
  // Null when what loaded is not a prototype.
  const [page, setPage] = useState<Document | null>();
  const [box, room] = useWidth();
  const navigate = useEffectEvent((to: string) => to !== screen && onNavigate?.(to));

  useLayoutEffect(() => (page ? showScreen(page, screen) : undefined), [page, screen]);
  useLayoutEffect(() => (page ? showTheme(page, theme) : undefined), [page, theme]);
  useEffect(() => (page ? watchLinks(page, (to) => navigate(to)) : undefined), [page]);

  if (page === null) return <Failed error={new ApiError('unreachable')} onRetry={onRetry} />;
  const { width, height } = sizes[device];
  const scale = Math.min(1, (room ?? width) / width);
  return (
    <div
      ref={box}
      className="screen-frame"
      aria-busy={!page}
      style={{ maxWidth: width, maxHeight: height * scale }}
    >
      {!page && <Loading />}
      <iframe
        src={src}
        title={title}
        // Never add allow-scripts: together, the two would let a screen act as the app.
        sandbox="allow-same-origin"
        style={{ width, height: `${100 / scale}%`, scale }}
        onLoad={({ currentTarget: { contentDocument } }) =>
          setPage(contentDocument?.querySelector('[data-stage]') ? contentDocument : null)
        }
      />
    </div>
  );
}

function useWidth() {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState<number>();
  useEffect(() => {
    const observer = new ResizeObserver(
      ([entry]) => entry?.contentRect.width && setWidth(entry.contentRect.width),
    );
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return [box, width] as const;
}
