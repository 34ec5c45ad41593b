# Debian 13 is the first with a recent enough nats-server.
ARG BASE=node:24-trixie-slim

FROM ${BASE} AS build
WORKDIR /src
COPY . .
RUN npm ci --no-audit --no-fund
# The package's own list of files says what runs; the lockfile says with which versions.
RUN npm pack --ignore-scripts --pack-destination /tmp \
    && mkdir /app \
    && tar -xzf /tmp/mutirao-*.tgz -C /app --strip-components=1 \
    && cp package-lock.json /app
WORKDIR /app
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund \
    && chmod +x dist/libs/launcher/src/main.js

FROM ${BASE}
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        bubblewrap ca-certificates chromium fonts-liberation git nats-server openssh-client tini \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /app /app
RUN ln -s /app/dist/libs/launcher/src/main.js /usr/local/bin/mutirao \
    && install -d -o 1000 -g 1000 /data
# The base image's user "node", by number so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /data
ENV HOST=0.0.0.0 NODE_ENV=production
EXPOSE 4700 4701
# tini reaps what builds and Chromium leave behind.
ENTRYPOINT ["tini", "--", "mutirao"]
CMD ["start"]
