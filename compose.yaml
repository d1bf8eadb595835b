# Settings come from a .env file beside this one. See docs/operations.md.
name: pawl

x-pawl: &pawl
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://pawl:${POSTGRES_PASSWORD:?set it in .env}@postgres/pawl
    REDIS_URL: redis://redis/0
  volumes:
    - data:/data
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  web:
    <<: *pawl
    command: serve --only web --host 0.0.0.0
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/ready')"]
      interval: 15s
      start_period: 60s

  worker:
    <<: *pawl
    command: serve --only worker

  scheduler:
    <<: *pawl
    command: serve --only scheduler

  migrate:
    <<: *pawl
    command: migrate
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: pawl
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while the image sets up a new database, it answers on its socket only.
      test: pg_isready --host 127.0.0.1 --username pawl
      interval: 2s
      retries: 30

  redis:
    # It holds nothing that the database does not.
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped
    healthcheck:
      test: redis-cli ping
      interval: 2s

volumes:
  data:
  postgres:
