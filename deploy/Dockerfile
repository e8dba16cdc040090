# From the repository's root: docker build -f deploy/Dockerfile -t saltmill:0.1.0 .

# The first stage builds the jar, and needs a C compiler for the native core. The second has only a
# JRE and that jar. The core names no C library, so the two base images need not match.
FROM maven:3.9-eclipse-temurin-17-noble AS build
RUN apt-get update \
  && apt-get install -y --no-install-recommends gcc libc6-dev \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
  mvn --batch-mode --no-transfer-progress -Dmaven.test.skip -pl service -am package

FROM eclipse-temurin:17-jre-noble
RUN groupadd --gid 10001 saltmill \
  && useradd --uid 10001 --gid 10001 --no-create-home --shell /usr/sbin/nologin saltmill \
  && install -d -o 10001 -g 10001 -m 700 /var/lib/saltmill
COPY --from=build /src/service/target/saltmill.jar /src/LICENSE /opt/saltmill/
USER 10001:10001
WORKDIR /var/lib/saltmill

# The native core, SQLite and Netty unpack into /tmp. If the core cannot load, Argon2 would fall to
# Bouncy Castle, several times slower, so the start stops instead.
ENV SALTMILL_REQUIRE_NATIVE="true"
ENV SALTMILL_DATA_DIR="/var/lib/saltmill"
ENV SERVER_ADDRESS="0.0.0.0"
# In a small container the JVM would choose the serial collector. The published figures are G1's.
ENV JAVA_OPTS="-Xmx256m -XX:+UseG1GC"

# Fails the build if the native core was not compiled, or does not load here.
RUN echo probe | java -jar /opt/saltmill/saltmill.jar hash >/dev/null

EXPOSE 8080 8081
# The shell only splits JAVA_OPTS. With exec, SIGTERM reaches the JVM.
ENTRYPOINT ["sh", "-c", "exec java $JAVA_OPTS -jar /opt/saltmill/saltmill.jar \"$@\"", "saltmill"]
CMD ["serve"]
