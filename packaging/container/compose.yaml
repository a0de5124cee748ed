# PostgreSQL, one server and two workers. docs/install.md has the commands.
name: proofgate

x-proofgate: &proofgate
  build:
    context: ../..
    dockerfile: packaging/container/Containerfile
  restart: unless-stopped
  # Runs in progress may end first.
  stop_grace_period: 11m

x-owner: &owner
  PROOFGATE_DATABASE: postgresql://proofgate@database/proofgate
  PGPASSWORD: ${SERVER_PASSWORD:?choose a password for the server}

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: proofgate
      POSTGRES_PASSWORD: ${SERVER_PASSWORD}
      WORKER_PASSWORD: ${WORKER_PASSWORD:?choose another password for the workers}
    volumes:
      - database:/var/lib/postgresql/data
      - ./worker-role.sql:/docker-entrypoint-initdb.d/worker-role.sql:ro
    healthcheck:
      # Over TCP, which is off until the database has been made.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=proofgate]
      interval: 5s
      retries: 24

  allow-worker:
    <<: *proofgate
    command: [database, allow-worker, proofgate_worker]
    restart: "no"
    environment: *owner
    depends_on:
      database: { condition: service_healthy }

  server:
    <<: *proofgate
    command: [serve, --listen, "0.0.0.0:8787", --workers, "0", --queue, "200"]
    environment: *owner
    ports: ["127.0.0.1:8787:8787"]
    volumes: ["server:/var/lib/proofgate"]
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8787/health/ready"]
    depends_on:
      database: { condition: service_healthy }

  worker:
    <<: *proofgate
    command: [worker]
    # For namespaces, mounts and cgroups. The code under test gets none of it.
    privileged: true
    user: root
    environment:
      PROOFGATE_DATABASE: postgresql://proofgate_worker@database/proofgate
      PGPASSWORD: ${WORKER_PASSWORD}
    deploy: { replicas: 2 }
    depends_on:
      allow-worker: { condition: service_completed_successfully }

volumes:
  database:
  server:
