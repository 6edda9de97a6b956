# Untested: no image has been built from this file. It packs and installs Stemma as the package's test does.
FROM node:22-bookworm AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp
WORKDIR /opt/stemma
RUN npm init --yes && npm install --ignore-scripts /tmp/stemma-*.tgz && npm rebuild better-sqlite3

FROM node:22-bookworm-slim
COPY --from=build /opt/stemma /opt/stemma
# A PNG export draws its text with the machine's fonts.
RUN apt-get update && apt-get install --yes --no-install-recommends fontconfig fonts-liberation && rm -r /var/lib/apt/lists/*
RUN install -d -o node -g node -m 700 /data
USER node
ENV PATH=/opt/stemma/node_modules/.bin:$PATH STEMMA_HOST=0.0.0.0 STEMMA_DATA_DIR=/data
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:3000/api/v1/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
CMD ["stemma", "serve"]
