name: mutirao

services:
  mutirao:
    build: .
    image: mutirao
    restart: unless-stopped
    # Longer than MUTIRAO_DRAIN_SECONDS, so that turns in flight can end.
    stop_grace_period: 60s
    ports:
      - 127.0.0.1:4700:4700
      - 127.0.0.1:4701:4701
    # From your shell or from .env. A blank value counts as not set.
    environment:
      ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
      ANTHROPIC_BASE_URL: ${ANTHROPIC_BASE_URL:-}
      MUTIRAO_MODEL: ${MUTIRAO_MODEL:-}
      MUTIRAO_OWNER_NAME: ${MUTIRAO_OWNER_NAME:-}
      MUTIRAO_PUBLIC_URL: ${MUTIRAO_PUBLIC_URL:-}
      MUTIRAO_SITES_URL: ${MUTIRAO_SITES_URL:-}
      MUTIRAO_TRUSTED_PROXIES: ${MUTIRAO_TRUSTED_PROXIES:-}
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ['no-new-privileges:true']
    healthcheck:
      test:
        - CMD
        - node
        - -e
        - "fetch('http://127.0.0.1:4700/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"
      interval: 15s
      timeout: 10s
      start_period: 2m

volumes:
  data:
