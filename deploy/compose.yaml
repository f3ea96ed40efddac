# Sluice with PostgreSQL and MinIO on one machine, reachable from that machine alone. docs/operations.md has the steps.
name: sluice

services:
  sluice:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: sluice:0.2.0
    environment:
      QUARKUS_DATASOURCE_JDBC_URL: jdbc:postgresql://postgres:5432/sluice
      QUARKUS_DATASOURCE_USERNAME: sluice
      QUARKUS_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
      SLUICE_AUTH_ENABLED: "true"
      SLUICE_AUTH_ADMIN_TOKEN: ${ADMIN_TOKEN:?set it in deploy/.env}
      SLUICE_STORAGE_ROOT: s3://lake/managed
      SLUICE_STORES_MINIO_URL: s3://lake
      SLUICE_STORES_MINIO_ENDPOINT: http://minio:9000
      # MinIO wants a role's name, and ignores it.
      SLUICE_STORES_MINIO_ROLE_ARN: arn:aws:iam::000000000000:role/unused
      SLUICE_STORES_MINIO_ACCESS_KEY_ID: sluice
      SLUICE_STORES_MINIO_SECRET_ACCESS_KEY: ${MINIO_PASSWORD:?set it in deploy/.env}
      AWS_EC2_METADATA_DISABLED: "true"
    ports: ["127.0.0.1:8080:8080"]
    mem_limit: 1g
    read_only: true
    # Native libraries are unpacked here, so it must allow execution.
    tmpfs: ["/tmp:exec,mode=1777"]
    cap_drop: [ALL]
    stop_grace_period: 40s
    restart: unless-stopped
    depends_on:
      postgres: {condition: service_healthy}
      minio: {condition: service_healthy}

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: sluice
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    restart: unless-stopped
    healthcheck:
      # Over TCP, because the temporary server of a first start listens on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=sluice]
      interval: 2s
      retries: 30

  minio:
    image: quay.io/minio/minio:RELEASE.2025-01-20T14-49-07Z
    # On a single drive, a folder is a bucket.
    entrypoint: [sh, -c, "mkdir -p /data/lake && exec minio server /data"]
    environment:
      MINIO_ROOT_USER: sluice
      MINIO_ROOT_PASSWORD: ${MINIO_PASSWORD:?set it in deploy/.env}
      MINIO_UPDATE: "off"
    ports: ["127.0.0.1:9000:9000"]
    volumes: ["minio:/data"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, mc, ready, local]
      interval: 2s
      retries: 30

volumes:
  postgres:
  minio:
