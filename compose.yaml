# Untested: no container has been started from this file. See docs/deploying.md.
services:
  stemma:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - "${STEMMA_HOST:-127.0.0.1}:${PORT:-3000}:3000"
    # Any setting of the docs can go in this file.
    env_file: .env
    environment:
      # These three are fixed inside the container. The file's values apply to the host, in `ports` and `volumes`.
      PORT: 3000
      STEMMA_HOST: 0.0.0.0
      STEMMA_DATA_DIR: /data
      DATABASE_URL: ${DATABASE_URL:-postgres://stemma:${POSTGRES_PASSWORD}@postgres/stemma}
      STEMMA_ADMIN_TOKEN: ${STEMMA_ADMIN_TOKEN:?set it to the output of openssl rand -hex 32}
    volumes:
      - ${STEMMA_DATA_DIR:-keys}:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: stemma
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to the output of openssl rand -hex 32}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=stemma"]
      interval: 5s

volumes:
  keys:
  database:
