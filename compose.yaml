# Untested: this file has not been run. See docs/deploying.md.
services:
  stemma:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - "127.0.0.1:3000:3000"
    # Any setting of the docs can go in this file.
    env_file: .env
    environment:
      DATABASE_URL: postgres://stemma:${POSTGRES_PASSWORD}@postgres/stemma
      STEMMA_ADMIN_TOKEN: ${STEMMA_ADMIN_TOKEN:?set it to the output of openssl rand -hex 32}
    volumes:
      - keys:/data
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
