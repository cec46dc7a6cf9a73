# Oversight on one host, behind a TLS proxy of your own. docs/deployment.md walks through it.
name: oversight

x-oversight: &oversight
  build: .
  # Settings, and the variables that the catalog's connections name.
  env_file: .env
  environment:
    DATABASE_URL: postgresql://oversight:${POSTGRES_PASSWORD:?Put it in .env}@postgres:5432/oversight
    REDIS_URL: redis://valkey:6379/0
    OVERSIGHT_BASE_URL: ${OVERSIGHT_BASE_URL:?Put it in .env}
    OVERSIGHT_SECRET_KEY: ${OVERSIGHT_SECRET_KEY:?Put it in .env}
    # Only this host's loopback and these containers can reach the port.
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  depends_on:
    migrate: {condition: service_completed_successfully}
    valkey: {condition: service_healthy}

services:
  web:
    <<: *oversight
    command: [web, --host, 0.0.0.0, --port, "8000"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/readyz")
      interval: 10s
      timeout: 8s
      start_period: 30s

  worker:
    <<: *oversight
    command: [worker]
    deploy: {replicas: 2}
    # Longer than any connection's timeout: a call that is cut off is in doubt.
    stop_grace_period: 90s

  migrate:
    <<: *oversight
    command: [migrate]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: oversight
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put it in .env}
    command: [postgres, -c, max_connections=200]
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 256m
    restart: unless-stopped
    healthcheck:
      # Over TCP, since the image's first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, oversight]
      interval: 5s
      retries: 12

  valkey:
    image: valkey/valkey:9
    # It only wakes workers, so it keeps nothing on disk.
    command: [valkey-server, --save, "", --appendonly, "no"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 5s

volumes:
  postgres:
