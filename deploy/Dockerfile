# From the repository's root: docker build -f deploy/Dockerfile -t sluice:0.2.0 .
FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /build
COPY . .
# The two profiles would add the embedded PostgreSQL, whose data a container would lose.
RUN --mount=type=cache,target=/root/.m2 \
    mvn -B -q -Dquick -Dmaven.test.skip=true -P '!postgres-linux-amd64,!postgres-linux-arm64v8' package

# Lua's native library needs glibc, which rules out Alpine.
FROM eclipse-temurin:25-jre-noble
COPY --from=build /build/target/quarkus-app/ /opt/sluice/
COPY LICENSE /opt/sluice/
WORKDIR /opt/sluice
USER 10001:10001
# The server writes to /tmp alone. JAVA_TOOL_OPTIONS adds to these options; -Xmx there overrides the heap's share.
ENV QUARKUS_HTTP_HOST=0.0.0.0 SLUICE_DATA_DIR=/tmp/sluice
EXPOSE 8080
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=50", "-XX:+ExitOnOutOfMemoryError", "--enable-native-access=ALL-UNNAMED", "-jar", "quarkus-run.jar"]
