import { type ReactNode, Suspense, useEffect, useRef } from 'react';
import { Link, useLocation } from 'wouter';
import { useMay } from '../people/me';
import { usePeopleStrings } from '../people/strings';
import { Icon } from '../ui/icon';
import { Loading } from '../ui/states';
import { CrashBoundary } from './dead-ends';
import { useShellStrings } from './strings';

export const Brand = () => (
  <Link className="brand" href="/">
    <Icon name="people" />
    Mutirão
  </Link>
);

export function NavLink({
  href,
  icon,
  isCurrent,
  children,
}: {
  href: string;
  icon: string;
  isCurrent?: boolean;
  children: ReactNode;
}) {
  return (
    <Link className="nav-item" href={href} aria-current={isCurrent ? 'page' : undefined}>
      <Icon name={icon} />
      {children}
    </Link>
  );
}

export const LoadingPage = () => (
  <div className="page">
    <Loading />
  </div>
);

/** The navigation and the page's one `<main>`, which takes the focus when another page opens in it. */
export function Frame({
  navigation,
  className = '',
  children,
}: {
  navigation: ReactNode;
  className?: string;
  children: ReactNode;
}) {
  const [path] = useLocation();
  const page = path.split('/', 4).join('/');
  const main = useRef<HTMLElement>(null);
  const shownPage = useRef(page);
  useEffect(() => {
    if (shownPage.current === page) return;
    shownPage.current = page;
    main.current?.scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus();
  }, [page]);

  return (
    <div className={`frame ${className}`}>
      <a className="btn skip-link" href="#content">
        {useShellStrings().skip}
      </a>
      {navigation}
      <main id="content" ref={main} tabIndex={-1}>
        <CrashBoundary key={page}>
          <Suspense fallback={<LoadingPage />}>{children}</Suspense>
        </CrashBoundary>
      </main>
    </div>
  );
}

/** For the pages outside any project. */
export function HomeFrame({ isSignedOut, children }: { isSignedOut?: boolean; children: ReactNode }) {
  const text = useShellStrings();
  const people = usePeopleStrings().title;
  const mayManagePeople = useMay('managePeople');
  const [path] = useLocation();
  const navigation = (
    <header className="topbar wrap">
      <Brand />
      {!isSignedOut && (
        <nav className="row gap-1">
          <NavLink href="/" icon="home" isCurrent={path === '/'}>
            {text.projects}
          </NavLink>
          <NavLink href="/sites" icon="image" isCurrent={path.startsWith('/sites')}>
            {text.sites}
          </NavLink>
          {mayManagePeople && (
            <NavLink href="/people" icon="people" isCurrent={path === '/people'}>
              {people}
            </NavLink>
          )}
          <NavLink href="/settings" icon="settings" isCurrent={path === '/settings'}>
            {text.settings}
          </NavLink>
        </nav>
      )}
    </header>
  );
  return <Frame navigation={navigation}>{children}</Frame>;
}
