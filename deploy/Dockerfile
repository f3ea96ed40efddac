# From the repository's root: docker build -f deploy/Dockerfile -t sluice:0.2.0 .
FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /build
COPY . .
# The two profiles would add the embedded PostgreSQL, whose data a container would lose.
RUN --mount=type=cache,target=/root/.m2 \
    mvn -B -q -Dquick -Dmaven.test.skip=true -P '!postgres-linux-amd64,!postgres-linux-arm64v8' package

# Lua's native library needs glibc, which rules out Alpine.
FROM eclipse-temurin:25-jre-noble AS package
COPY --from=build /build/target/quarkus-app/ /opt/sluice/
COPY LICENSE /opt/sluice/
WORKDIR /opt/sluice

# The launcher makes its class archive when a server stops, and a container cannot keep it. So one server runs here.
FROM package AS archive
RUN apt-get update && apt-get install --yes --no-install-recommends curl postgresql
COPY deploy/make-archive /usr/local/bin/
RUN service postgresql start \
 && su postgres -c "psql -c \"create user sluice password 'sluice'\" -c 'create database sluice owner sluice'" \
 && QUARKUS_DATASOURCE_JDBC_URL=jdbc:postgresql://127.0.0.1/sluice QUARKUS_DATASOURCE_USERNAME=sluice \
    QUARKUS_DATASOURCE_PASSWORD=sluice make-archive /opt/sluice; \
    made=$?; service postgresql stop; exit $made

FROM package
COPY --from=archive /opt/sluice/cache/ /opt/sluice/cache/
USER 10001:10001
# The server writes to /tmp alone. JAVA_OPTS adds to the launcher's options; -Xmx there overrides the heap's share.
ENV QUARKUS_HTTP_HOST=0.0.0.0 SLUICE_DATA_DIR=/tmp/sluice
EXPOSE 8080
ENTRYPOINT ["/opt/sluice/bin/sluice", "serve"]
